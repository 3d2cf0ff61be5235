// What a compiled executable needs, and how it takes what training never showed it.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import {
  command,
  compile,
  execute,
  executeWithStats,
  glowplug,
  outputOf,
  read,
  scratch,
  write,
} from "./helpers.mjs";

const source = `function add(a, b) { return a + b; }
function twice(a, b) { const first = add(a, b); return [first, add(first, b)]; }
function run(a, b) { let last; for (let round = 0; round < 300; round++) last = twice(a, b); return last; }
const pairs = {
  integers: [1, 2], overflow: [2 ** 30, 2 ** 30], doubles: [0.5, 0.25], strings: ["a", 1],
  objects: [{ valueOf: () => 4 }, [5]], mixed: [1n, 1],
};
for (const word of process.argv.slice(2)) {
  try {
    print(word === "maps" ? require("fs").readFileSync("/proc/self/maps", "utf8") : run(...pairs[word]));
  } catch (error) {
    print(error.message, error.stack.match(/at (add|twice|run) |app.js:[123]:\\d+/g));
  }
}
`;
compile("app", "--train", "integers", write("app.js", source));

test("it runs as native code with its source deleted", (context) => {
  context.after(() => write("app.js", source));
  fs.rmSync(`${scratch}/app.js`);
  const { stdout, stderr } = executeWithStats("./app", "integers");
  assert.equal(stdout, "3,5\n");
  assert.match(stderr, /units used: [1-9].*\ndeoptimizations: 0;/);
});

const isSanitized = read("app").includes("__asan_init");
test("it links only libc and libm", { skip: isSanitized && "sanitizers need more" }, () => {
  const needed = outputOf(execute("readelf", "--dynamic", "app")).match(/(?<=NEEDED.*\[)lib\w+/g);
  assert.deepEqual(needed?.sort(), ["libc", "libm"]);
});

for (const [name, words] of Object.entries({
  "an executable": ["./app"],
  "the JIT": [command, "run", "--always-opt", "app.js"],
})) {
  test(`${name} has no memory that is both writable and executable`, () => {
    const maps = outputOf(execute("env", ...words, "integers", "doubles", "maps"));
    assert.match(maps, / r-xp /);
    assert.doesNotMatch(maps, / .wx[ps] /);
  });

  test(`${name} never asks for such memory`, (context) => {
    const trace = ["-f", "-o", "calls.txt", "-e", "trace=mmap,mprotect,pkey_mprotect"];
    if (isSanitized || execute("strace", ...trace, "true").status !== 0) return context.skip("cannot trace");
    outputOf(execute("strace", ...trace, ...words, "integers", "doubles"));
    assert.match(read("calls.txt"), /PROT_EXEC/);
    assert.doesNotMatch(read("calls.txt"), /PROT_WRITE\|PROT_EXEC/);
  });
}

for (const kind of ["overflow", "doubles", "strings", "objects", "mixed"]) {
  test(`code trained on integers leaves its inlined frames for ${kind}, with the interpreter's answers`, () => {
    const words = ["integers", kind, "integers"];
    const { stdout, stderr } = execute("env", "GLOWPLUG_OPTIONS=--trace-deopt", "./app", ...words);
    assert.equal(stdout, outputOf(glowplug("run", "--no-opt", "app.js", ...words)));
    assert.match(stderr, /\[deopt\] add .* inlined in /);
  });
}

test("every command shows a syntax error at its place, and builds nothing", () => {
  write("bad.js", "let fine;\nlet broken = (;\n");
  for (const line of [
    "run",
    "record",
    "compile -o bad",
    "compile --train x -o bad",
    "dump bytecode",
    "report -o bad",
  ]) {
    const { status, stdout, stderr } = glowplug(...line.split(" "), "bad.js");
    assert.deepEqual([status, stdout], [1, ""], line);
    assert.match(stderr, /bad\.js:2:15\nlet broken = \(;\n {14}\^\n+SyntaxError: /, line);
    assert.deepEqual(
      fs.readdirSync(scratch).filter((name) => name.startsWith("bad")),
      ["bad.js"],
      line,
    );
  }
});

test("the example, trained on its small input, gives Node's answer for the large one", () => {
  const example = fileURLToPath(new URL("../../examples/ahead-of-hot", import.meta.url));
  compile("route", "--train", `"${example}/village.txt"`, `${example}/route.js`);
  assert.equal(
    outputOf(execute("./route", `${example}/city.txt`)),
    outputOf(execute(process.execPath, `${example}/route.js`, `${example}/city.txt`)),
  );
});
