// Each call is written once, synchronously. Its callback and promise forms do the same work at once, and
// report it through the event loop.
"use strict";

const system = require("binding:fs");
const { defineLazily, defineMissing } = require("internal/lazy");
const {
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
} = require("internal/fs/arguments");

const stats = () => require("internal/fs/stats");
/** @type {(fields?: number[], options?: Options) => object | undefined} */
const statsOf = (fields, options) => fields && new (stats().Stats)(fields, options?.bigint);
/** @type {(id: unknown, name: string) => number} */
const ownerOf = (id, name) => integerOf(id, name, -1, 2 ** 32 - 1);
const lengthOf = (length = 0) =>
  Math.max(0, integerOf(length, "len", Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER));

/** @type {(file: string | number, flags: unknown, mode: unknown, use: (fd: number) => void) => void} */
function withDescriptor(file, flags, mode, use) {
  if (typeof file === "number") return use(file);
  const fd = system.open(file, flagsOf(flags), modeOf(mode, 0o666));
  try {
    use(fd);
  } finally {
    system.close(fd);
  }
}

/** @type {(file: unknown, data: unknown, options: unknown, fallbackFlag: string) => void} */
function writeFile(file, data, options, fallbackFlag) {
  const { encoding, flag, mode, flush } = optionsOf(options);
  data = dataOf(data, encoding, "data");
  withDescriptor(fileOf(file), flag ?? fallbackFlag, mode, (fd) => {
    system.write(fd, data);
    if (flush) system.fsync(fd);
  });
}

/** @type {(transfer: Callable, fd: unknown, views: ArrayBufferView[], position: unknown) => number} */
function transferEach(transfer, fd, views, position) {
  let total = 0;
  for (const view of views) {
    const size = transfer(
      descriptorOf(fd),
      partOf(view),
      position == null ? -1 : positionOf(position) + total,
    );
    total += size;
    if (size < view.byteLength) break;
  }
  return total;
}

/** @type {Record<string, Callable>} */
const calls = {
  readFile(file, options) {
    const { encoding, flag } = optionsOf(options);
    return system.readFile(fileOf(file), encoding && encoding !== "buffer" ? encoding : null, flagsOf(flag));
  },
  writeFile: (file, data, options) => writeFile(file, data, options, "w"),
  appendFile: (file, data, options) => writeFile(file, data, options, "a"),
  open: (path, flags, mode) => system.open(pathOf(path), flagsOf(flags), modeOf(mode, 0o666)),
  close: (fd) => system.close(descriptorOf(fd)),
  read(fd, buffer, offset, length, position) {
    if (typeof offset === "object" && offset !== null) ({ offset, length, position } = offset);
    return system.read(descriptorOf(fd), partOf(buffer, offset, length), positionOf(position));
  },
  write(fd, data, offset, length, position) {
    if (!ArrayBuffer.isView(data))
      return system.write(
        descriptorOf(fd),
        dataOf(data, length, "buffer"),
        typeof offset === "number" ? offset : -1,
      );
    if (typeof offset === "object" && offset !== null) ({ offset, length, position } = offset);
    return system.write(descriptorOf(fd), partOf(data, offset, length), positionOf(position));
  },
  readv: (fd, views, position) => transferEach(system.read, fd, views, position),
  writev: (fd, views, position) => transferEach(system.write, fd, views, position),
  stat: (path, options) => statsOf(system.stat(pathOf(path), options?.throwIfNoEntry === false), options),
  lstat: (path, options) => statsOf(system.lstat(pathOf(path), options?.throwIfNoEntry === false), options),
  fstat: (fd, options) => statsOf(system.fstat(descriptorOf(fd)), options),
  access: (path, mode) => system.access(pathOf(path), integerOf(mode ?? 0, "mode", 0, 7)),
  realpath: (path, options) => encodeName(system.realpath(pathOf(path) || "."), optionsOf(options)),
  readlink: (path, options) => encodeName(system.readlink(pathOf(path)), optionsOf(options)),
  mkdtemp: (prefix, options) => encodeName(system.mkdtemp(pathOf(prefix, "prefix")), optionsOf(options)),
  unlink: (path) => system.unlink(pathOf(path)),
  rename: (from, to) => system.rename(pathOf(from, "oldPath"), pathOf(to, "newPath")),
  link: (from, to) => system.link(pathOf(from, "existingPath"), pathOf(to, "newPath")),
  symlink: (target, path) => system.symlink(pathOf(target, "target"), pathOf(path)),
  chmod: (path, mode) => system.chmod(pathOf(path), modeOf(mode)),
  fchmod: (fd, mode) => system.fchmod(descriptorOf(fd), modeOf(mode)),
  truncate: (path, length) =>
    withDescriptor(fileOf(path), "r+", undefined, (fd) => calls.ftruncate(fd, length)),
  ftruncate: (fd, length) => system.ftruncate(descriptorOf(fd), lengthOf(length)),
  fsync: (fd) => system.fsync(descriptorOf(fd)),
  fdatasync: (fd) => system.fdatasync(descriptorOf(fd)),
};
for (const prefix of ["", "l", "f"]) {
  const subjectOf = prefix === "f" ? descriptorOf : pathOf;
  calls[`${prefix}chown`] = (file, user, group) =>
    system[`${prefix}chown`](subjectOf(file), ownerOf(user, "uid"), ownerOf(group, "gid"));
  calls[`${prefix}utimes`] = (file, read, written) =>
    system[`${prefix}utimes`](subjectOf(file), secondsOf(read), secondsOf(written));
}
for (const name of ["readdir", "opendir", "mkdir", "rm", "rmdir", "copyFile", "cp"])
  calls[name] = (...parameters) => require("internal/fs/tree")[name](...parameters);

/** @type {Open} */
const fs = exports;
for (const name in calls) {
  fs[`${name}Sync`] = calls[name];
  /** @type {Callable} */
  fs[name] = (...parameters) => require("internal/fs/later").callBack(name, calls[name], parameters);
}
/** @type {Callable} */
fs.realpath.native = (...parameters) =>
  require("internal/fs/later").callBack("realpath", calls.realpath, parameters);
/** @param {PathLike} path @param {Options} [options] */
fs.realpathSync.native = (path, options) => calls.realpath(path, options);

/** @param {unknown} path */
fs.existsSync = function existsSync(path) {
  try {
    return system.stat(pathOf(path), true) !== undefined;
  } catch {
    return false;
  }
};
/** @param {unknown} path @param {(exists: boolean) => void} callback */
fs.exists = (path, callback) =>
  void require("internal/loop").complete(callback.bind(undefined, fs.existsSync(path)));

const promisified = Symbol.for("nodejs.util.promisify.custom");
/** @param {unknown} path */
fs.exists[promisified] = (path) => new Promise((resolve) => fs.exists(path, resolve));
for (const name of ["read", "write"])
  /** @type {Callable} */
  fs[name][promisified] = (...parameters) =>
    require("internal/fs/later").promise(name, calls[name], parameters);

/** @param {PathLike} path @param {Options} [options] */
fs.createReadStream = (path, options) => new fs.ReadStream(path, options);
/** @param {PathLike} path @param {Options} [options] */
fs.createWriteStream = (path, options) => new fs.WriteStream(path, options);
Object.assign(fs, { constants, F_OK: 0, R_OK: 4, W_OK: 2, X_OK: 1 });

defineMissing(fs, "fs", "watch watchFile unwatchFile statfs statfsSync openAsBlob");
defineLazily(fs, {
  Stats: () => stats().Stats,
  Dirent: () => stats().Dirent,
  Dir: () => require("internal/fs/tree").Dir,
  ReadStream: () => require("internal/fs/streams").ReadStream,
  WriteStream: () => require("internal/fs/streams").WriteStream,
  promises: () => require("fs/promises"),
});
