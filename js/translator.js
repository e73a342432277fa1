// Calls into one instance of the WebAssembly module. js/wasm/bridge.c is the other side.
/* global fetch, TextDecoder, WebAssembly */
import { Memory } from "./memory.js";

/** @import * as krait from "./index.d.ts" */

const severities = /** @type {const} */ (["error", "warning", "info", "note"]);
const stages = /** @type {const} */ ([
  "vertex", "fragment", "compute", "task", "mesh",
  "ray_generation", "any_hit", "closest_hit", "miss", "intersection", "callable",
]);
const DIAGNOSTIC_SIZE = 40;
const decoder = new TextDecoder();

/** @param {krait.Source} source @returns {string | Uint8Array} */
function contentOf(source) {
  // A space in place of a byte-order mark keeps the string's offsets.
  if (typeof source === "string") return source.replace(/^\uFEFF/, " ");
  const bytes = ArrayBuffer.isView(source)
    ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
    : new Uint8Array(source);
  const start = bytes.subarray(0, 4).join();
  return start === "3,2,35,7" || start === "7,35,2,3" ? bytes : decoder.decode(bytes);
}

/** @param {string} message @returns {krait.Failure} */
function failure(message) {
  const place = { line: 0, column: 0, offset: 0, length: 0 };
  const utf16 = { utf16Column: 0, utf16Offset: 0, utf16Length: 0 };
  return {
    ok: false,
    message: `error: ${message}\n`,
    diagnostics: [{ severity: "error", message, fileName: "", ...place, ...utf16 }],
  };
}

/** @param {Memory} memory @param {number} address @returns {krait.Diagnostic} */
function readDiagnostic(memory, address) {
  const [severity, message, fileName, line, column, offset, length, ...utf16] =
    memory.words(address, DIAGNOSTIC_SIZE / 4);
  return {
    severity: severities[severity],
    message: memory.text(message),
    fileName: memory.text(fileName),
    line, column, offset, length,
    utf16Column: utf16[0], utf16Offset: utf16[1], utf16Length: utf16[2],
  };
}

/** @param {Memory} memory @param {number} address @returns {krait.WrittenEntryPoint} */
function readEntryPoint(memory, address) {
  const [sourceName, name, stage, ...workgroupSize] = memory.words(address, 6);
  return {
    name: memory.text(name),
    sourceName: memory.text(sourceName),
    stage: stages[stage - 1],
    workgroupSize,
  };
}

/** @param {Memory} memory @param {number} address @param {boolean} isBinary */
function readReply(memory, address, isBinary) {
  const RESULT_WORDS = 16;
  const [ok, data, size, version, entries, entryCount, , message, diagnostics, diagnosticCount] =
    memory.words(address, RESULT_WORDS);
  const [reflection, entrySize] = memory.words(address + RESULT_WORDS * 4, 2);
  if (!message) return failure(memory.text(address + (RESULT_WORDS + 2) * 4));
  const messages = {
    message: memory.text(message),
    diagnostics: Array.from({ length: diagnosticCount }, (_, index) =>
      readDiagnostic(memory, diagnostics + index * DIAGNOSTIC_SIZE)),
  };
  if (!(ok & 1)) return { ok: false, ...messages };
  return {
    ok: true,
    ...messages,
    ...(data && {
      code: isBinary ? memory.words(data, size / 4).slice() : memory.text(data, size),
      version,
      entryPoints: Array.from({ length: entryCount }, (_, index) =>
        readEntryPoint(memory, entries + index * entrySize)),
    }),
    ...(reflection && { reflection: JSON.parse(memory.text(reflection)) }),
  };
}

class Instance {
  /** @param {WebAssembly.Module} module */
  constructor(module) {
    // The C library links these for its streams, which krait never uses.
    const wasi = new Proxy({}, { get: () => () => 0 });
    const imports = { host: { include: this.#include.bind(this) }, wasi_snapshot_preview1: wasi };
    const { exports } = new WebAssembly.Instance(module, imports);
    this.exports = /** @type {import("./memory.js").Exports} */ (exports);
    this.exports._initialize();
    this.memory = new Memory(this.exports);
    /** @type {krait.Options["include"]} */
    this.include = undefined;
  }

  /** @param {number} path @param {number} includer @param {number} isSystem @param {number} found */
  #include(path, includer, isSystem, found) {
    const { memory } = this;
    const file = this.include?.(memory.text(path), memory.text(includer), Boolean(isSystem));
    if (file) this.#putSource(found, file.name, contentOf(file.source));
    return Boolean(file);
  }

  /** Fills a krait_source. @param {number} address @param {string} name
   * @param {string | Uint8Array} content */
  #putSource(address, name, content) {
    const text = this.memory.put(content);
    const words = [this.memory.put(name).address, text.address, text.size, 0];
    this.memory.words(address, words.length).set(words);
    return address;
  }

  /** @param {string} name @param {string | Uint8Array} content */
  #newSource(name, content) {
    return this.#putSource(this.memory.allocate(16), name, content);
  }

  /** @param {krait.Source} source @param {string | undefined} target
   * @param {krait.Options} options */
  call(source, target, { fileName, include, link, reflect = false, ...flags }) {
    const content = contentOf(source);
    if (typeof content !== "string") flags.inputKind ??= "spv";
    else if (!fileName) flags.inputKind ??= flags.shaderStage ? "glsl" : "wgsl";
    this.include = include;
    const reply = this.exports.call(
      this.#newSource(fileName ?? "shader", content),
      link ? this.#newSource(link.name, contentOf(link.source)) : 0,
      this.memory.put(JSON.stringify({ ...flags, outputKind: target })).address,
      reflect,
    );
    const result = readReply(this.memory, reply, target?.toLowerCase() === "spv");
    this.exports.finish();
    this.memory.releaseAll();
    return result;
  }
}

/** @type {typeof import("./translator.d.ts").createTranslator} */
export function createTranslator(module) {
  /** @type {Instance | undefined} */
  let idle = new Instance(module);

  /** @param {Parameters<Instance["call"]>} request @returns {any} */
  function call(...request) {
    // An instance is reused only after it returns: a throw leaves its stack and heap unknown,
    // and an `include` may itself translate.
    const instance = idle ?? new Instance(module);
    idle = undefined;
    try {
      const result = instance.call(...request);
      idle = instance;
      return result;
    } catch (error) {
      return failure(error instanceof Error ? error.message : String(error));
    }
  }

  return {
    translate: (source, target, options = {}) => call(source, target, options),
    validate: (source, options = {}) => call(source, undefined, options),
    reflect: (source, options = {}) => call(source, undefined, { ...options, reflect: true }),
  };
}

/** @type {typeof import("./translator.d.ts").loadTranslator} */
export async function loadTranslator(url) {
  // The name is in a variable so that bundlers for the web leave it alone.
  const nodeFiles = "node:fs/promises";
  if (url.protocol === "file:") {
    const { readFile } = await import(/* webpackIgnore: true */ /* @vite-ignore */ nodeFiles);
    return createTranslator(await WebAssembly.compile(await readFile(url)));
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url}: status ${response.status}`);
  return createTranslator(await WebAssembly.compile(await response.arrayBuffer()));
}
