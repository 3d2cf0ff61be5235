// Decodes a stream of bytes, holding back a character until all of it has come.
"use strict";

const { Buffer } = require("buffer");
const { nameEncoding, decode } = require("binding:buffer");
const { unfinished } = require("internal/text_encoding");

const held = Symbol("held");

/** @this {any} @param {string} [encoding] */
function StringDecoder(encoding) {
  this.encoding = nameEncoding(encoding || "utf8");
  if (!this.encoding) throw require("internal/errors").unknownEncoding(encoding);
  this[held] = Buffer.alloc(0);
}

/** @this {any} @param {string | ArrayBufferView} chunk @returns {string} */
StringDecoder.prototype.write = function write(chunk) {
  if (typeof chunk === "string") return chunk;
  if (!ArrayBuffer.isView(chunk))
    throw require("internal/errors").invalidType(
      "buf",
      "an instance of Buffer, TypedArray, or DataView",
      chunk,
    );
  let bytes =
    chunk instanceof Uint8Array ? chunk : new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.byteLength);
  if (this[held].length) bytes = Buffer.concat([this[held], bytes]);
  const end = bytes.length - unfinished(bytes, this.encoding);
  if (end < bytes.length || this[held].length) this[held] = Buffer.from(bytes.subarray(end));
  return decode(this.encoding, bytes, 0, end);
};

/** @this {any} @param {string | ArrayBufferView} [chunk] @returns {string} */
StringDecoder.prototype.end = function end(chunk) {
  const text = (chunk === undefined ? "" : this.write(chunk)) + decode(this.encoding, this[held]);
  this[held] = Buffer.alloc(0);
  return text;
};

module.exports = { StringDecoder };
