// Runs the commands of docs/walk-through.md, and looks for each line that it shows in their output.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { command, execute, outputOf, scratch } from "./helpers.mjs";

const page = fs.readFileSync(new URL("../../docs/walk-through.md", import.meta.url), "utf8");
fs.cpSync(new URL("../../examples/parcels", import.meta.url), scratch, { recursive: true });

/** @param {string} line */
function patternOf(line) {
  const parts = line.split("...").map((part) => part.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));
  return new RegExp(`^${parts.join(".*")}$`, "m");
}

test("the walk-through's commands print what it says", () => {
  const steps = [...page.matchAll(/```console\n(.*?)```/gs)].flatMap(([, block]) =>
    block.split(/^\$ /m).slice(1),
  );
  assert.ok(steps.length > 10);
  for (const step of steps) {
    const [line, ...shown] = step.trimEnd().split("\n");
    const output = outputOf(execute("sh", "-c", `glowplug() { "$0" "$@"; }; exec 2>&1; ${line}`, command));
    for (const expected of shown) assert.match(output, patternOf(expected), `${line}\n${output}`);
  }
});
