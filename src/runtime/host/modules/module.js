"use strict";

const Module = require("binding:module");

/** @type {string[]} */
const specifiers = Module._listBuiltIns();

Module.builtinModules = specifiers.filter((name) => !name.startsWith("node:"));
/** @param {unknown} name */
Module.isBuiltin = (name) =>
  typeof name === "string" &&
  (specifiers.includes(name) || (name.startsWith("node:") && Module.builtinModules.includes(name.slice(5))));

/** @param {string | URL} filename */
Module.createRequire = function createRequire(filename) {
  const path =
    typeof filename === "object" || `${filename}`.startsWith("file:")
      ? require("url").fileURLToPath(filename)
      : filename;
  if (typeof path === "string" && path.startsWith("/"))
    return Module._createRequire(path.endsWith("/") ? `${path}noop.js` : path);
  const message = `The argument 'filename' must be a file URL object, file URL string, or absolute path string. Received '${filename}'`;
  throw Object.assign(new TypeError(message), { code: "ERR_INVALID_ARG_VALUE" });
};

Module.wrapper = ["(function (exports, require, module, __filename, __dirname) { ", "\n});"];
/** @param {string} source */
Module.wrap = (source) => Module.wrapper[0] + source + Module.wrapper[1];
Module.globalPaths = [];
Module.findSourceMap = () => undefined;
Module.Module = Module;

module.exports = require("internal/lazy").defineMissing(
  Module,
  "module",
  "register runMain syncBuiltinESMExports SourceMap",
);
