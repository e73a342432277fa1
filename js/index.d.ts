import type { Reflection } from "./reflection.js";

export type * from "./reflection.js";

/** Text, or the bytes of a file: UTF-8 or SPIR-V. */
export type Source = string | ArrayBuffer | ArrayBufferView;

/** Languages go by their file extensions. */
export type InputKind = "wgsl" | "spv" | "spvasm" | GlslKind | RayKind;
export type GlslKind = "glsl" | "vert" | "frag" | "comp" | "task" | "mesh";
export type RayKind = "rgen" | "rahit" | "rchit" | "rmiss" | "rint" | "rcall";
export type ViewKind = "json" | "h" | "txt" | "dot" | "ron" | "info.ron";
export type Target = Exclude<InputKind, RayKind> | "msl" | "metal" | "hlsl" | ViewKind;
export type Stage =
  | "vertex" | "fragment" | "compute" | "task" | "mesh"
  | "ray_generation" | "any_hit" | "closest_hit" | "miss" | "intersection" | "callable";

export type BoundsPolicy = "restrict" | "read-zero-skip-write" | "unchecked";

export interface File {
  name: string;
  source: Source;
}

/** But for the first four, these are the command's flags: see docs/command.md. */
export interface Options {
  /** For messages. Its extension gives the language, unless `inputKind` does. */
  fileName?: string;
  /** Adds the `reflection` of the translation to the result. */
  reflect?: boolean;
  /** Finds a GLSL `#include`. */
  include?: (path: string, includer: string, isSystem: boolean) => File | undefined;
  /** A GLSL program's other stage. The name's extension says which it is. */
  link?: File;

  /** With no `fileName`, the default is SPIR-V for its bytes, GLSL if there is a `shaderStage`,
   * and otherwise WGSL. */
  inputKind?: InputKind;
  /** The default is "webgpu", a browser's verdict. */
  dialect?: "webgpu" | "native" | "wgpu";
  missingFeatures?: string[];
  capabilities?: string | number;

  shaderStage?: "vertex" | "fragment" | "compute";
  defines?: Record<string, string | number>;
  defaultVersion?: number;
  opengl?: boolean;
  convention?: "none" | "webgpu" | "vulkan" | "opengl" | "opengl-rows";

  entryPoint?: string;
  /** By `@id` where the override has one, and otherwise by name. */
  override?: Record<string, number | boolean>;
  /** From `"group:binding"` to the same. */
  bindingMap?: Record<string, string>;
  generateDebugSymbols?: boolean;
  keepCoordinateSpace?: boolean;
  drawsStartAtZero?: boolean;
  splitRule?: "strided" | "inserted" | "appended";
  splitStride?: number;
  /** From `"group:binding"` to a format such as `"rgba8unorm"`. */
  storageFormat?: Record<string, string>;
  discard?: "auto" | "native" | "emulated";
  /** The guarantees to leave out, such as `"division"` or `"all"`. */
  unchecked?: string[];
  /** What an access outside an array or a texture does. The other two follow the first. */
  indexBoundsCheckPolicy?: BoundsPolicy;
  bufferBoundsCheckPolicy?: BoundsPolicy;
  imageLoadBoundsCheckPolicy?: BoundsPolicy;
  taskLimits?: string;

  spirvVersion?: `1.${0 | 1 | 2 | 3 | 4 | 5 | 6}`;
  spirvOverrides?: "auto" | "filled" | "kept";

  metalVersion?: `${number}.${number}`;
  entrySlots?: Record<string, string>;
  argumentBuffers?: number[];
  inlineSampler?: string[];
  vertexBuffer?: string[];
  forcePointSize?: boolean;

  shaderModel?: number;
  hlslVersion?: 2018 | 2021;
  fragmentEntryPoint?: string;
  dynamicBuffers?: string[];
  samplerHeaps?: boolean;

  profile?: `${"es" | "core"}${number}`;
  viewCount?: number;

  describe?: Exclude<Target, ViewKind>;
  embed?: Exclude<Target, ViewKind>[];
  headerPrefix?: string;
  dotCfgOnly?: boolean;
  compact?: boolean;
  minify?: boolean;
}

export interface Diagnostic {
  /** A note adds to the diagnostic before it. */
  severity: "error" | "warning" | "info" | "note";
  message: string;
  fileName: string;
  /** From 1, or 0 if it has no place in a text. The column counts code points. */
  line: number;
  column: number;
  /** In bytes of UTF-8. */
  offset: number;
  length: number;
  /** As JavaScript's strings count. */
  utf16Column: number;
  utf16Offset: number;
  utf16Length: number;
}

export interface WrittenEntryPoint {
  /** In the output. It differs from `sourceName` if the target reserves that. */
  name: string;
  sourceName: string;
  stage: Stage;
  workgroupSize: number[];
}

export interface Messages {
  /** All the diagnostics, ready to print. */
  message: string;
  diagnostics: Diagnostic[];
}

export interface Failure extends Messages {
  ok: false;
}

export type Result<Fields = unknown> = Failure | (Messages & { ok: true } & Fields);

export type Translation<Code> = Result<{
  code: Code;
  /** Of the target: 13 for SPIR-V 1.3, 310 for GLSL ES 3.10. */
  version: number;
  entryPoints: WrittenEntryPoint[];
  reflection?: Reflection;
}>;

/** None of these throws: an error is a result whose `ok` is false. */
export function translate<Kind extends Target>(
  source: Source,
  target: Kind,
  options?: Options,
): Translation<Kind extends "spv" ? Uint32Array<ArrayBuffer> : string>;
export function validate(source: Source, options?: Options): Result;
export function reflect(source: Source, options?: Options): Result<{ reflection: Reflection }>;
