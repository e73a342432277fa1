// Calls into one instance of the WebAssembly module. js/wasm/bridge.c is the other side.
/* global fetch, TextDecoder, WebAssembly */
import { Memory } from "./memory.js";

/** @import * as krait from "./index.d.ts" */

const severities = /** @type {const} */ (["error", "warning", "info", "note"]);
const stages = /** @type {const} */ ([
  "vertex", "fragment", "compute", "task", "mesh",
  "ray_generation", "any_hit", "closest_hit", "miss", "intersection", "callable",
]);
const FIRST_PAGES = 32; // The stack, the data, and room for a typical call.
const RESULT_SIZE = 64;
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
  const words = memory.words(address, 6);
  return {
    name: memory.text(words[1]),
    sourceName: memory.text(words[0]),
    stage: stages[words[2] - 1],
    workgroupSize: [words[3], words[4], words[5]],
  };
}

/** A krait_result, or undefined if its call was not made.
 * @param {Memory} memory @param {number} address */
function readResult(memory, address) {
  const words = memory.words(address, RESULT_SIZE / 4);
  if (!words[7]) return undefined;
  /** @type {krait.Diagnostic[]} */
  const diagnostics = [];
  for (let index = 0; index < words[9]; index++)
    diagnostics.push(readDiagnostic(memory, words[8] + index * DIAGNOSTIC_SIZE));
  return {
    ok: Boolean(words[0] & 1),
    data: words[1], size: words[2], version: words[3], entries: words[4], entryCount: words[5],
    message: memory.text(words[7]),
    diagnostics,
  };
}

/** @param {Memory} memory @param {number} address @param {boolean} isBinary */
function readReply(memory, address, isBinary) {
  const parsed = readResult(memory, address);
  const output = readResult(memory, address + RESULT_SIZE);
  const reflection = readResult(memory, address + 2 * RESULT_SIZE);
  const rest = address + 3 * RESULT_SIZE;
  // A reflection repeats the warnings of the output that it describes.
  const last = (reflection?.ok === false ? reflection : output) ?? reflection ?? parsed;
  if (!last) return failure(memory.text(rest + 4));

  /** @type {krait.Messages & Record<string, unknown>} */
  const reply = { ok: last.ok, message: last.message, diagnostics: last.diagnostics };
  if (parsed?.ok) {
    reply.message = parsed.message + last.message;
    reply.diagnostics = parsed.diagnostics.concat(last.diagnostics);
  }
  if (last.ok && output?.data) {
    const { data, size, entries, entryCount } = output;
    const entrySize = memory.words(rest, 1)[0];
    const entryPoints = [];
    for (let index = 0; index < entryCount; index++)
      entryPoints.push(readEntryPoint(memory, entries + index * entrySize));
    reply.code = isBinary ? memory.words(data, size / 4).slice() : memory.text(data, size);
    reply.version = output.version;
    reply.entryPoints = entryPoints;
  }
  if (reflection?.ok) reply.reflection = JSON.parse(memory.text(reflection.data, reflection.size));
  return reply;
}

/** As C's "%.*e", which rounds a tie to the even digit where JavaScript rounds it up.
 * @param {number} value Finite, and not negative. @param {number} decimals */
function exponential(value, decimals) {
  const exact = value.toExponential(100);
  const kept = exact.slice(0, decimals + 2).replace(/\.$/, "");
  const [, exponent] = /^50*(e.*)/.exec(exact.slice(decimals + 2)) ?? [];
  return exponent && /[02468]$/.test(kept) ? kept + exponent : value.toExponential(decimals);
}

class Instance {
  /** @param {WebAssembly.Module} module */
  constructor(module) {
    const host = {
      include: this.#include.bind(this),
      /** @type {(text: number, size: number) => number} */
      readDecimal: (text, size) => Number(this.memory.text(text, size)),
      /** @type {(text: number, value: number, decimals: number) => number} */
      writeDecimal: (text, value, decimals) => this.memory.write(text, exponential(value, decimals)),
    };
    const memory = new WebAssembly.Memory({ initial: FIRST_PAGES });
    const imports = { env: { memory }, host, Math: /** @type {any} */ (Math) };
    const { exports } = new WebAssembly.Instance(module, imports);
    this.exports = /** @type {import("./memory.js").Exports} */ (exports);
    this.exports.__wasm_call_ctors();
    this.memory = new Memory(memory, this.exports);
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
  // The name is in a variable so that bundlers for the web leave it alone. Node compiles lazily, so
  // waiting here takes less time than handing the work to a thread.
  const nodeFiles = "node:fs";
  if (url.protocol === "file:") {
    const { readFileSync } = await import(/* webpackIgnore: true */ /* @vite-ignore */ nodeFiles);
    return createTranslator(new WebAssembly.Module(readFileSync(url)));
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url}: status ${response.status}`);
  return createTranslator(await WebAssembly.compile(await response.arrayBuffer()));
}
