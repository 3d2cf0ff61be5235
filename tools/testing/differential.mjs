// Runs seeded programs in every tier, and compares what they print with what the interpreter does.
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { mutateProfile, transplantProfile } from "./differential/profiles.mjs";
import { hotProgram, programText } from "./differential/program.mjs";
import { shrink } from "./differential/shrink.mjs";
import * as running from "./running.mjs";

/** @typedef {{setup: running.Setup, seed: number, subjects: number, file: string, profile: string}} Trial */

/**
 * @param {Trial} trial
 * @param {string[]} words
 */
const glowplug = ({ setup }, ...words) => running.run([setup.glowplug, ...words], setup);

const period = (/** @type {Trial} */ trial) => `${11 + (trial.seed % 50)}`;

/**
 * Records the phase before anything changes.
 * @param {Trial} trial
 */
async function train(trial) {
  await glowplug(trial, "record", "-o", trial.profile, trial.file, "train");
  return fs.readFileSync(trial.profile, "utf8");
}

/** @param {Trial} trial */
async function trainAnother(trial) {
  const source = fs.readFileSync(trial.file);
  fs.writeFileSync(trial.file, programText(hotProgram(trial.seed + 1, trial.subjects)));
  const profile = await train(trial);
  fs.writeFileSync(trial.file, source);
  return profile;
}

/**
 * Gives the outcomes of a plain run and of a stressed one; or of the compilation, if that fails.
 * @param {Trial} trial
 * @param {string} profile
 */
async function runCompiled(trial, profile) {
  const executable = `${trial.file}.out`;
  const stressesGuards = trial.seed % 4 === 0;
  const flags = ["-j", "1", "--profile", trial.profile, ...(stressesGuards ? ["--stress-guards"] : [])];
  fs.writeFileSync(trial.profile, profile);
  const compilation = await glowplug(trial, "compile", ...flags, "-o", executable, trial.file);
  if (compilation.status !== 0) return [compilation];
  const stress = `GLOWPLUG_OPTIONS=${stressesGuards ? "--deopt-every" : "--gc-every"} ${period(trial)}`;
  return [
    await running.run([executable], trial.setup),
    await running.run(["env", stress, executable], trial.setup),
  ];
}

/**
 * @param {Trial} trial
 * @param {string[]} flags
 */
const runOptimized = async (trial, ...flags) => [
  await glowplug(trial, "run", "--always-opt", ...flags, trial.file),
];

/** @type {Record<string, (trial: Trial) => Promise<running.Outcome[]>>} */
const tiers = {
  node: async (trial) => [await running.run([process.execPath, trial.file], trial.setup)],
  "always-opt": (trial) => runOptimized(trial),
  deopt: (trial) => runOptimized(trial, "--deopt-every", period(trial)),
  gc: (trial) => runOptimized(trial, "--gc-every", period(trial)),
  compiled: async (trial) => runCompiled(trial, await train(trial)),
  mutated: async (trial) => runCompiled(trial, mutateProfile(await train(trial), trial.seed)),
  foreign: async (trial) =>
    runCompiled(trial, transplantProfile(await train(trial), await trainAnother(trial))),
};

// The programs resize buffers, which Debian 12's own Node, 18, cannot.
function defaultTiers() {
  if ("resize" in ArrayBuffer.prototype) return Object.keys(tiers);
  console.log("Skipping the node tier, which needs Node 20 or later.");
  return Object.keys(tiers).filter((tier) => tier !== "node");
}

const help = `Usage: tools/differential [OPTION...]

Generates programs that get hot and then change, and checks that each tier prints what the interpreter does.

Options:
  --seed N            the first program's (default: 1)
  --programs N        (default: 10)
  --seconds N         start no program after this long
  --subjects N        independent functions in each program (default: 10)
  -t, --tier TIER     ${Object.keys(tiers).join(", ")};
                      may be repeated (default: all)
  --keep FOLDER       shrink each failing program, and write it there with its profile
${running.commonHelp}

Example:
  tools/differential --seed 1000 --programs 50 --tier compiled --keep failures`;

/**
 * @param {Trial} trial
 * @param {string} tier
 * @param {string} source
 * @returns {Promise<{fault?: string, isValid: boolean}>} A program is valid if the interpreter finishes it.
 */
async function compare(trial, tier, source) {
  fs.writeFileSync(trial.file, source);
  const reference = await glowplug(trial, "run", "--no-opt", trial.file);
  if (reference.status !== 0)
    return { fault: `the interpreter: ${running.describe(reference)}`, isValid: false };
  const expected = (tier === "node" ? reference.stdout.replace(/«.*?»/g, "") : reference.stdout).split("\n");
  for (const outcome of await tiers[tier](trial)) {
    if (outcome.status !== 0) return { fault: running.describe(outcome), isValid: true };
    const actual = outcome.stdout.split("\n");
    const line = expected.findIndex((text, index) => text !== actual[index]);
    if (line >= 0)
      return { fault: `\n  interpreter: ${expected[line]}\n  ${tier}: ${actual[line]}`, isValid: true };
  }
  return { isValid: true };
}

/**
 * @param {Trial} trial
 * @param {string} tier
 * @param {string | undefined} keep
 * @returns {Promise<boolean>} whether it agreed
 */
async function check(trial, tier, keep) {
  const parts = hotProgram(trial.seed, trial.subjects);
  const attempt = () => compare(trial, tier, programText(parts));
  let { fault } = await attempt();
  if (!fault) return true;
  if (keep) {
    await shrink(parts, async () => {
      const result = await attempt();
      return result.isValid && Boolean(result.fault);
    });
    fault = (await attempt()).fault ?? fault;
    const name = path.join(keep, `${trial.seed}-${tier}`);
    fs.mkdirSync(name, { recursive: true });
    for (const file of [trial.file, trial.profile].filter(fs.existsSync))
      fs.copyFileSync(file, path.join(name, path.basename(file)));
  }
  console.log(`FAIL seed ${trial.seed} (${tier}): ${fault}`);
  return false;
}

await running.main(async () => {
  const { values } = parseArgs({
    options: {
      ...running.commonOptions,
      seed: { type: "string" },
      programs: { type: "string" },
      subjects: { type: "string" },
      seconds: { type: "string" },
      tier: { type: "string", short: "t", multiple: true },
      keep: { type: "string" },
    },
  });
  if (values.help) {
    console.log(help);
    return true;
  }
  const chosen = values.tier ?? defaultTiers();
  const unknown = chosen.find((tier) => !Object.hasOwn(tiers, tier));
  if (unknown) throw new running.UsageError(`there is no tier '${unknown}'`);
  const setup = running.makeSetup(values);
  const first = running.positiveNumber("--seed", values.seed ?? "1");
  const subjects = running.positiveNumber("--subjects", values.subjects ?? "10");
  const length = running.positiveNumber("--programs", values.programs ?? "10");
  const deadline = Date.now() + 1000 * running.positiveNumber("--seconds", values.seconds ?? "Infinity");
  let finished = 0;
  let failures = 0;
  await running.inParallel(
    Array.from({ length }, (_, index) => first + index),
    setup,
    async (seed) => {
      if (Date.now() > deadline) return;
      const folder = fs.mkdtempSync(path.join(setup.scratch, "seed-"));
      const trial = {
        setup,
        seed,
        subjects,
        file: path.join(folder, "program.js"),
        profile: path.join(folder, "program.profile.yaml"),
      };
      for (const tier of chosen) if (!(await check(trial, tier, values.keep))) failures++;
      fs.rmSync(folder, { recursive: true });
      finished++;
    },
  );
  console.log(`${finished} programs of ${subjects} subjects in ${chosen.length} tiers: ${failures} failures`);
  return failures === 0;
});
