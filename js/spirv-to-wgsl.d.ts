import type { Options, Source, Translation } from "./index.js";

export type SpirvOptions = Pick<
  Options,
  | "fileName" | "dialect" | "missingFeatures" | "capabilities"
  | "entryPoint" | "override" | "bindingMap"
  | "generateDebugSymbols" | "keepCoordinateSpace" | "drawsStartAtZero"
  | "splitRule" | "splitStride" | "storageFormat"
>;

/** `translate(spirv, "wgsl")` from a small build, which cannot reflect, compact or minify. */
export function spirvToWgsl(spirv: Exclude<Source, string>, options?: SpirvOptions): Translation<string>;
