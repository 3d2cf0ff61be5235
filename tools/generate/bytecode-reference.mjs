#!/usr/bin/env node
// Rewrites the tables at the end of docs/bytecode.md from the .def files. With --check, only compares.
import fs from "node:fs";

const marker = "<!-- The rest is written by tools/generate/bytecode-reference.mjs. -->\n";
const locate = (/** @type {string} */ name) => new URL(`../../${name}`, import.meta.url);
const escape = (/** @type {string} */ text) => text.replace(/[|*<_[]/g, "\\$&");
const words = (/** @type {string} */ name) => name.trim().toLowerCase().replaceAll("_", " ");

/**
 * A table for each group of entries, under the comment that heads the group.
 * @param {string} file
 * @param {string[]} columns
 * @param {(before: string[], description: string, after: string[]) => string[]} makeRow
 */
function makeTables(file, columns, makeRow) {
  const [, ...groups] = fs.readFileSync(locate(file), "utf8").split("\n\n");
  return groups.map((group) => {
    const comment = Array.from(group.matchAll(/^\/\/ (.*)/gm), (match) => match[1]).join(" ");
    const [, heading = "Prefixes and markers", note = ""] = /^(.*?)\.(?: (.*))?$/.exec(comment) ?? [];
    const rows = Array.from(group.matchAll(/^[A-Z_]+\((.*?), (".*")(?:, (.*))?\)$/gm), (match) =>
      makeRow(match[1].split(", "), escape(JSON.parse(match[2])), match[3]?.split(", ") ?? []),
    );
    const table = [columns, columns.map(() => "---"), ...rows]
      .map((row) => `| ${row.join(" | ")} |\n`)
      .join("");
    return `\n### ${heading}\n\n${note ? `${note}\n\n` : ""}${table}`;
  });
}

const instructions = makeTables(
  "src/bytecode/opcodes.def",
  ["opcode", "operands", "accumulator", "meaning"],
  ([name, accumulator], description, operands) => [
    `\`${name}\``,
    operands.map(words).join(", "),
    accumulator === "NONE" ? "" : words(accumulator).replace(" ", ", "),
    description,
  ],
);
const runtimeFunctions = makeTables(
  "src/bytecode/runtime_functions.def",
  ["function", "arguments", "meaning"],
  ([name, count], description) => [`\`${name}\``, count, description],
);

const page = locate("docs/bytecode.md");
const current = fs.readFileSync(page, "utf8");
const legend =
  "In each meaning, `acc` is the accumulator and a, b, c... are the operands or arguments in order.";
const wanted = [
  current.split(marker)[0],
  marker,
  `\n## Instructions\n\n${legend}\n`,
  ...instructions,
  "\n## Runtime functions\n\n`CallRuntime` reaches these. The result is undefined unless one is given.\n",
  ...runtimeFunctions,
].join("");

if (!process.argv.includes("--check")) {
  fs.writeFileSync(page, wanted);
} else if (wanted !== current) {
  console.error("docs/bytecode.md is out of date; run tools/generate/bytecode-reference.mjs");
  process.exitCode = 1;
}
