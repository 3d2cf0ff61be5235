"use strict";

const fs = require("fs");
const { promise } = require("internal/fs/later");

function promised(name) {
  const call = fs[`${name}Sync`];
  return (...parameters) => promise(name, call, parameters);
}

const names = `access appendFile chmod chown copyFile cp lchown link lstat lutimes mkdir mkdtemp opendir readdir readFile readlink
realpath rename rm rmdir stat symlink truncate unlink utimes writeFile`;
for (const name of names.split(/\s/)) exports[name] = promised(name);

for (const name of ["writeFile", "appendFile"]) {
  const write = exports[name];
  exports[name] = async (file, data, options) => {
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
  createReadStream(options) {
    return fs.createReadStream(undefined, { ...options, fd: this });
  }
  createWriteStream(options) {
    return fs.createWriteStream(undefined, { ...options, fd: this });
  }
  readLines(options) {
    return require("readline").createInterface(this.createReadStream(options));
  }
}

for (const name of "read write readv writev readFile writeFile appendFile fstat fchmod fchown futimes ftruncate fsync fdatasync".split(
  " ",
)) {
  const call = exports[name] ?? promised(name);
  FileHandle.prototype[name.replace(/^f/, "")] = function (...parameters) {
    return call(this.fd, ...parameters);
  };
}

exports.open = async (...parameters) => new FileHandle(await open(...parameters));
exports.constants = fs.constants;
require("internal/lazy").defineMissing(exports, "fs/promises", "watch statfs lchmod");
