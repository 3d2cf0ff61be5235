// What docs/limits.md promises of limits that end a run, and of files that cannot be written.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { command, execute, glowplug, outputOf, read, scratch, write } from "./helpers.mjs";

// Each is trained on a small size, and then given an endless one.
const slow = {
  loop: "let sum = 0; for (let i = 0; i < size; i = (i + 1) | 0) sum ^= i;",
  "loop over one element":
    "const one = [1]; let sum = 0; for (let i = 0, j = 0; j < size + 0.5; i = (i + 1) | 0, j = (j + 1) | 0) sum ^= one[i - j];",
  recursion:
    "const walk = (n) => (n > 0 ? walk(n - 1) + walk(n - 1) : 1); walk(Math.min(Math.log2(size), 99));",
  backtracking: "/^(a+)+\\1b$/.test('a'.repeat(Math.min(Math.log2(size), 99)) + 'cb');",
  "built-in": "Array.prototype.includes.call(new Proxy({ length: size }, {}), 1);",
  iterator:
    "new Array(Math.min(size, 2 ** 32 - 1)).keys().flatMap(() => [1, 2].values()).drop(Infinity).next();",
  jobs: "let left = size; const again = () => left-- > 0 && Promise.resolve().then(again); again();",
};
const greedy = {
  objects: "let list = null; for (let i = 0; i < size; i++) list = { list };",
  arrays: "const all = []; for (let i = 0; i < size; i++) all.push([i, i]);",
  ropes: "let list = null; for (let i = 0; i < size; i++) list = [list, 'text' + i];",
};
const subjects = Object.entries({ ...slow, ...greedy }).map(([name, body]) => `"${name}"(size) { ${body} },`);
const file = write(
  "endless.js",
  `const subjects = { ${subjects.join("\n")} };
  if (process.argv[2] === "train") for (const subject of Object.values(subjects)) subject(5000);
  else try { subjects[process.argv[2]](Infinity); } catch (error) { print("caught", error.name); }`,
);
outputOf(glowplug("compile", "--train", "train", "-o", "endless", file));

/** @type {Record<string, (options: string[], subject: string) => string[]>} */
const tiers = {
  interpreter: (options, subject) => [command, "run", "--no-opt", ...options, file, subject],
  default: (options, subject) => [command, "run", ...options, file, subject],
  "always-opt": (options, subject) => [command, "run", "--always-opt", ...options, file, subject],
  compiled: (options, subject) => ["env", `GLOWPLUG_OPTIONS=${options.join(" ")}`, "./endless", subject],
};

/**
 * @param {string} setup
 * @param {string[]} words
 */
const inShell = (setup, ...words) =>
  execute("bash", "-c", `${setup}; exec timeout 60 "$@"`, "bash", ...words);

/**
 * @param {{status: number | null, stdout: string, stderr: string}} outcome
 * @param {RegExp} message
 */
function assertEnded({ status, stdout, stderr }, message) {
  assert.deepEqual({ status, stdout }, { status: 1, stdout: "" }, stderr);
  assert.match(stderr, message);
}

// Sanitizers reserve terabytes of addresses.
const skip = inShell("ulimit -v 4000000", command, "--version").status !== 0;

for (const [tier, words] of Object.entries(tiers)) {
  for (const subject of Object.keys(slow))
    test(`--timeout ends a ${subject} (${tier})`, () =>
      assertEnded(inShell(":", ...words(["--timeout", "0.2"], subject)), /time/));
  for (const subject of Object.keys(greedy))
    test(`--max-heap ends ${subject} (${tier})`, () =>
      assertEnded(inShell(":", ...words(["--max-heap", "16"], subject)), /heap/));
  test(`a limit on addresses lowers the heap's (${tier})`, { skip }, () =>
    assertEnded(inShell("ulimit -v 600000", ...words([], "objects")), /heap/),
  );
}

for (const job of ["record", "compile"]) {
  const words = [
    command,
    job,
    "-o",
    "old",
    ...(job === "compile" ? ["--no-profile"] : []),
    write("small.js", "print(1 + [].length);"),
  ];
  // Past a limit on files' size, a write fails as on a full disk; or, by default, the writer is killed.
  test(`a full disk during ${job} leaves the old file, and no other`, () => {
    write("old", "precious");
    const before = fs.readdirSync(scratch);
    const { status, stderr } = inShell("trap '' XFSZ; ulimit -f 0", ...words);
    assert.equal(status, 1);
    assert.match(stderr, /cannot write .*: File too large/);
    assert.equal(read("old"), "precious");
    assert.deepEqual(fs.readdirSync(scratch), before);
  });
  test(`a kill during ${job} leaves the old file`, () => {
    write("old", "precious");
    assert.notEqual(inShell("ulimit -c 0 -f 0", ...words).status, 0);
    assert.equal(read("old"), "precious");
  });
}
