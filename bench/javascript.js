// Times the npm package, loading included, on the WGSL files named. Run `make wasm` first.
/* global console, performance, process, URL */
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

const ROUNDS = 20;
const sources = process.argv.slice(2).map((path) => readFileSync(path, "utf8"));

/** In milliseconds. These two happen once, so the clock would mostly show what else is running. */
const cpuTime = () => (process.cpuUsage().user + process.cpuUsage().system) / 1000;

const start = cpuTime();
const { translate } = await import("krait");
const loaded = cpuTime();
translate(sources[0], "spv");
const first = cpuTime() - loaded;
console.log(`JavaScript: ${(loaded - start).toFixed(1)} ms to load, ${first.toFixed(1)} ms for the first call`);

const least = sources.map(() => Infinity);
for (let round = 0; round < ROUNDS; round++) {
  sources.forEach((source, index) => {
    const before = performance.now();
    const { ok } = translate(source, "spv", { dialect: "native" });
    if (ok) least[index] = Math.min(least[index], performance.now() - before);
  });
}
const times = least.filter(Number.isFinite);
const mean = Math.exp(times.reduce((sum, time) => sum + Math.log(time), 0) / times.length);
console.log(`JavaScript: ${(mean * 1000).toFixed(0)} µs to SPIR-V, on ${times.length} shaders`);

for (const name of ["krait.wasm", "spirv-to-wgsl.wasm"]) {
  const bytes = readFileSync(new URL(`../js/dist/${name}`, import.meta.url));
  console.log(`${name}: ${bytes.length} bytes, ${gzipSync(bytes, { level: 9 }).length} gzipped`);
}
