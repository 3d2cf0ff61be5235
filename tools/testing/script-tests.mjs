// Runs tests/scripts in each tier, and compares what they print with their comments.
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import * as running from "./running.mjs";

/** @type {Record<string, string[]>} */
const tiers = {
  interpreter: ["--no-opt"],
  default: [],
  "always-opt": ["--always-opt"],
  deopt: ["--always-opt", "--deopt-every", "7"],
  gc: ["--gc-every", "23"],
  compiled: [],
};

const help = `Usage: tools/script-tests [OPTION...] [FILTER...]

Runs the scripts under tests/scripts whose paths contain a FILTER. Comments say what to expect:
  // expect: TEXT         the next line of output
  // expect error: TEXT   an uncaught error whose report contains TEXT
  // flags: OPTION...     options for glowplug, such as --script
  // tiers: TIER...       run in these tiers only
Files in a folder named fixtures, or whose names start with _, are for the tests to load.

Options:
  -t, --tier TIER     ${Object.keys(tiers).join(", ")}; may be repeated (default: all)
${running.commonHelp}

Example:
  tools/script-tests --tier interpreter arrays/`;

const folder = path.join(running.projectRoot, "tests/scripts");

/** @param {string} name */
function readTest(name) {
  const file = path.join(folder, name);
  const source = fs.readFileSync(file, "utf8");
  const comments = (/** @type {string} */ key) =>
    Array.from(source.matchAll(new RegExp(`// ${key}: ?(.*)`, "g")), (match) => match[1]);
  const words = (/** @type {string} */ key) => comments(key).flatMap((line) => line.match(/\S+/g) ?? []);
  const test = {
    name,
    file,
    lines: comments("expect"),
    errors: comments("expect error"),
    flags: words("flags"),
    tiers: words("tiers"),
  };
  checkTiers(test.tiers, name);
  return test;
}

/** @typedef {ReturnType<typeof readTest>} Test */

/**
 * @param {string[]} names
 * @param {string} where
 */
function checkTiers(names, where) {
  const unknown = names.find((name) => !Object.hasOwn(tiers, name));
  if (unknown) throw new running.UsageError(`${where}: there is no tier '${unknown}'`);
}

/**
 * @param {Test} test
 * @param {running.Outcome} outcome
 * @returns {string | undefined} what is wrong
 */
function judge(test, outcome) {
  if (test.lines.length + test.errors.length === 0) return "the test expects nothing";
  if (outcome.death || outcome.status !== (test.errors.length > 0 ? 1 : 0)) return running.describe(outcome);
  const printed = outcome.stdout ? outcome.stdout.replace(/\n$/, "").split("\n") : [];
  const show = (/** @type {string | undefined} */ line) => JSON.stringify(line) ?? "nothing";
  for (let index = 0; index < Math.max(printed.length, test.lines.length); index++) {
    // Editors strip spaces from the ends of comments.
    if (printed[index]?.trimEnd() !== test.lines[index]?.trimEnd())
      return `output line ${index + 1}: expected ${show(test.lines[index])}, got ${show(printed[index])}`;
  }
  const missing = test.errors.find((text) => !outcome.stderr.includes(text));
  return missing && `expected the error ${show(missing)}, got ${show(running.describe(outcome))}`;
}

/**
 * @param {Test} test
 * @param {string} tier
 * @param {running.Setup} setup
 */
async function check(test, tier, setup) {
  const { glowplug, scratch } = setup;
  if (tier !== "compiled")
    return judge(test, await running.run([glowplug, "run", ...tiers[tier], ...test.flags, test.file], setup));
  const executable = path.join(scratch, test.name.replaceAll("/", "-") + ".out");
  const command = [glowplug, "compile", "--train", "", "-o", executable, ...test.flags, test.file];
  const compilation = await running.run(command, setup);
  if (compilation.death || compilation.status) return `compile: ${running.describe(compilation)}`;
  const outcome = await running.run([executable], setup);
  fs.rmSync(executable);
  return judge(test, outcome);
}

await running.main(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { ...running.commonOptions, tier: { type: "string", short: "t", multiple: true } },
  });
  if (values.help) {
    console.log(help);
    return true;
  }
  const chosen = values.tier ?? Object.keys(tiers);
  checkTiers(chosen, "--tier");
  const setup = running.makeSetup(values);
  const tests = running
    .listFiles(folder)
    .filter((name) => /\.[cm]?js$/.test(name) && !/(^|\/)(fixtures\/|_)/.test(name))
    .filter(
      (name) => !positionals.length || positionals.some((part) => `tests/scripts/${name}`.includes(part)),
    )
    .map(readTest);
  if (tests.length === 0) throw new running.UsageError("no test matches");
  let failures = 0;
  for (const tier of chosen) {
    const applicable = tests.filter((test) => test.tiers.length === 0 || test.tiers.includes(tier));
    let passes = 0;
    await running.inParallel(applicable, setup, async (test) => {
      const fault = await check(test, tier, setup);
      if (fault) console.log(`FAIL ${test.name} (${tier}): ${fault}`);
      else passes++;
    });
    console.log(`${tier}: ${passes} of ${applicable.length} passed`);
    failures += applicable.length - passes;
  }
  return failures === 0;
});
