"use strict";

const { words, prose, records, sum, main } = require("../harness");
const { EventEmitter } = require("events");
const fs = require("fs");
const os = require("os");
const path = require("path");
const util = require("util");

main({
  bufferUtf8(size) {
    const text = `é€${prose(size)}`;
    return () => Buffer.from(text).toString();
  },
  bufferAscii(size) {
    const items = words(size);
    return () => sum(size, (i) => Buffer.from(items[i]).toString().length);
  },
  bufferBase64(size) {
    const b = Buffer.from(prose(size));
    return () => Buffer.from(b.toString("base64"), "base64");
  },
  bufferHex(size) {
    const b = Buffer.from(prose(size));
    return () => Buffer.from(b.toString("hex"), "hex");
  },
  bufferNumbers(size) {
    const b = Buffer.alloc(size * 4);
    return () => sum(size, (i) => b.writeUInt32BE(i, i * 4) + b.readUInt16LE(i * 4 + 2));
  },
  bufferConcat(size) {
    const items = words(size).map((word) => Buffer.from(word));
    return () => Buffer.concat(items);
  },
  bufferSlice(size) {
    const b = Buffer.from(prose(size));
    return () => sum(size, (i) => b.subarray(i, i + 9).indexOf(32));
  },
  textCoding(size) {
    const text = prose(size);
    return () => new TextDecoder().decode(new TextEncoder().encode(text));
  },
  files(size) {
    const text = prose(size);
    const file = path.join(os.tmpdir(), `feature-${process.pid}`);
    return () => {
      fs.writeFileSync(file, text);
      const copy = fs.readFileSync(file, "utf8");
      fs.unlinkSync(file);
      return copy;
    };
  },
  logText(size) {
    const items = words(Math.min(size, 1000));
    return () => sum(items.length, (i) => (console.error(items[i], i), 1));
  },
  inspect(size) {
    const items = records(Math.min(size, 1000));
    return () => sum(items.length, (i) => util.inspect(items[i]).length);
  },
  format(size) {
    const items = words(size);
    return () => sum(size, (i) => util.format("%s is %d", items[i], i).length);
  },
  deepEqual(size) {
    const items = records(size);
    const b = records(size);
    return () => util.isDeepStrictEqual(items, b);
  },
  structuredClone(size) {
    const items = records(size);
    return () => structuredClone(items);
  },
  events: (size) => () => {
    let total = 0;
    const emitter = new EventEmitter().on("x", (x) => (total += x));
    for (let i = 0; i < size; i++) emitter.emit("x", i);
    return total;
  },
  path(size) {
    const items = words(size);
    return () => sum(size, (i) => path.basename(path.join("/a/b", "..", items[i])).length);
  },
  url(size) {
    const items = words(size);
    return () => sum(size, (i) => new URL(`https://example.com/${items[i]}?q=1`).pathname.length);
  },
});
