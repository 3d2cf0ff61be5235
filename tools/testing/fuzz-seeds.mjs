// Writes a first corpus for each fuzz target into FOLDER/TARGET, all of it taken from the project's own tests.
// Usage: node fuzz-seeds.mjs FOLDER GLOWPLUG
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { listFiles, projectRoot } from "./running.mjs";

const [folder, glowplug] = process.argv.slice(2);
const filesIn = (/** @type {string} */ name) =>
  listFiles(path.join(projectRoot, name)).map((file) => path.join(projectRoot, name, file));
const read = (/** @type {string} */ file) => fs.readFileSync(file, "utf8");
const scripts = filesIn("tests/scripts").filter((file) => /\.[cm]?js$/.test(file));
const sources = scripts.map(read);
const allMatches = (/** @type {RegExp} */ pattern) =>
  sources.flatMap((source) => [...source.matchAll(pattern)]);

/** @param {string} file */
function profileOf(file) {
  const profile = path.join(folder, "recorded.yaml");
  fs.writeFileSync(profile, "");
  spawnSync(glowplug, ["record", "-o", profile, file], { stdio: "ignore", timeout: 10_000 });
  return read(profile);
}

fs.mkdirSync(folder, { recursive: true });
const corpora = {
  parser: sources,
  json: allMatches(/[[{].*"[:,].*[\]}]/g).map(([text]) => text),
  regexp: allMatches(/[(=,] ?\/([^/*\n][^\n]*?)\/([dgimsuvy]*)[.,);](.*)/g).map(
    ([, pattern, flags, rest]) => `${flags}\n${pattern}\n${rest}`,
  ),
  golden: filesIn("tests/goldens").map(read),
  profile: scripts.filter((file) => /\/(optimizer|objects)\//.test(file)).map(profileOf),
};
for (const [target, inputs] of Object.entries(corpora)) {
  fs.mkdirSync(path.join(folder, target), { recursive: true });
  inputs.forEach((input, index) => fs.writeFileSync(path.join(folder, target, `seed-${index}`), input));
}
