// Runs one test262 test as INTERPRETING.md prescribes.
import fs from "node:fs";
import path from "node:path";
import * as running from "./running.mjs";

/**
 * @param {string} root the checkout
 * @param {string} name a path under its test folder
 */
export function readCase(root, name) {
  const file = path.join(root, "test", name);
  const source = fs.readFileSync(file, "utf8");
  const metadata = /\/\*---([^]*?)---\*\//.exec(source)?.[1] ?? "";
  const field = (/** @type {string} */ key) =>
    new RegExp(`^${key}:(.*(\\s*^[ -].*)*)`, "m").exec(metadata)?.[1];
  const list = (/** @type {string} */ key) => Array.from(field(key)?.match(/\w[\w./-]*/g) ?? []);
  return {
    root,
    name,
    file,
    source,
    flags: list("flags"),
    includes: list("includes"),
    features: list("features"),
    errorType: /type: *(\w+)/.exec(field("negative") ?? "")?.[1],
  };
}

/** @typedef {ReturnType<typeof readCase>} Case */

/** @param {Case} test */
function preludeOf({ root, flags, includes }) {
  if (flags.includes("raw")) return [];
  const harness = [
    "assert.js",
    "sta.js",
    ...(flags.includes("async") ? ["doneprintHandle.js"] : []),
    ...includes,
  ];
  return harness.map((name) => path.join(root, "harness", name));
}

/**
 * Links to the test's neighbours surround the copy, so that its imports still resolve.
 * @param {Case} test
 * @param {running.Setup} setup
 */
function writeStrictCopy(test, setup) {
  const original = path.dirname(test.file);
  const imports = /\bimport\s*[(.]/.test(test.source);
  const folder = path.join(setup.scratch, imports ? encodeURIComponent(path.dirname(test.name)) : "strict");
  if (fs.mkdirSync(folder, { recursive: true }) && imports) {
    for (const name of fs.readdirSync(original))
      fs.symlinkSync(path.join(original, name), path.join(folder, name));
  }
  const copy = path.join(folder, test.name.replaceAll("/", "-"));
  fs.writeFileSync(copy, `"use strict";\n${test.source}`);
  return copy;
}

/**
 * @param {Case} test
 * @param {running.Outcome} outcome
 */
function judge({ errorType, flags }, outcome) {
  if (outcome.death) return running.describe(outcome);
  if (errorType) {
    if (outcome.status === 1 && new RegExp(`^(Uncaught )?${errorType}\\b`, "m").test(outcome.stderr)) return;
    return `expected ${errorType}, got ${outcome.status ? running.describe(outcome) : "no error"}`;
  }
  if (outcome.status) return running.describe(outcome);
  if (!flags.includes("async")) return;
  const failure = /^Test262:AsyncTestFailure:(.*)/m.exec(outcome.stdout);
  if (failure) return `async: ${failure[1]}`;
  if (!/^Test262:AsyncTestComplete$/m.test(outcome.stdout)) return "the async test never finished";
}

/**
 * @param {Case} test
 * @param {string[]} options for `glowplug run`
 * @param {running.Setup} setup
 * @returns {Promise<string | undefined>} what is wrong
 */
export async function runCase(test, options, setup) {
  const has = (/** @type {string} */ flag) => test.flags.includes(flag);
  const prelude = preludeOf(test).flatMap((file) => ["-I", file]);
  const command = [
    setup.glowplug,
    "run",
    "--test262",
    ...options,
    has("module") ? "--module" : "--script",
    ...prelude,
  ];
  if (has("module") || !has("onlyStrict")) {
    const fault = judge(test, await running.run([...command, test.file], setup));
    if (fault || has("module") || has("raw") || has("noStrict")) return fault;
  }
  const copy = writeStrictCopy(test, setup);
  const fault = judge(test, await running.run([...command, copy], setup));
  fs.rmSync(copy);
  return fault && `(strict) ${fault}`;
}
