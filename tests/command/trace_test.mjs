// --trace-opt, --trace-deopt, --stats and --deopt-every, in `run` and in executables.
import assert from "node:assert/strict";
import { test } from "node:test";
import { execute, glowplug, outputOf, write } from "./helpers.mjs";

// Each is a function, the arguments that it is compiled for, others, and the reason that those must give.
const surprises = [
  ["(a, b) => a * b", "2, 3", "2, '3'", "expected int32, got string"],
  ["(a) => a + 1", "2", "2147483647", "the result is not an int32, for 2147483647 and 1"],
  ["(p) => p.y", "{ x: 1, y: 2 }", "{ z: 0, x: 1, y: 2 }", "expected shape {x, y}, got {z, x, y}"],
  ["(p) => p.x", "new Point()", "{ x: 1 }", "expected shape Point {x}, got {x}"],
  ["(f) => f(1)", "one", "two", "expected a call of one, got two"],
  ["(a) => a[0]", "new Int32Array(1)", "new Float64Array(1)", "expected int32 array, got float64 array"],
  ["(a, i) => a[i]", "[1, 2], 1", "[1, 2], 5", "index out of bounds: index 5, length 2"],
  ["(p, k) => p[k]", "{ x: 1, y: 2 }, 'x'", "{ x: 1, y: 2 }, 'y'", "expected key x, got y"],
  [
    "(x) => helper(x)",
    "1",
    "(globalThis.helper = two, 1)",
    "the global helper is not as it was in the profile",
  ],
];

const FIRST_LINE = 8;
write(
  "surprises.js",
  `class Point { constructor() { this.x = 1; } }
function one(x) { return x + 1; }
function two(x) { return x + 2; }
globalThis.helper = one;
function check(f, usual, other) {
  for (let i = 0; i < 300; i++) Reflect.apply(f, null, usual);
  print(Reflect.apply(f, null, process.argv[2] ? other() : usual)); }
${surprises.map(([f, usual, other]) => `check(${f}, [${usual}], () => [${other}]);`).join("\n")}`,
);
outputOf(glowplug("compile", "--train", "", "surprises.js"));
const answers = outputOf(glowplug("run", "--no-opt", "surprises.js", "yes"));

/** @type {Record<string, (options: string) => ReturnType<typeof execute>>} */
const ways = {
  run: (options) => glowplug("run", "--always-opt", ...options.split(" "), "surprises.js", "yes"),
  executable: (options) => execute("env", `GLOWPLUG_OPTIONS=${options}`, "./surprises", "yes"),
};

for (const [name, way] of Object.entries(ways)) {
  for (const option of ["--trace-deopt", "--stats"]) {
    test(`${name}: ${option} gives each exit's line, count and reason`, () => {
      const outcome = way(option);
      assert.equal(outputOf(outcome), answers);
      surprises.forEach(([, , , reason], index) => {
        // --always-opt records too few calls to take a key as steady.
        if (name === "run" && reason.includes(" key ")) return;
        const line = outcome.stderr
          .split("\n")
          .find(
            (text) => text.includes(`surprises.js:${FIRST_LINE + index}:`) && text.includes(`: ${reason}`),
          );
        assert.match(
          line ?? "",
          option === "--stats" ? /^ +1 {2}/ : /^\[deopt\] .* \(1\)$/,
          `${reason}\n${outcome.stderr}`,
        );
      });
    });
  }

  test(`${name}: --deopt-every forces exits, and changes no answer`, () => {
    const outcome = way("--deopt-every 3 --stats");
    assert.equal(outputOf(outcome), answers);
    assert.match(outcome.stderr, /^ +\d{2,} .*: forced by --deopt-every$/m);
  });
}

test("an executable obeys the other options", () => {
  for (const [options, pattern] of /** @type {[string, RegExp][]} */ ([
    ["--trace-opt", /^\[opt\] .*surprises.js:8:.*: linked speculative code$/m],
    ["--no-opt --trace-opt --trace-deopt", /^$/],
    ["--always-opt", /^$/],
    ["--gc-every 50 --stats", /^collections: [1-9]/m],
  ])) {
    const outcome = ways.executable(options);
    assert.equal(outputOf(outcome), answers);
    assert.match(outcome.stderr, pattern);
  }
});

test("--stats gives most of the time to the part that does the work", () => {
  const repeat = (/** @type {string} */ work) =>
    `function work() { ${work} }
     for (const start = process.cpuUsage(); process.cpuUsage(start).user < 150000; ) work();`;
  write(
    "sums.js",
    repeat("let x = 1; for (let i = 0; i < 200000; i++) x = (x ^ i) + (x >> 3) | 0; return x;"),
  );
  write("parses.js", repeat("JSON.parse('[' + '1.5,'.repeat(5000) + '1]');"));
  write("allocates.js", repeat("for (let i = 0; i < 100; i++) globalThis.kept = [i];"));
  outputOf(glowplug("compile", "--train", "", "sums.js"));
  for (const [part, { stderr }] of /** @type {[string, ReturnType<typeof execute>][]} */ ([
    ["native code", execute("env", "GLOWPLUG_OPTIONS=--stats", "./sums")],
    ["native code", glowplug("run", "--stats", "--always-opt", "sums.js")],
    ["interpreter", glowplug("run", "--stats", "--no-opt", "sums.js")],
    ["built-ins", glowplug("run", "--stats", "--no-opt", "parses.js")],
    ["collector", glowplug("run", "--stats", "--no-opt", "--gc-every", "1", "allocates.js")],
  ]))
    assert.ok(Number(new RegExp(`(\\d+)% ${part}`).exec(stderr)?.[1]) > 50, `${part}\n${stderr}`);
});
