// TextEncoder and TextDecoder.
"use strict";

const { encode, decode, write } = require("binding:buffer");

const errors = () => require("internal/errors");
const custom = Symbol.for("nodejs.util.inspect.custom");

class TextEncoder {
  get encoding() {
    return "utf-8";
  }
  /** @returns {Uint8Array} */
  encode(text = "") {
    return encode(null, text);
  }
  /** @param {string} text @param {Uint8Array} target */
  encodeInto(text, target) {
    errors().checkType("src", "string", text);
    if (!(target instanceof Uint8Array))
      throw errors().invalidType("dest", "an instance of Uint8Array", target);
    const written = write(text, "utf8", target);
    return { read: decode("utf8", target, 0, written).length, written };
  }
  get [Symbol.toStringTag]() {
    return "TextEncoder";
  }
  [custom]() {
    return { encoding: this.encoding };
  }
}

/** @type {[string, RegExp, string][]} The standard's name, its labels, and Buffer's name. */
const encodings = [
  ["utf-8", /^(utf-?8|unicode-1-1-utf-8)$/, "utf8"],
  ["utf-16le", /^(utf-16(le)?|ucs-2|unicode)$/, "utf16le"],
  ["utf-16be", /^utf-16be$/, "utf16le"],
  ["windows-1252", /^((windows-|cp)1252|latin1|l1|(us-)?ascii|iso[-_]?8859-?1)$/, "latin1"],
];

// What windows-1252 has from 0x80 to 0x9f.
const WINDOWS = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

class TextDecoder {
  #encoding;
  #native;
  #fatal;
  #ignoreBOM;
  #hasStarted = false;
  /** @type {Uint8Array | undefined} The bytes of an unfinished character. */
  #held;

  /** @param {{fatal?: boolean, ignoreBOM?: boolean} | null} [options] */
  constructor(label = "utf-8", options) {
    const found = encodings.find(([, labels]) => labels.test(`${label}`.trim().toLowerCase()));
    if (!found)
      throw errors().coded(
        RangeError,
        "ERR_ENCODING_NOT_SUPPORTED",
        `The "${label}" encoding is not supported`,
      );
    [this.#encoding, , this.#native] = found;
    this.#fatal = Boolean(options?.fatal);
    this.#ignoreBOM = Boolean(options?.ignoreBOM);
  }
  get encoding() {
    return this.#encoding;
  }
  get fatal() {
    return this.#fatal;
  }
  get ignoreBOM() {
    return this.#ignoreBOM;
  }

  /** @param {any} input @param {{stream?: boolean} | null} [options] @returns {string} */
  decode(input = new Uint8Array(0), options) {
    if (!ArrayBuffer.isView(input) && !(input instanceof ArrayBuffer))
      throw errors().invalidType(
        "input",
        "an instance of SharedArrayBuffer, ArrayBuffer or ArrayBufferView",
        input,
      );
    const isStreaming = Boolean(options?.stream);
    if (isStreaming || this.#held || this.#native === "utf16le") input = this.#takeWhole(input, isStreaming);
    let text = decode(this.#native, input);
    if (this.#native === "latin1")
      return text.replace(/[\x80-\x9f]/g, (/** @type {string} */ unit) => WINDOWS[unit.charCodeAt(0) - 0x80]);
    if (this.#native === "utf16le") text = text.toWellFormed() + (input.length % 2 ? "\ufffd" : "");
    const isFirst = !this.#hasStarted;
    this.#hasStarted = isStreaming && (!isFirst || text !== "");
    if (
      this.#fatal &&
      text.includes("\ufffd") &&
      decode("latin1", encode(null, text, this.#native)) !== decode("latin1", input)
    ) {
      const message = `The encoded data was not valid for encoding ${this.#encoding}`;
      throw errors().coded(TypeError, "ERR_ENCODING_INVALID_ENCODED_DATA", message);
    }
    return isFirst && !this.#ignoreBOM && text[0] === "\ufeff" ? text.slice(1) : text;
  }

  /**
   * What was held and then the input, in little-endian order, less what must now be held.
   * @param {any} input @param {boolean} isStreaming
   */
  #takeWhole(input, isStreaming) {
    const chunk = ArrayBuffer.isView(input)
      ? new Uint8Array(input.buffer, input.byteOffset, input.byteLength)
      : new Uint8Array(input);
    const bytes = Buffer.concat(this.#held ? [this.#held, chunk] : [chunk]);
    const reorder = (/** @type {Buffer} */ part) =>
      this.#encoding === "utf-16be" && part.subarray(0, part.length & ~1).swap16();
    reorder(bytes);
    const end = bytes.length - (isStreaming ? unfinished(bytes, this.#native) : 0);
    reorder(bytes.subarray(end));
    this.#held = end < bytes.length ? bytes.subarray(end) : undefined;
    return bytes.subarray(0, end);
  }
  get [Symbol.toStringTag]() {
    return "TextDecoder";
  }
  [custom]() {
    return { encoding: this.encoding, fatal: this.fatal, ignoreBOM: this.ignoreBOM };
  }
}

/**
 * How many of the last bytes belong to something unfinished.
 * @type {(bytes: Uint8Array, encoding: string) => number}
 */
function unfinished(bytes, encoding) {
  const size = bytes.length;
  if (encoding.startsWith("base64")) return size % 3;
  if (encoding === "utf16le") return (size % 2) + (bytes[size - (size % 2) - 1] >> 2 === 0xd8 >> 2 ? 2 : 0);
  for (let count = 1; encoding === "utf8" && count <= 3 && count <= size; count++) {
    const leadingOnes = Math.clz32(~bytes[size - count] << 24);
    if (leadingOnes !== 1) return leadingOnes > count && leadingOnes <= 4 ? count : 0;
  }
  return 0;
}

module.exports = { TextEncoder, TextDecoder, unfinished };
