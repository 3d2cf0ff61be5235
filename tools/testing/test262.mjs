// Runs Ecma's conformance suite, and compares the results with tests/test262/known_failures.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { readKnownFailures, writeKnownFailures } from "./known-failures.mjs";
import * as running from "./running.mjs";
import { readCase, runCase } from "./test262-case.mjs";

const help = `Usage: tools/test262 [OPTION...] SUITE [FILTER...] [-- GLOWPLUG_OPTION...]

SUITE is a checkout of test262, or an archive of one. Runs the tests whose paths contain a FILTER.
Fails if a test fails that tests/test262/known_failures does not list, or one that it lists passes.

Options:
  --sample N          run N of the tests, chosen by the seed
  --seed TEXT         (default: 1)
  -v, --verbose       show every failure, the known ones too (default: the first 20 surprises)
  --update            bring known_failures up to date for the tests that ran
${running.commonHelp}

Example:
  tools/test262 ../test262 built-ins/Array/ --sample 200 -- --always-opt`;

const knownFailuresFile = path.join(running.projectRoot, "tests/test262/known_failures");
const foldersInScope = ["annexB", "built-ins", "language"];
const featuresOutOfScope = new Set([
  "Atomics",
  "IsHTMLDDA",
  "SharedArrayBuffer",
  "Temporal",
  "cross-realm",
  "tail-call-optimization",
]);
const maxShown = 20;

/**
 * @param {string} suite
 * @param {running.Setup} setup
 */
function findCheckout(suite, setup) {
  if (!fs.existsSync(suite)) throw new running.UsageError(`${suite} does not exist`);
  let root = path.resolve(suite);
  if (fs.statSync(suite).isFile()) {
    root = path.join(setup.scratch, "suite");
    fs.mkdirSync(root);
    execFileSync("tar", ["-xf", suite, "-C", root, "--strip-components=1"]);
  }
  if (!fs.existsSync(path.join(root, "harness/assert.js")))
    throw new running.UsageError(`${suite} is not test262: it has no harness/assert.js`);
  return root;
}

/**
 * @param {string} root
 * @param {string[]} filters
 */
function findTests(root, filters) {
  return foldersInScope
    .filter((folder) => fs.existsSync(path.join(root, "test", folder)))
    .flatMap((folder) =>
      running.listFiles(path.join(root, "test", folder)).map((name) => `${folder}/${name}`),
    )
    .filter((name) => name.endsWith(".js") && !name.includes("_FIXTURE"))
    .filter((name) => filters.length === 0 || filters.some((filter) => `test/${name}`.includes(filter)));
}

/**
 * @param {string[]} names
 * @param {number} count
 * @param {string} seed
 */
function sample(names, count, seed) {
  const ranked = names
    .map((name) => [createHash("sha1").update(`${seed} ${name}`).digest("hex"), name])
    .sort();
  return ranked
    .slice(0, count)
    .map(([, name]) => name)
    .sort();
}

/**
 * @param {Map<string, string | undefined>} results each test's fault
 * @param {Map<string, string>} known
 * @param {boolean} verbose
 * @returns {boolean} whether there was no surprise
 */
function report(results, known, verbose) {
  const sorted = [...results].sort();
  const failures = sorted.filter(([, fault]) => fault);
  const surprises = sorted.filter(([name, fault]) => Boolean(fault) !== known.has(name));
  const shown = verbose
    ? sorted.filter(([name, fault]) => fault || known.has(name))
    : surprises.slice(0, maxShown);
  for (const [name, fault] of shown)
    console.log(fault ? `${known.has(name) ? "known" : "FAIL"} ${name}: ${fault}` : `NOW PASSES ${name}`);
  if (shown.length < surprises.length)
    console.log(`and ${surprises.length - shown.length} more; see --verbose`);
  const passes = results.size - failures.length;
  const percent = ((100 * passes) / results.size).toFixed(2);
  console.log(
    `${passes} of ${results.size} passed (${percent}%); ${surprises.length} not as known_failures says`,
  );
  return surprises.length === 0;
}

await running.main(async () => {
  const words = process.argv.slice(2);
  const engineOptions = words.includes("--") ? words.splice(words.indexOf("--")).slice(1) : [];
  const { values, positionals } = parseArgs({
    args: words,
    allowPositionals: true,
    options: {
      ...running.commonOptions,
      sample: { type: "string" },
      seed: { type: "string" },
      verbose: { type: "boolean", short: "v" },
      update: { type: "boolean" },
    },
  });
  if (values.help) {
    console.log(help);
    return true;
  }
  const [suite, ...filters] = positionals;
  if (!suite) throw new running.UsageError("no SUITE given");
  const setup = running.makeSetup(values);
  const root = findCheckout(suite, setup);
  let names = findTests(root, filters);
  if (values.sample)
    names = sample(names, running.positiveNumber("--sample", values.sample), values.seed ?? "1");

  /** @type {Map<string, string | undefined>} */
  const results = new Map();
  await running.inParallel(names, setup, async (name) => {
    const test = readCase(root, name);
    if (!test.features.some((feature) => featuresOutOfScope.has(feature)))
      results.set(name, await runCase(test, engineOptions, setup));
  });
  if (results.size === 0) throw new running.UsageError("no test in scope matches");
  if (results.size < names.length) console.log(`skipped ${names.length - results.size} out of scope`);

  const known = readKnownFailures(knownFailuresFile);
  const isAsKnown = report(results, known, Boolean(values.verbose));
  if (!values.update) return isAsKnown;
  for (const [name, fault] of results) {
    if (!fault) known.delete(name);
    else if (!known.has(name)) known.set(name, `Not yet explained: ${fault.replaceAll(root, "")}`);
  }
  writeKnownFailures(knownFailuresFile, known);
  return true;
});
