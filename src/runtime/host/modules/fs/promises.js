"use strict";

/** @type {Open} */
const fs = require("fs");
const { promise } = require("internal/fs/later");

/** @type {(name: string) => (...parameters: unknown[]) => Promise<any>} */
function promised(name) {
  const call = fs[`${name}Sync`];
  return (...parameters) => promise(name, call, parameters);
}

/** @type {Open} */
const calls = exports;
const names = `access appendFile chmod chown copyFile cp lchown link lstat lutimes mkdir mkdtemp opendir readdir readFile readlink
realpath rename rm rmdir stat symlink truncate unlink utimes writeFile`;
for (const name of names.split(/\s/)) calls[name] = promised(name);

for (const name of ["writeFile", "appendFile"]) {
  const write = calls[name];
  /** @param {unknown} file @param {any} data @param {Options} [options] */
  calls[name] = async (file, data, options) => {
    if (
      typeof data === "object" &&
      !ArrayBuffer.isView(data) &&
      (data?.[Symbol.asyncIterator] || data?.[Symbol.iterator])
    )
      data = await require("stream/consumers").buffer(data);
    return write(file, data, options);
  };
}

const [open, close] = [promised("open"), promised("close")];

class FileHandle {
  /** @param {number} fd */
  constructor(fd) {
    this.fd = fd;
  }
  async close() {
    const { fd } = this;
    this.fd = -1;
    if (fd >= 0) await close(fd);
  }
  [Symbol.asyncDispose]() {
    return this.close();
  }
  /** @param {Options} [options] */
  createReadStream(options) {
    return fs.createReadStream(undefined, { ...options, fd: this });
  }
  /** @param {Options} [options] */
  createWriteStream(options) {
    return fs.createWriteStream(undefined, { ...options, fd: this });
  }
  /** @param {Options} [options] */
  readLines(options) {
    return require("readline").createInterface(this.createReadStream(options));
  }
}

for (const name of "read write readv writev readFile writeFile appendFile fstat fchmod fchown futimes ftruncate fsync fdatasync".split(
  " ",
)) {
  const call = calls[name] ?? promised(name);
  /** @type {Open} */ (FileHandle.prototype)[name.replace(/^f/, "")] = function (
    /** @type {unknown[]} */ ...parameters
  ) {
    return call(this.fd, ...parameters);
  };
}

/** @param {unknown[]} parameters */
exports.open = async (...parameters) => new FileHandle(await open(...parameters));
exports.constants = fs.constants;
require("internal/lazy").defineMissing(exports, "fs/promises", "watch statfs lchmod");
