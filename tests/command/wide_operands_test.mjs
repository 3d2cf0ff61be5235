// Functions too big for one-byte operands, and V8's own snippets, give the same values in every tier.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { compile, execute, glowplug, outputOf, repeat, sharedFolder, write } from "./helpers.mjs";

/**
 * @param {string} source
 * @param {string} expected
 * @param {string[]} options
 */
function expectInEveryTier(source, expected, ...options) {
  const file = write("program.js", source);
  assert.equal(outputOf(glowplug("run", "--no-opt", ...options, file)), `${expected}\n`, "interpreted");
  const jit = glowplug("run", "--always-opt", "--trace-opt", ...options, file);
  assert.equal(outputOf(jit), `${expected}\n`, "JIT");
  assert.match(jit.stderr, /^\[opt\] f .*: compiled/m);
  // Without inlining, f has to have native code of its own.
  compile("program", "--train", "", "--inline-max-size", "1", "--inline-tiny-size", "1", ...options, file);
  const outcome = execute("env", "GLOWPLUG_OPTIONS=--trace-opt", "./program");
  assert.equal(outputOf(outcome), `${expected}\n`, "compiled");
  assert.match(outcome.stderr, /^\[opt\] f .*: linked/m);
}

const callOften = "for (var total = 0, n = 0; n < 2000; n++) total += f(n); print(total);";

test("70,000 locals", () => {
  const locals = repeat(70000, (index) => `var x${index};`);
  const body = "x69999 = n; x300 = x69999 + 1; x0 = x300 * 2; return x0 - x69999;";
  expectInEveryTier(`function f(n) { ${locals} ${body} } ${callOften}`, "2003000");
});

test("70,000 constants", () => {
  const constants = repeat(70000, (index) => `x = ${index}.5;`);
  const body = "if (n % 2) x += 'last'.length; return x;";
  expectInEveryTier(`function f(n) { var x; ${constants} ${body} } ${callOften}`, "140003000");
});

test("jumps over 64 KB, forward and back", () => {
  const filler = repeat(9000, (index) => `x = ${100000 + index};`);
  const body = `for (var x, sum = 0, i = 0; i < 3; i++) { x = 1; if (i == n % 4) { ${filler} } sum += x; }`;
  expectInEveryTier(`function f(n) { ${body} return sum; } ${callOften}`, String(1500 * 109001 + 500 * 3));
});

const exact = `${sharedFolder}/goldens/exact`;
test("V8's exact snippets", { skip: !fs.existsSync(exact) && `no ${exact}` }, () => {
  let count = 0;
  for (const name of fs.readdirSync(exact)) {
    const text = fs.readFileSync(`${exact}/${name}`, "utf8");
    for (const [, snippet] of text.matchAll(/^snippet: "\n([^]*?)^"$/gm)) {
      count++;
      if (snippet.includes("%TheHole")) continue;
      const source = `${text.includes("wrap: yes") ? `function f() {${snippet}}` : snippet}\nconsole.log(f());`;
      expectInEveryTier(source, outputOf(execute(process.execPath, "-e", source)).trim(), "--script");
    }
  }
  assert.equal(count, 20);
});
