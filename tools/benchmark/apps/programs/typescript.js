// JavaScript from each of several TypeScript files.
import typescript from "typescript";

export default (json) =>
  JSON.parse(json)
    .map((file) => typescript.transpile(file, { target: "es2017", module: "commonjs" }))
    .join("\n");
