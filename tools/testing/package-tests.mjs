// Runs programs from npm, unmodified, and compares their output and exit status with Node's.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import * as running from "./running.mjs";

const tiers = ["interpreter", "default", "compiled"];

const help = `Usage: tools/package-tests [OPTION...] [FILTER...]

Installs the packages in tests/packages/package.json from npm, and runs the lines of
tests/packages/commands.txt whose program contains a FILTER, one at a time.

Options:
  -t, --tier TIER     ${tiers.join(", ")}; may be repeated (default: all)
  --folder FOLDER     where to install (default: build/packages)
${running.commonHelp}

Example:
  tools/package-tests --tier interpreter marked`;

const inputs = path.join(running.projectRoot, "tests/packages");

/**
 * @param {string} line
 * @param {string[]} command
 * @param {running.Setup} setup
 */
function runLine(line, command, setup) {
  fs.rmSync("out", { recursive: true, force: true });
  fs.mkdirSync("out");
  return running.run(["sh", "-c", line, "sh", ...command], setup);
}

/**
 * Trains on the line's first command, so that the others also reach code that training did not.
 * @param {string} program
 * @param {string} line
 * @param {string} executable
 * @param {running.Setup} setup
 */
async function compile(program, line, executable, setup) {
  const profile = `${executable}.profile.yaml`;
  await runLine(line.split(";")[0], [setup.glowplug, "record", "-o", profile, program], setup);
  const built = await running.run(
    [setup.glowplug, "compile", "--profile", profile, "-o", executable, program],
    setup,
  );
  return built.status === 0 ? undefined : `compile: ${running.describe(built)}`;
}

/**
 * Gives what went wrong, if anything did.
 * @param {{program: string, line: string, expected: running.Outcome}} test
 * @param {string} tier
 * @param {running.Setup} setup
 */
async function check({ program, line, expected }, tier, setup) {
  let command = [setup.glowplug, "run", ...(tier === "interpreter" ? ["--no-opt"] : []), program];
  if (tier === "compiled") {
    // Programs print their own name, so the executable keeps it.
    const executable = path.join(setup.scratch, path.basename(program));
    const fault = fs.existsSync(executable) ? undefined : await compile(program, line, executable, setup);
    if (fault) return fault;
    command = [executable];
  }
  const outcome = await runLine(line, command, setup);
  if (outcome.death || outcome.status !== expected.status)
    return `status ${outcome.status}: ${running.describe(outcome)}`;
  if (outcome.stdout === expected.stdout) return undefined;
  const [ours, theirs] = [outcome.stdout.split("\n"), expected.stdout.split("\n")];
  const index = ours.findIndex((text, at) => text !== theirs[at]);
  return `line ${index + 1} is ${JSON.stringify(ours[index]?.slice(0, 200))}; ${running.describe(outcome)}`;
}

await running.main(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      ...running.commonOptions,
      tier: { type: "string", short: "t", multiple: true },
      folder: { type: "string" },
    },
  });
  if (values.help) {
    console.log(help);
    return true;
  }
  const unknown = values.tier?.find((tier) => !tiers.includes(tier));
  if (unknown) throw new running.UsageError(`there is no tier '${unknown}'`);
  const setup = running.makeSetup({ timeout: "600", ...values });
  const folder = path.resolve(values.folder ?? path.join(running.projectRoot, "build/packages"));
  fs.cpSync(inputs, folder, { recursive: true });
  process.chdir(folder);
  execFileSync("npm", ["install", "--no-audit", "--no-fund", "--ignore-scripts", "--loglevel=error"], {
    stdio: "inherit",
  });

  let failures = 0;
  for (const [, name, line] of fs.readFileSync("commands.txt", "utf8").matchAll(/^([^#\s]+) +(.+)$/gm)) {
    if (positionals.length && !positionals.some((filter) => name.includes(filter))) continue;
    const program = name.startsWith("./") ? name : `node_modules/${name}`;
    const expected = await runLine(line, [process.execPath, program], setup);
    for (const tier of values.tier ?? tiers) {
      const fault = expected.stdout
        ? await check({ program, line, expected }, tier, setup)
        : `Node printed nothing: ${running.describe(expected)}`;
      console.log(fault ? `FAIL ${name} (${tier}): ${fault}` : `ok   ${name} (${tier})`);
      if (fault) failures++;
    }
  }
  return failures === 0;
});
