// POSIX paths.
"use strict";

/** @type {(path: string, name?: string) => string} */
function checked(path, name = "path") {
  if (typeof path !== "string") throw require("internal/errors").invalidType(name, "string", path);
  return path;
}

/**
 * The names that are left once "." and ".." are followed.
 * @type {(path: string) => string[]}
 */
function namesOf(path) {
  const names = [];
  for (const name of path.split("/")) {
    if (name === "" || name === ".") continue;
    if (name !== "..") names.push(name);
    else if (names.length && names[names.length - 1] !== "..") names.pop();
    else if (path[0] !== "/") names.push(name);
  }
  return names;
}

/** @type {(path: string) => string} */
function normalize(path) {
  const middle = namesOf(checked(path)).join("/");
  const end = path.endsWith("/") ? "/" : "";
  return path[0] !== "/" ? (middle || ".") + end : middle ? `/${middle}${end}` : "/";
}

/** @type {(...paths: string[]) => string} */
function resolve(...paths) {
  let whole = "";
  for (let i = paths.length - 1; i >= 0 && whole[0] !== "/"; i--)
    if (checked(paths[i], `paths[${i}]`)) whole = `${paths[i]}/${whole}`;
  return `/${namesOf(whole[0] === "/" ? whole : `${process.cwd()}/${whole}`).join("/")}`;
}

/** @type {(from: string, to: string) => string} */
function relative(from, to) {
  const start = namesOf(resolve(checked(from, "from")));
  const end = namesOf(resolve(checked(to, "to")));
  let shared = 0;
  while (shared < start.length && start[shared] === end[shared]) shared++;
  return start.slice(shared).fill("..").concat(end.slice(shared)).join("/");
}

/**
 * Where the last name starts and ends.
 * @type {(path: string) => [number, number]}
 */
function lastName(path) {
  let end = checked(path).length;
  while (path[end - 1] === "/") end--;
  return [end ? path.lastIndexOf("/", end - 1) + 1 : 0, end];
}

/** @type {(path: string) => string} */
function dirname(path) {
  const [start] = lastName(path);
  if (start <= 1) return path[0] === "/" ? "/" : ".";
  return start === 2 && path[0] === "/" ? "//" : path.slice(0, start - 1);
}

/** @type {(path: string, suffix?: string) => string} */
function basename(path, suffix = "") {
  checked(suffix, "suffix");
  const name = checked(path).slice(...lastName(path));
  if (suffix === path) return "";
  return suffix && suffix !== name && name.endsWith(suffix) ? name.slice(0, -suffix.length) : name;
}

/** @type {(path: string) => string} */
function extname(path) {
  const name = basename(path);
  const dot = name.lastIndexOf(".");
  return dot > 0 && name !== ".." ? name.slice(dot) : "";
}

/** @typedef {{root?: string, dir?: string, base?: string, ext?: string, name?: string}} Parts */

/** @type {(path: string) => Parts} */
function parse(path) {
  const [start, end] = lastName(path);
  const root = path[0] === "/" ? "/" : "";
  const base = path.slice(start, end);
  const ext = extname(base);
  const dir = start > 1 ? path.slice(0, start - 1) : root;
  return { root, dir, base, ext, name: base.slice(0, base.length - ext.length) };
}

/** @type {(parts: Parts) => string} */
function format(parts) {
  require("internal/errors").checkType("pathObject", "object", parts);
  const { root, ext } = parts;
  const dir = parts.dir || root;
  const base = parts.base || (parts.name || "") + (!ext ? "" : ext[0] === "." ? ext : `.${ext}`);
  return !dir ? base : dir === root ? dir + base : `${dir}/${base}`;
}

module.exports = {
  resolve,
  normalize,
  /** @type {(path: string) => boolean} */
  isAbsolute: (path) => checked(path)[0] === "/",
  /** @type {(...paths: string[]) => string} */
  join: (...paths) => normalize(paths.filter((path) => checked(path)).join("/")),
  relative,
  /** @type {(path: string) => string} */
  toNamespacedPath: (path) => path,
  dirname,
  basename,
  extname,
  format,
  parse,
  sep: "/",
  delimiter: ":",
  get posix() {
    return module.exports;
  },
  get win32() {
    return require("path/win32");
  },
};
