// Installs the libraries, and makes of each program one CommonJS file and its two inputs.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { inputMakers } from "./inputs.mjs";

/** @typedef {{name: string, script: string, training: string[], timed: string[]}} App */

const here = (/** @type {string} */ name) => fileURLToPath(new URL(name, import.meta.url));

export const appNames = Object.keys(inputMakers(""));
export const shellHost = here("programs/shell.js");

/** @param {string} folder */
export function prepareFolder(folder) {
  fs.mkdirSync(folder, { recursive: true });
  const dependencies = JSON.parse(fs.readFileSync(here("libraries.json"), "utf8"));
  fs.writeFileSync(path.join(folder, "package.json"), JSON.stringify({ private: true, dependencies }));
  const quiet = ["--no-audit", "--no-fund", "--loglevel=error"];
  execFileSync("npm", ["install", "--ignore-scripts", ...quiet], { cwd: folder, stdio: ["ignore", 2, 2] });
  execFileSync(process.env.CC ?? "cc", ["-O2", "-o", path.join(folder, "measure"), here("measure.c")]);
}

/** @type {(folder: string, name: string) => App} */
export function prepareApp(folder, name) {
  const script = path.join(folder, `${name}.js`);
  if (name === "hello") {
    fs.copyFileSync(here("programs/hello.js"), script);
    return { name, script, training: [], timed: [] };
  }
  const modules = path.join(folder, "node_modules");
  execFileSync(
    path.join(modules, ".bin/esbuild"),
    [
      here("programs/main.js"),
      `--alias:program=${here(`programs/${name}.js`)}`,
      `--outfile=${script}`,
      ...["--bundle", "--format=cjs", "--target=es2022", "--external:node:fs", "--log-level=error"],
      // Libraries then take their pure JavaScript paths, on every engine.
      ...["--platform=browser", "--define:process.browser=true"],
    ],
    { cwd: folder, env: { ...process.env, NODE_PATH: modules }, stdio: "inherit" },
  );
  const make = inputMakers(modules)[name];
  const [training, timed] = make().map((input, index) => {
    const file = path.join(folder, `${name}.${index ? "timed" : "training"}`);
    fs.writeFileSync(file, typeof input === "string" ? input : JSON.stringify(input));
    return [file];
  });
  return { name, script, training, timed };
}
