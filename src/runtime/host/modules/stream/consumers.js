"use strict";

const { Buffer } = require("buffer");

exports.buffer = async (stream) =>
  Buffer.concat(await Array.fromAsync(stream, (chunk) => Buffer.from(chunk)));
exports.arrayBuffer = async (stream) => new Uint8Array(await exports.buffer(stream)).buffer;
exports.text = async (stream) => new TextDecoder().decode(await exports.buffer(stream));
exports.json = async (stream) => JSON.parse(await exports.text(stream));
require("internal/lazy").defineMissing(exports, "stream/consumers", "blob");
