// The calls of `fs` that take several steps: listing, making, copying and removing.
"use strict";

const system = require("binding:fs");
const path = require("path");
const { Dirent, Stats } = require("internal/fs/stats");
const { constants, pathOf, modeOf, optionsOf, encodeName } = require("internal/fs/arguments");

/** @type {(file: string, follows?: boolean) => import("fs").Stats | undefined} */
function statusOf(file, follows) {
  const fields = (follows ? system.stat : system.lstat)(file, true);
  return fields && new Stats(fields);
}

/** @type {(code: string, message: string, properties?: object) => Error} */
const refusal = (code, message, properties) => Object.assign(new Error(message), { code }, properties);

/** @type {(folder: string) => import("fs").Dirent[]} */
function entriesOf(folder) {
  const list = system.readdir(folder);
  const entries = [];
  for (let index = 0; index < list.length; index += 2)
    entries.push(
      new Dirent(list[index], list[index + 1] || system.lstat(`${folder}/${list[index]}`)[1], folder),
    );
  return entries;
}

/** @type {(folder: string, options: Options) => unknown[]} */
function readdir(folder, options) {
  folder = pathOf(folder);
  options = optionsOf(options);
  const entries = entriesOf(folder);
  if (options.recursive)
    for (const entry of entries)
      if (entry.isDirectory())
        for (const inner of entriesOf(path.join(entry.path, entry.name))) entries.push(inner);
  return entries.map((entry) => {
    if (options.withFileTypes) return Object.assign(entry, { name: encodeName(entry.name, options) });
    return encodeName(
      entry.path === folder ? entry.name : path.relative(folder, path.join(entry.path, entry.name)),
      options,
    );
  });
}

class Dir {
  #entries;

  /** @param {string} folder @param {Options} [options] */
  constructor(folder, options) {
    this.path = pathOf(folder);
    this.#entries = readdir(folder, { ...optionsOf(options), withFileTypes: true });
  }
  readSync() {
    return this.#entries.shift() ?? null;
  }
  closeSync() {
    this.#entries = [];
  }
  /** @param {Done} [callback] */
  read(callback) {
    return callback ? process.nextTick(callback, null, this.readSync()) : Promise.resolve(this.readSync());
  }
  /** @param {Done} [callback] */
  close(callback) {
    return callback ? process.nextTick(callback, null) : Promise.resolve();
  }
  async *[Symbol.asyncIterator]() {
    while (this.#entries.length) yield this.readSync();
  }
}

/**
 * Gives the first folder that it had to make.
 * @type {(folder: string, mode: number) => string | undefined}
 */
function makeFolders(folder, mode) {
  try {
    system.mkdir(folder, mode);
    return folder;
  } catch (/** @type {any} */ error) {
    if (error.code !== "ENOENT" || path.dirname(folder) === folder) {
      if (error.code !== "ENOTDIR" && statusOf(folder, true)?.isDirectory()) return undefined;
      throw error;
    }
    const first = makeFolders(path.dirname(folder), mode);
    if (!statusOf(folder, true)) system.mkdir(folder, mode);
    return first ?? folder;
  }
}

/** @type {(folder: PathLike, options?: Options | string | number) => string | undefined} */
function mkdir(folder, options) {
  /** @type {Options} */
  const { mode, recursive } = typeof options === "object" && options !== null ? options : { mode: options };
  return (recursive ? makeFolders : system.mkdir)(pathOf(folder), modeOf(mode, 0o777));
}

/** @type {(file: string, isFolder: boolean) => void} */
function removeTree(file, isFolder) {
  if (!isFolder) return system.unlink(file);
  for (const entry of entriesOf(file)) removeTree(`${file}/${entry.name}`, entry.isDirectory());
  system.rmdir(file);
}

/** @type {(file: string, options?: import("fs").RmOptions) => void} */
function rm(file, { force, recursive } = {}) {
  file = pathOf(file);
  const fields = system.lstat(file, Boolean(force));
  if (!fields) return;
  const isFolder = new Stats(fields).isDirectory();
  if (isFolder && !recursive)
    throw refusal("ERR_FS_EISDIR", `Path is a directory: rm returned EISDIR (is a directory) ${file}`, {
      errno: 21,
      syscall: "rm",
      path: file,
    });
  removeTree(file, isFolder);
}

/** @type {(folder: string, options?: Options) => void} */
function rmdir(folder, options) {
  folder = pathOf(folder);
  if (options?.recursive && statusOf(folder)?.isDirectory()) removeTree(folder, true);
  else system.rmdir(folder);
}

/** @type {(source: string, target: string, flags: number) => void} */
function copyContents(source, target, flags) {
  const input = system.open(source, constants.O_RDONLY);
  let output;
  try {
    const from = new Stats(system.fstat(input));
    const room = new Uint8Array(1 << 16);
    let size = system.read(input, room);
    output = system.open(target, constants.O_WRONLY | constants.O_CREAT | flags, from.mode);
    const to = new Stats(system.fstat(output));
    if (from.dev === to.dev && from.ino === to.ino) return;
    if (to.isFile()) {
      system.ftruncate(output, 0);
      system.fchmod(output, from.mode);
    }
    for (; size; size = system.read(input, room)) system.write(output, room.subarray(0, size));
  } finally {
    system.close(input);
    if (output !== undefined) system.close(output);
  }
}

/** @type {(source: string, target: string, mode?: number) => void} */
function copyFile(source, target, mode = 0) {
  [source, target] = [pathOf(source, "src"), pathOf(target, "dest")];
  try {
    copyContents(source, target, mode & constants.COPYFILE_EXCL ? constants.O_EXCL : 0);
  } catch (/** @type {any} */ error) {
    const message = `${error.message.split(",")[0]}, copyfile '${source}' -> '${target}'`;
    throw Object.assign(new Error(message), error, { syscall: "copyfile", path: source, dest: target });
  }
}

/** @type {(source: string, target: string, options: import("fs").CopySyncOptions) => void} */
function copyTree(source, target, options) {
  if (options.filter && !options.filter(source, target)) return;
  const status = new Stats((options.dereference ? system.stat : system.lstat)(source));
  const existing = statusOf(target);
  if (status.isDirectory()) {
    if (!options.recursive)
      throw refusal(
        "ERR_FS_EISDIR",
        `Path is a directory: cp returned EISDIR (${source} is a directory (not copied)) ${source}`,
      );
    makeFolders(target, 0o777);
    for (const { name } of entriesOf(source))
      copyTree(path.join(source, name), path.join(target, name), options);
    if (!existing) system.chmod(target, status.mode);
    return;
  }
  if (existing && options.force === false) {
    if (options.errorOnExist)
      throw refusal(
        "ERR_FS_CP_EEXIST",
        `Target already exists: cp returned EEXIST (${target} already exists) ${target}`,
      );
    return;
  }
  if (existing && existing.dev === status.dev && existing.ino === status.ino)
    throw refusal("ERR_FS_CP_EINVAL", "Invalid src or dest: src and dest cannot be the same");
  if (existing) system.unlink(target);
  else makeFolders(path.dirname(target), 0o777);
  if (status.isSymbolicLink()) {
    const link = system.readlink(source);
    return system.symlink(options.verbatimSymlinks ? link : path.resolve(path.dirname(source), link), target);
  }
  copyFile(source, target);
  if (options.preserveTimestamps) system.utimes(target, status.atimeMs / 1000, status.mtimeMs / 1000);
}

/** @type {(source: string, target: string, options?: import("fs").CopySyncOptions) => void} */
function cp(source, target, options = {}) {
  [source, target] = [pathOf(source, "src"), pathOf(target, "dest")];
  if (`${path.resolve(target)}/`.startsWith(`${path.resolve(source)}/`))
    throw refusal("ERR_FS_CP_EINVAL", `Invalid src or dest: cannot copy ${source} to itself or into itself`);
  copyTree(source, target, options);
}

module.exports = {
  Dir,
  readdir,
  /** @param {string} folder @param {Options} [options] */
  opendir: (folder, options) => new Dir(folder, options),
  mkdir,
  rm,
  rmdir,
  copyFile,
  cp,
};
