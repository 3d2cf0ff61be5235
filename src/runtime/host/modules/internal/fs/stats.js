"use strict";

const { constants } = require("internal/fs/arguments");

const type = Symbol("type");

class Stats {
  /** @param {number[]} fields @param {boolean} [isBig] */
  constructor(fields, isBig) {
    /** @type {(field: number) => number | bigint} */
    const convert = isBig ? BigInt : Number;
    /** @param {number} index */
    const milliseconds = (index) =>
      isBig ? this.#nanoseconds(fields, index) / 1_000_000n : fields[index] * 1e3 + fields[index + 1] / 1e6;
    /** @type {Open} */
    const self = this;
    [
      self.dev,
      self.mode,
      self.nlink,
      self.uid,
      self.gid,
      self.rdev,
      self.blksize,
      self.ino,
      self.size,
      self.blocks,
    ] = fields.map(convert);
    // `stat` gives no time of birth, and then Node too shows that of the last change.
    /** @type {[name: string, index: number][]} */
    const times = [
      ["atime", 10],
      ["mtime", 12],
      ["ctime", 14],
      ["birthtime", 14],
    ];
    for (const [name, index] of times) self[`${name}Ms`] = milliseconds(index);
    if (isBig) for (const [name, index] of times) self[`${name}Ns`] = this.#nanoseconds(fields, index);
    for (const [name, index] of times) self[name] = new Date(Math.round(Number(milliseconds(index))));
  }
  /** @type {(fields: number[], index: number) => bigint} */
  #nanoseconds(fields, index) {
    return BigInt(fields[index]) * 1_000_000_000n + BigInt(fields[index + 1]);
  }
  get [type]() {
    return Number(/** @type {Open} */ (this).mode) & constants.S_IFMT;
  }
}

class Dirent {
  /** @param {string} name @param {number} mode @param {string} path */
  constructor(name, mode, path) {
    Object.assign(this, { name, parentPath: path, path });
    Object.defineProperty(this, type, { value: mode & constants.S_IFMT });
  }
}

/** @type {Record<string, string>} */
const tests = {
  isFile: "REG",
  isDirectory: "DIR",
  isSymbolicLink: "LNK",
  isBlockDevice: "BLK",
  isCharacterDevice: "CHR",
  isFIFO: "IFO",
  isSocket: "SOCK",
};
/** @type {Open[]} */
const [statsMethods, direntMethods] = [Stats.prototype, Dirent.prototype];
for (const name in tests) {
  const bits = constants[`S_IF${tests[name]}`];
  statsMethods[name] = direntMethods[name] = function () {
    return this[type] === bits;
  };
}

module.exports = { Stats, Dirent };
