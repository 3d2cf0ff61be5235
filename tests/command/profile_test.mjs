import assert from "node:assert/strict";
import { test } from "node:test";
import { command, execute, glowplug, interrupt, outputOf, read, scratch, write } from "./helpers.mjs";

const source = `function add(a, b) { return a + b; }
function total(items) { let sum = 0; for (const item of items) sum = add(sum, item.size); return sum; }
const item = JSON.parse(process.argv[2]);
let sum;
for (let round = 0; round < 40; round++) sum = total([item, item, item]);
print(sum);
`;
const file = write("app.js", source);
outputOf(glowplug("record", "-o", "small.yaml", file, '{"size": 1}'));

test("show lists the hottest functions, and calls with their frequencies", () => {
  const text = outputOf(glowplug("profile", "show", "small.yaml"));
  assert.match(text, /function\n +[\d.]+% +40 {2}total \(app\.js\)\n/);
  assert.match(text, / 120 +3 {2}total \[\d+\] -> add\n/);
});

test("merge sums counts and unites types", () => {
  outputOf(glowplug("record", "-o", "text.yaml", file, '{"size": "s"}'));
  outputOf(glowplug("profile", "merge", "-o", "text.yaml", "text.yaml", "small.yaml"));
  const feedback = outputOf(
    glowplug("dump", "feedback", "--profile", "text.yaml", "--function", "add", file),
  );
  assert.match(feedback, /count 240; types int32\|string, int32\|string/);
});

test("a profile is the same each time, and has neither paths nor data", () => {
  const record = () =>
    outputOf(glowplug("record", "-o", "data.yaml", file, '{"size": 1, "hunter2": "swordfish"}')) &&
    read("data.yaml");
  const text = record();
  assert.equal(record(), text);
  for (const secret of ["hunter2", "swordfish", scratch]) assert.ok(!text.includes(secret), secret);
});

test("a damaged input leaves the output as it was", () => {
  write("kept.yaml", "kept");
  write("damaged.yaml", read("small.yaml").replace("version: 1", "version: 9"));
  const { status, stderr } = glowplug("profile", "merge", "-o", "kept.yaml", "small.yaml", "damaged.yaml");
  assert.deepEqual([status, read("kept.yaml")], [1, "kept"]);
  assert.match(stderr, /damaged\.yaml:2: the profile has version 9/);
});

test("after an edit only the changed function is stale", (context) => {
  context.after(() => write(file, source));
  write(file, `// A new line.\n${source.replace("a + b", "b + a")}`);
  const { stdout, stderr } = glowplug("dump", "feedback", "--profile", "small.yaml", file);
  assert.match(stderr, /1 function changed since the profile was recorded: add \(app\.js\)/);
  assert.match(stdout, /count 120, frequency 3; add\n/);
  assert.equal(glowplug("compile", "--strict-profile", "--profile", "small.yaml", file).status, 1);
});

test("a class with fields keeps its feedback when it moves in its file", () => {
  const text =
    "class Base { size = 1; } class Box extends Base { depth = 2; constructor() { super(); } } new Box();";
  outputOf(glowplug("record", write("fields.js", text)));
  assert.equal(glowplug("dump", "feedback", write("fields.js", `// A new line.\n${text}`)).stderr, "");
});

test("merging what production taught removes its deoptimizations, and keeps the frequencies", () => {
  /** @param {string} profile */
  function deoptimizationsWith(profile) {
    outputOf(glowplug("compile", "--profile", profile, "-o", "app", file));
    assert.equal(
      outputOf(execute("env", "GLOWPLUG_OPTIONS=--record more.yaml", "./app", '{"size": 0.5}')),
      "1.5\n",
    );
    return outputOf(glowplug("profile", "show", "more.yaml")).split("Deoptimizations\n")[1];
  }
  assert.match(deoptimizationsWith("small.yaml"), /unexpected type/);
  outputOf(glowplug("profile", "merge", "-o", "both.yaml", "more.yaml", "small.yaml"));
  assert.match(
    outputOf(glowplug("profile", "show", "both.yaml")),
    / 12[01] +3(\.025)? {2}total \[\d+\] -> add\n/,
  );
  assert.equal(deoptimizationsWith("both.yaml"), undefined);
});

test("a renamed file keeps all of its feedback, even for functions that are alike", () => {
  const twins = "function one() {} function other() {} one(); other(); other();";
  outputOf(glowplug("record", write("before.js", twins)));
  const { stdout, stderr } = glowplug(
    "dump",
    "feedback",
    "--profile",
    "before.profile.yaml",
    write("after.js", twins),
  );
  assert.equal(stderr, "");
  assert.match(stdout, /function other .* invoked 2 times/);
});

const work = "function work() {} for (let round = 0; round < 7; round++) work();";
const expectWorkRecorded = (/** @type {string} */ name) =>
  assert.match(outputOf(glowplug("dump", "feedback", "--function", "work", name)), /invoked 7 times/);

test("a profile is written after process.exit and after an uncaught exception", () => {
  for (const [status, ending] of [
    [3, "process.exit(3)"],
    [1, "null.x"],
  ]) {
    const name = write(`status${status}.js`, `${work} ${ending};`);
    assert.equal(glowplug("record", name).status, status);
    expectWorkRecorded(name);
  }
});

for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM"])) {
  test(`a profile is written after ${signal}, whether the program is busy or waiting`, async () => {
    for (const [state, ending] of Object.entries({ busy: "for (;;);", waiting: "setInterval(work, 1e8);" })) {
      const name = write(`${signal}-${state}.js`, `${work} console.error("ready"); ${ending}`);
      assert.equal(await interrupt(signal, command, "record", name), signal);
      expectWorkRecorded(name);
    }
  });
}
