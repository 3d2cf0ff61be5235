// Seeded programs print what they print in Node. SEEDS=N in the environment tries more of them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { randomProgram } from "../../tools/testing/random-programs.mjs";
import { execute, glowplug, outputOf, write } from "./helpers.mjs";

for (let seed = 1; seed <= Number(process.env.SEEDS ?? 2); seed++) {
  for (const { tier, count } of [
    { tier: "--no-opt", count: 200 },
    { tier: "--always-opt", count: 20 },
  ]) {
    test(`seed ${seed} with ${tier}`, () => {
      const file = write("program.js", randomProgram(seed, count));
      const expected = outputOf(execute(process.execPath, file)).split("\n");
      const actual = outputOf(glowplug("run", tier, file)).split("\n");
      assert.equal(expected.length, count * 6 + 1);
      expected.forEach((line, index) => assert.equal(actual[index], line));
    });
  }
}
