// Moves text and words in and out of an instance. Its memory may grow at any call, which detaches
// every view and leaves it empty.
/* global TextDecoder, TextEncoder */
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/**
 * @typedef {object} Exports
 * @property {() => void} __wasm_call_ctors
 * @property {(block: number, size: number) => number} resize
 * @property {(source: number, linked: number, options: number, reflects: boolean) => number} call
 * @property {() => void} finish
 */

export class Memory {
  #memory;
  #exports;
  #bytes = new Uint8Array();

  /** @param {WebAssembly.Memory} memory @param {Exports} exports */
  constructor(memory, exports) {
    this.#memory = memory;
    this.#exports = exports;
  }

  /** It lasts until the call is finished. @param {number} size */
  allocate(size) {
    return this.#exports.resize(0, size) >>> 0;
  }

  #allBytes() {
    if (!this.#bytes.length) this.#bytes = new Uint8Array(this.#memory.buffer);
    return this.#bytes;
  }

  /** There must be room. @param {number} address @param {string} text @returns {number} Its size. */
  write(address, text) {
    const start = address >>> 0;
    return encoder.encodeInto(text, this.#allBytes().subarray(start, start + text.length * 3)).written;
  }

  /** Copies it in, with a NUL after it. @param {string | Uint8Array} content */
  put(content) {
    const isText = typeof content === "string";
    const address = this.allocate(content.length * (isText ? 3 : 1) + 1);
    const size = isText ? this.write(address, content) : content.length;
    if (!isText) this.#allBytes().set(content, address);
    this.#allBytes()[address + size] = 0;
    return { address, size };
  }

  /** @param {number} address @param {number} count */
  words(address, count) {
    return new Uint32Array(this.#allBytes().buffer, address >>> 0, count);
  }

  /** NULL is empty. @param {number} address @param {number} [size] Default: up to the NUL. */
  text(address, size) {
    const bytes = this.#allBytes();
    const start = address >>> 0;
    if (!start || !(size ?? bytes[start])) return "";
    return decoder.decode(bytes.subarray(start, size ? start + size : bytes.indexOf(0, start)));
  }
}
