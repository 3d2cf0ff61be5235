// What gdb and perf show of compiled code. Each test is skipped where its tool is absent or not allowed.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { command, execute, glowplug, outputOf, scratch, write } from "./helpers.mjs";

write(
  "spin.js",
  `function spin(rounds) {
  let x = 1;
  for (let i = 0; i < rounds; i++) x = ((x ^ i) + (x >> 3)) | 0;
  return x + Math.tanh(rounds);
}
function outer(rounds) {
  return Reflect.apply(spin, null, [rounds]);
}
for (let i = 0; i < 200; i++) outer(Number(process.argv[2]));
print(process.pid);`,
);
outputOf(glowplug("compile", "--train", "1000", "-o", "plain", "spin.js"));
outputOf(glowplug("compile", "-g", "-o", "lined", "spin.js"));
const jit = [command, "run", "--always-opt"];

/** @param {string[]} words */
const gdb = (...words) => execute("gdb", "-batch", "-nx", "-iex", "set debuginfod enabled off", ...words);
/** @param {string[]} words */
const perf = (...words) =>
  execute("env", `JITDUMPDIR=${scratch}`, "perf", "--buildid-dir", scratch, ...words);
const needsGdb = { skip: !/exited normally/.test(gdb("-ex", "run", "true").stdout ?? "") };
const needsPerf = { skip: perf("record", "-e", "cpu-clock:u", "true").status !== 0 };

/** @param {string} output what spin.js printed */
const removeMap = (output) => fs.rmSync(`/tmp/perf-${/^\d+$/m.exec(output)?.[0]}.map`, { force: true });

/** @param {string[]} program */
function backtrace(...program) {
  const steps = [
    "set breakpoint pending on",
    "break tanh",
    "ignore 1 10",
    "run",
    "backtrace",
    "delete",
    "continue",
  ];
  const { stdout } = gdb(...steps.flatMap((step) => ["-ex", step]), "--args", ...program, "10");
  removeMap(stdout);
  return stdout;
}

/** @param {string[]} program */
function record(...program) {
  return outputOf(perf("record", "-k", "1", "-e", "cpu-clock:u", ...program, "400000"));
}

for (const [name, program] of Object.entries({ executable: ["./plain"], JIT: [...jit, "spin.js"] })) {
  test(`${name}: gdb names compiled frames, and unwinds through them`, needsGdb, () => {
    assert.match(backtrace(...program), /js:spin.*js:.*native_run/s);
  });

  test(`${name}: perf names the hot function`, needsPerf, () => {
    const output = record(...program);
    const report = outputOf(perf("report", "--stdio", "--sort", "symbol"));
    removeMap(output);
    assert.match(report, /\d\d\.\d+% +\[\.\] js:spin/);
  });
}

for (const [name, program] of Object.entries({ executable: ["./lined"], JIT: [...jit, "-g", "spin.js"] })) {
  test(`${name}: with -g, gdb gives lines`, needsGdb, () => {
    assert.match(backtrace(...program), /spin\S* \(\) at \S*spin\.js:4\n.*spin\.js:[79]\n.*native_run/s);
  });

  test(`${name}: with -g, perf gives lines`, needsPerf, () => {
    const output = record(...program);
    removeMap(output);
    outputOf(perf("inject", "--jit", "-i", "perf.data", "-o", "lines.data"));
    // The main thread alone, since looking up lines in LLVM takes a minute.
    const samples = perf("script", "-i", "lines.data", "--tid", output.trim(), "-F", "ip,sym,srcline");
    assert.match(outputOf(samples), /spin\.js:3/);
  });
}

test("an ordinary run leaves no map for perf", { skip: "PERF_BUILDID_DIR" in process.env }, () => {
  const pid = outputOf(glowplug(...jit.slice(1), "spin.js", "10")).trim();
  assert.ok(!fs.existsSync(`/tmp/perf-${pid}.map`));
});
