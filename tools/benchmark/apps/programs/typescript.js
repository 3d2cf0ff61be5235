// JavaScript from each of several TypeScript files.
import typescript from "typescript";

/** @param {string} json */
export default (json) =>
  JSON.parse(json)
    .map((/** @type {string} */ file) => typescript.transpile(file, { target: "es2017", module: "commonjs" }))
    .join("\n");
