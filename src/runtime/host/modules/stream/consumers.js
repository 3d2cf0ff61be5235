"use strict";

const { Buffer } = require("buffer");

/** @param {AsyncIterable<Chunk>} stream */
exports.buffer = async (stream) =>
  Buffer.concat(await Array.fromAsync(stream, (chunk) => Buffer.from(chunk)));
/** @param {AsyncIterable<Chunk>} stream */
exports.arrayBuffer = async (stream) => new Uint8Array(await exports.buffer(stream)).buffer;
/** @param {AsyncIterable<Chunk>} stream */
exports.text = async (stream) => new TextDecoder().decode(await exports.buffer(stream));
/** @param {AsyncIterable<Chunk>} stream */
exports.json = async (stream) => JSON.parse(await exports.text(stream));
require("internal/lazy").defineMissing(exports, "stream/consumers", "blob");
