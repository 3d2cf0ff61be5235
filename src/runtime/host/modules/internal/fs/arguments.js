// The many forms in which `fs` takes its arguments.
"use strict";

const errors = () => require("internal/errors");

// prettier-ignore
const constants = {
  __proto__: null, F_OK: 0, R_OK: 4, W_OK: 2, X_OK: 1, COPYFILE_EXCL: 1, COPYFILE_FICLONE: 2, COPYFILE_FICLONE_FORCE: 4,
  O_RDONLY: 0, O_WRONLY: 1, O_RDWR: 2, O_CREAT: 0o100, O_EXCL: 0o200, O_NOCTTY: 0o400, O_TRUNC: 0o1000, O_APPEND: 0o2000,
  O_NONBLOCK: 0o4000, O_DSYNC: 0o10000, O_DIRECT: 0o40000, O_DIRECTORY: 0o200000, O_NOFOLLOW: 0o400000,
  O_NOATIME: 0o1000000, O_SYNC: 0o4010000, S_IFMT: 0o170000, S_IFIFO: 0o10000, S_IFCHR: 0o20000, S_IFDIR: 0o40000,
  S_IFBLK: 0o60000, S_IFREG: 0o100000, S_IFLNK: 0o120000, S_IFSOCK: 0o140000, S_IRWXU: 0o700, S_IRUSR: 0o400,
  S_IWUSR: 0o200, S_IXUSR: 0o100, S_IRWXG: 0o70, S_IRGRP: 0o40, S_IWGRP: 0o20, S_IXGRP: 0o10, S_IRWXO: 7, S_IROTH: 4,
  S_IWOTH: 2, S_IXOTH: 1,
};

/** @type {(path: any, name?: string) => string} */
function pathOf(path, name = "path") {
  if (path instanceof Uint8Array) path = require("buffer").Buffer.from(path).toString();
  else if (path?.href && path.protocol) path = require("url").fileURLToPath(path);
  if (typeof path !== "string")
    throw errors().invalidType(name, "of type string or an instance of Buffer or URL", path);
  if (path.includes("\0"))
    throw errors().invalidValue(name, path, "must be a string, Uint8Array, or URL without null bytes");
  return path;
}

/** @type {(value: any, name: string, least?: number, most?: number) => number} */
function integerOf(value, name, least = 0, most = 2 ** 31 - 1) {
  if (!Number.isInteger(value) || value < least || value > most)
    errors().checkInteger(name, value, least, most);
  return value;
}

/** @type {(fd: unknown) => number} */
const descriptorOf = (fd) => integerOf(fd, "fd");
/** @type {(file: any) => string | number} */
const fileOf = (file) =>
  typeof file === "number" ? descriptorOf(file) : typeof file?.fd === "number" ? file.fd : pathOf(file);
/** @type {(position: unknown) => number} */
const positionOf = (position) =>
  position == null ? -1 : integerOf(Number(position), "position", -1, Number.MAX_SAFE_INTEGER);

/** @type {(mode: unknown, fallback?: number) => number} */
function modeOf(mode, fallback) {
  if (typeof mode !== "string") return integerOf(mode ?? fallback, "mode", 0, 2 ** 32 - 1);
  if (!/^[0-7]+$/.test(mode))
    throw errors().invalidValue("mode", mode, "must be a 32-bit unsigned integer or an octal string");
  return parseInt(mode, 8);
}

/** @type {(flags?: string | number | null) => number} */
function flagsOf(flags) {
  if (flags == null || flags === "r") return constants.O_RDONLY;
  if (typeof flags === "number") return integerOf(flags, "flags");
  if (!/^(rs?|sr|[wa]x?|x[wa]|as|sa)\+?$/.test(flags)) throw errors().invalidValue("flags", flags);
  const { O_RDWR, O_WRONLY, O_CREAT, O_TRUNC, O_APPEND, O_EXCL, O_SYNC } = constants;
  /** @type {Record<string, number>} */
  const bits = { w: O_CREAT | O_TRUNC, a: O_CREAT | O_APPEND, x: O_EXCL, s: O_SYNC };
  let result = flags.endsWith("+") ? O_RDWR : flags.includes("r") ? 0 : O_WRONLY;
  for (const letter of flags) result |= bits[letter];
  return result;
}

/** @type {(time: any) => number} */
function secondsOf(time) {
  const seconds = time instanceof Date ? Number(time) / 1000 : typeof time === "string" ? Number(time) : time;
  if (!Number.isFinite(seconds))
    throw errors().invalidType("time", "an instance of Date or an Time in seconds", time);
  return seconds;
}

/** @type {(options: any) => Options} */
function optionsOf(options) {
  if (options == null) return {};
  if (typeof options === "string") options = { encoding: options };
  if (typeof options !== "object")
    throw errors().invalidType("options", "one of type string or object", options);
  const { encoding } = options;
  if (
    encoding &&
    encoding !== "utf8" &&
    encoding !== "buffer" &&
    !require("binding:buffer").nameEncoding(encoding)
  )
    throw errors().invalidValue("encoding", encoding, "is invalid encoding");
  return options;
}

/**
 * A Uint8Array, or a string that is to be written as UTF-8.
 * @type {(data: unknown, encoding: BufferEncoding | undefined, name: string) => string | Uint8Array}
 */
function dataOf(data, encoding, name) {
  if (typeof data === "string")
    return !encoding || encoding === "utf8" ? data : require("buffer").Buffer.from(data, encoding);
  if (!ArrayBuffer.isView(data))
    throw errors().invalidType(
      name,
      "of type string or an instance of Buffer, TypedArray, or DataView",
      data,
    );
  return partOf(data);
}

/** @type {(view: unknown, offset?: number, length?: number) => Uint8Array} */
function partOf(view, offset, length) {
  if (!ArrayBuffer.isView(view))
    throw errors().invalidType("buffer", "an instance of Buffer, TypedArray, or DataView", view);
  offset = integerOf(offset ?? 0, "offset", 0, view.byteLength);
  length = integerOf(length ?? view.byteLength - offset, "length", 0, view.byteLength - offset);
  return new Uint8Array(view.buffer, view.byteOffset + offset, length);
}

/** @type {(name: string, options: Options) => string | Buffer} */
function encodeName(name, { encoding }) {
  if (!encoding || encoding === "utf8") return name;
  const bytes = require("buffer").Buffer.from(name);
  return encoding === "buffer" ? bytes : bytes.toString(encoding);
}

module.exports = {
  constants,
  pathOf,
  integerOf,
  descriptorOf,
  fileOf,
  positionOf,
  modeOf,
  flagsOf,
  secondsOf,
  optionsOf,
  dataOf,
  partOf,
  encodeName,
};
