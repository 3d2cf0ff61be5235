// Times each program under programs/ against Node, and lists them from the slowest.
import fs from "node:fs";
import path from "node:path";
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import * as running from "../../testing/running.mjs";

const folder = fileURLToPath(new URL("programs", import.meta.url));
/** @type {Record<string, number>} */
const sizes = { small: 100, large: 100000 };
const tiers = ["interpreter", "jit", "compiled"];

const help = `Usage: node tools/benchmark/features/run.mjs [OPTION...] [FILTER...]

Times the programs whose names, such as arrays/map, contain a FILTER. Each figure is Glowplug's speed over
Node's: above 1 is faster. Rows are sorted by the last tier. A result that differs from Node's is a failure.

Options:
  -t, --tier TIER     ${tiers.join(", ")}; may be repeated (default: all)
  -s, --size SIZE     small (${sizes.small} items) or large (${sizes.large}); may be repeated (default: both)
  --milliseconds N    for each measurement (default: 200)
  --glowplug FILE     the command under test (default: the newest build/*/bin/glowplug)
  --timeout SECONDS   for each process (default: 60)`;

/** @type {(command: string[], seconds: number) => string[] | undefined} */
function outputOf([program, ...words], seconds) {
  const { status, stdout } = spawnSync(program, words, {
    encoding: "utf8",
    stdio: ["ignore", "pipe", "ignore"],
    timeout: seconds * 1000,
  });
  return status === 0 ? stdout.trim().split("\n") : undefined;
}

/**
 * One executable serves a file's programs, trained on them all at a size that is not timed.
 * @type {(tier: string, file: string, setup: running.Setup) => string[]}
 */
function commandFor(tier, file, { glowplug, scratch, timeout }) {
  if (tier !== "compiled") return [glowplug, "run", ...(tier === "jit" ? [] : ["--no-opt"]), file];
  const executable = path.join(scratch, path.basename(file, ".js"));
  const profile = `${executable}.yaml`;
  if (
    !outputOf([glowplug, "record", "-o", profile, file, "300", "5"], timeout) ||
    !outputOf([glowplug, "compile", "--profile", profile, "-o", executable, file], timeout * 10)
  )
    console.error(`${file} did not compile`);
  return [executable];
}

/** @typedef {{label: string, nodeTime: number, speeds: number[]}} Row A speed is NaN for a failure. */

/** @type {(label: string, commands: string[][], words: string[], seconds: number) => Row} */
function compare(label, commands, words, seconds) {
  const [node, ...others] = commands.map((command) =>
    JSON.parse(outputOf([...command, ...words], seconds)?.at(-1) ?? "{}"),
  );
  return {
    label,
    nodeTime: node.time,
    speeds: others.map(({ time, result }) => (result === node.result ? node.time / time : NaN)),
  };
}

/** @type {(rows: Row[], chosen: string[]) => void} */
function printTable(rows, chosen) {
  /** @type {(label: string, cells: string[]) => void} */
  const line = (label, cells) =>
    console.log(label.padEnd(36) + cells.map((cell) => cell.padStart(13)).join(""));
  /** @type {(speed: number) => string} */
  const show = (speed) => (speed ? speed.toFixed(2) : "FAILED");
  /** @type {(speeds: number[]) => number} */
  const mean = (speeds) =>
    Math.exp(speeds.reduce((total, speed) => total + Math.log(speed), 0) / speeds.length);
  line("program", ["Node, µs", ...chosen]);
  rows.sort((left, right) => (left.speeds.at(-1) || 0) - (right.speeds.at(-1) || 0));
  for (const row of rows) line(row.label, [(row.nodeTime * 1000).toFixed(2), ...row.speeds.map(show)]);
  line("geometric mean", [
    "",
    ...chosen.map((_, i) => show(mean(rows.map((row) => row.speeds[i]).filter(Boolean)))),
  ]);
}

await running.main(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      tier: { type: "string", short: "t", multiple: true, default: tiers },
      size: { type: "string", short: "s", multiple: true, default: Object.keys(sizes) },
      milliseconds: { type: "string", default: "200" },
      glowplug: running.commonOptions.glowplug,
      timeout: running.commonOptions.timeout,
      help: running.commonOptions.help,
    },
  });
  if (values.help) return (console.log(help), true);
  const unknown =
    values.tier.find((tier) => !tiers.includes(tier)) ??
    values.size.find((size) => !Object.hasOwn(sizes, size));
  if (unknown) throw new running.UsageError(`there is no tier or size '${unknown}'`);
  const milliseconds = running.positiveNumber("--milliseconds", values.milliseconds);
  const setup = running.makeSetup(values);

  const rows = [];
  for (const entry of fs.readdirSync(folder)) {
    const file = path.join(folder, entry);
    const group = path.basename(entry, ".js");
    const all = outputOf([process.execPath, file], setup.timeout) ?? [];
    const names = all.filter(
      (name) => !positionals.length || positionals.some((filter) => `${group}/${name}`.includes(filter)),
    );
    if (!names.length) continue;
    console.error(`${group}: ${names.length} programs`);
    const commands = [[process.execPath, file], ...values.tier.map((tier) => commandFor(tier, file, setup))];
    for (const name of names)
      for (const size of values.size)
        rows.push(
          compare(
            `${group}/${name} ${size}`,
            commands,
            [`${sizes[size]}`, `${milliseconds}`, name],
            setup.timeout,
          ),
        );
  }
  if (!rows.length) throw new running.UsageError("no program has such a name");
  printTable(rows, values.tier);
  return rows.every((row) => row.speeds.every(Boolean));
});
