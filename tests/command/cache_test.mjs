// The object cache saves work, and never changes the output.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { promisify } from "node:util";
import {
  command,
  compile,
  execute,
  glowplug,
  outputOf,
  readBytes,
  repeat,
  scratch,
  write,
} from "./helpers.mjs";

const cache = `${process.env.XDG_CACHE_HOME}/glowplug/objects`;
const entries = () => fs.readdirSync(cache).map((name) => `${cache}/${name}`);
const cachedShare = (/** @type {string} */ summary) =>
  Number(summary.match(/(\d+)% from the cache/)?.[1] ?? 0);

// Enough functions for many objects, each with a shape of its own.
const source = `let last;
const steps = [${repeat(400, (index) => `(n) => (last = { n, key${index}: ${1000 + index} }).key${index},`)}];
function total() { let sum = 0; for (const step of steps) sum += step(1); return sum; }
print(total());
`;
outputOf(glowplug("record", write("app.js", source)));
compile("uncached", "--no-cache", "-j", "1", "app.js");

const expectSameBytes = (/** @type {string} */ name) =>
  assert.ok(readBytes(name).equals(readBytes("uncached")));

test("--no-cache writes no cache", () => assert.ok(!fs.existsSync(cache)));

test("compiles that fill the cache at once, on two threads, give the bytes of one thread without it", async () => {
  await Promise.all(
    ["one", "other"].map(async (name) => {
      await promisify(execFile)(command, ["compile", "-j", "2", "-o", name, "app.js"], { cwd: scratch });
      expectSameBytes(name);
    }),
  );
  assert.ok(entries().length > 2);
});

test("the next compile comes wholly from the cache", () => {
  assert.equal(cachedShare(compile("app", "app.js")), 100);
  expectSameBytes("app");
});

test("damaged entries are made again", () => {
  const [empty, changed, swapped] = entries();
  fs.copyFileSync(changed, swapped);
  fs.truncateSync(empty);
  fs.writeFileSync(changed, fs.readFileSync(changed).fill(0xcc, 100, 104));
  assert.ok(cachedShare(compile("app", "app.js")) < 100);
  expectSameBytes("app");
  assert.equal(cachedShare(compile("app", "app.js")), 100);
});

test("an edit recompiles little, and the entries used longest ago make room", (context) => {
  context.after(() => write("app.js", source));
  const old = `${cache}/${"0".repeat(32)}`;
  fs.writeFileSync(old, "");
  fs.truncateSync(old, 256 << 20);
  fs.utimesSync(old, 1, 1);
  const before = entries().length - 1;
  write("app.js", `// Every function moves.\n${source.replace("key3: 1003", "key3: n - 5")}`);
  assert.ok(cachedShare(compile("app", "app.js")) > 0);
  assert.equal(outputOf(execute("./app")), outputOf(glowplug("run", "--no-opt", "app.js")));
  assert.ok(!fs.existsSync(old));
  const added = entries().length - before;
  assert.ok(added >= 0 && added < before / 2, `${added} objects beside ${before}`);
});

test("code for one CPU is not used for another", () => {
  const small = write("small.js", "print(1);");
  compile("small", small);
  assert.equal(cachedShare(compile("small", "--cpu", "x86-64-v3", small)), 0);
  assert.equal(cachedShare(compile("small", small)), 100);
});

test("a cache that cannot be made is done without", () => {
  outputOf(
    execute("env", `XDG_CACHE_HOME=${scratch}/app.js`, command, "compile", write("alone.js", "print(2);")),
  );
  assert.equal(outputOf(execute("./alone")), "2\n");
});
