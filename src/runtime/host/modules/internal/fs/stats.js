"use strict";

const { constants } = require("internal/fs/arguments");

const type = Symbol("type");

class Stats {
  constructor(fields, isBig) {
    const convert = isBig ? BigInt : Number;
    const milliseconds = (index) =>
      isBig ? this.#nanoseconds(fields, index) / 1_000_000n : fields[index] * 1e3 + fields[index + 1] / 1e6;
    [
      this.dev,
      this.mode,
      this.nlink,
      this.uid,
      this.gid,
      this.rdev,
      this.blksize,
      this.ino,
      this.size,
      this.blocks,
    ] = fields.map(convert);
    // `stat` gives no time of birth, and then Node too shows that of the last change.
    const times = [
      ["atime", 10],
      ["mtime", 12],
      ["ctime", 14],
      ["birthtime", 14],
    ];
    for (const [name, index] of times) this[`${name}Ms`] = milliseconds(index);
    if (isBig) for (const [name, index] of times) this[`${name}Ns`] = this.#nanoseconds(fields, index);
    for (const [name, index] of times) this[name] = new Date(Math.round(Number(milliseconds(index))));
  }
  #nanoseconds(fields, index) {
    return BigInt(fields[index]) * 1_000_000_000n + BigInt(fields[index + 1]);
  }
  get [type]() {
    return Number(this.mode) & constants.S_IFMT;
  }
}

class Dirent {
  constructor(name, mode, path) {
    Object.assign(this, { name, parentPath: path, path });
    Object.defineProperty(this, type, { value: mode & constants.S_IFMT });
  }
}

const tests = {
  isFile: "REG",
  isDirectory: "DIR",
  isSymbolicLink: "LNK",
  isBlockDevice: "BLK",
  isCharacterDevice: "CHR",
  isFIFO: "IFO",
  isSocket: "SOCK",
};
for (const name in tests) {
  const bits = constants[`S_IF${tests[name]}`];
  Stats.prototype[name] = Dirent.prototype[name] = function () {
    return this[type] === bits;
  };
}

module.exports = { Stats, Dirent };
