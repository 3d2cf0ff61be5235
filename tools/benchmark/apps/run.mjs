// Times real libraries as whole processes, on Glowplug and on each peer that is installed.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import * as running from "../../testing/running.mjs";
import { engines, findProgram, measure, peers } from "./engines.mjs";
import { appNames, prepareApp, prepareFolder } from "./prepare.mjs";
import { drawChart, formatResults } from "./results.mjs";

/** @typedef {import("./engines.mjs").Prepared} Prepared */
/** @typedef {import("./engines.mjs").Sample} Sample */
/** @typedef {import("./prepare.mjs").App} App */
/** @typedef {import("./results.mjs").Results} Results */
/** @typedef {import("./engines.mjs").Bench & {programs: Map<string, string>, runs: number, rounds: number}} Bench */

const names = ["hello", ...appNames];
const HELLO_RUNS_FACTOR = 20;
// Interpreters do not warm up, and would take most of the time.
const warmColumns = ["compiled", "jit", "bun", "node", "jsc"];

const help = `Usage: node tools/benchmark/apps/run.mjs [OPTION...] [PROGRAM...]

Prints tables of times and memory, and writes results.json and chart.svg.
Programs (default: all): ${names.join(", ")}

Options:
  -c, --column NAME   ${Object.keys(engines).join(", ")};
                      may be repeated (default: all that are on the PATH, or named in BUN, NODE, JSC or QJS)
  --runs N            processes for each figure, which is their median (default: 5)
  --rounds N          in each process for the warm table, or 0 to leave it out (default: 15)
  --folder FOLDER     for the libraries, executables and results (default: build/benchmark)
  --show FILE         measure nothing: print this results.json, and draw chart.svg beside it
  --glowplug FILE     the command under test (default: build/release/bin/glowplug)
  --timeout SECONDS   for each process (default: 900)`;

/** @param {number[]} values */
function median(values) {
  const sorted = [...values].sort((left, right) => left - right);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** @param {Sample} sample */
function lateRound({ lines }) {
  const times = lines[1].split(" ").map(Number);
  return median(times.slice(-Math.ceil(times.length / 3)));
}

/** @type {<Value>(app: App, column: string, work: () => Value) => Value | undefined} */
function attempt(app, column, work) {
  try {
    return work();
  } catch (error) {
    console.error(`${app.name}, ${column}: ${/** @type {Error} */ (error).message}`);
  }
}

/**
 * The columns take turns, so that a busy moment slows them all. One that fails is left with no samples.
 * @type {(bench: Bench, app: App, commands: [string, Prepared | undefined][], runs: number, ...more: string[]) => Map<string, Sample[]>}
 */
function sampleInTurn(bench, app, commands, runs, ...more) {
  const [expected] = measure(bench, { words: [process.execPath, app.script] }, ...app.timed).lines;
  const samples = new Map(commands.map(([column]) => [column, /** @type {Sample[]} */ ([])]));
  for (let run = 0; run < runs; run++) {
    for (const [column, command] of commands) {
      const earlier = samples.get(column) ?? [];
      if (!command || earlier.length < run) continue;
      const sample = attempt(app, column, () => {
        const taken = measure(bench, command, ...app.timed, ...more);
        if (taken.lines[0] !== expected) throw new Error(`printed '${taken.lines[0]}', not '${expected}'`);
        return taken;
      });
      samples.set(column, sample ? [...earlier, sample] : []);
    }
  }
  return samples;
}

/** @type {(samples: Map<string, Sample[]>, figure: (sample: Sample) => number) => import("./results.mjs").Row} */
const rowOf = (samples, figure) =>
  Object.fromEntries(
    [...samples].map(([column, list]) => [column, list.length ? median(list.map(figure)) : null]),
  );

/** @type {(bench: Bench, app: App, tables: Results["tables"]) => void} */
function measureApp(bench, app, tables) {
  const isHello = app.name === "hello";
  /** @type {[string, Prepared | undefined][]} */
  const commands = [...bench.programs]
    .filter(([column]) => !isHello || !["foreseen", "untrained"].includes(column))
    .map(([column, program]) => {
      const output = path.join(bench.folder, `${app.name}-${column}`);
      return [column, attempt(app, column, () => engines[column].prepare(bench, program, app, output))];
    });
  const cold = sampleInTurn(bench, app, commands, bench.runs * (isHello ? HELLO_RUNS_FACTOR : 1));
  const times = rowOf(cold, (sample) => sample.milliseconds);
  const memory = rowOf(cold, (sample) => sample.megabytes);
  const compiled = Object.fromEntries(commands).compiled;
  if (compiled?.compiling) {
    (tables.compiling ??= {})[app.name] = {
      seconds: compiled.compiling.milliseconds / 1000,
      "peak MB": compiled.compiling.megabytes,
      "executable MB": fs.statSync(compiled.words[0]).size / 1e6,
    };
  }
  if (isHello) {
    tables.hello = { milliseconds: times, "peak MB": memory };
    return;
  }
  (tables.cold ??= {})[app.name] = times;
  (tables.memory ??= {})[app.name] = memory;
  const warming = commands.filter(([column]) => warmColumns.includes(column));
  if (!bench.rounds || !warming.length) return;
  const warm = sampleInTurn(bench, app, warming, bench.runs, String(bench.rounds));
  (tables.warm ??= {})[app.name] = rowOf(warm, lateRound);
}

/** @type {(kind: string, chosen: string[], known: string[]) => void} */
function checkNames(kind, chosen, known) {
  const unknown = chosen.find((name) => !known.includes(name));
  if (unknown) throw new running.UsageError(`there is no ${kind} '${unknown}'`);
}

/** @type {(chosen: string[] | undefined, glowplug: string) => Map<string, string>} */
function findPrograms(chosen, glowplug) {
  checkNames("column", chosen ?? [], Object.keys(engines));
  const programs = new Map();
  for (const column of chosen ?? Object.keys(engines)) {
    const isPeer = peers.includes(column);
    const program = isPeer ? findProgram(column) : path.resolve(glowplug);
    if (program && fs.existsSync(program)) programs.set(column, program);
    else if (chosen || !isPeer) throw new running.UsageError(`cannot find ${program ?? column}`);
    else console.error(`${column} is not installed, and is left out`);
  }
  return programs;
}

/**
 * Prints the tables, draws the chart, and says whether every figure could be taken.
 * @type {(results: Results, folder: string) => boolean}
 */
function present(results, folder) {
  console.log(formatResults(results));
  if (results.tables.cold) fs.writeFileSync(path.join(folder, "chart.svg"), drawChart(results.tables.cold));
  return !Object.values(results.tables).flatMap(Object.values).flatMap(Object.values).includes(null);
}

await running.main(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      column: { type: "string", short: "c", multiple: true },
      runs: { type: "string", default: "5" },
      rounds: { type: "string", default: "15" },
      folder: { type: "string", default: path.join(running.projectRoot, "build/benchmark") },
      show: { type: "string" },
      glowplug: { type: "string", default: path.join(running.projectRoot, "build/release/bin/glowplug") },
      timeout: { type: "string", default: "900" },
      help: { type: "boolean", short: "h" },
    },
  });
  if (values.help) {
    console.log(help);
    return true;
  }
  if (values.show) {
    if (!fs.existsSync(values.show)) throw new running.UsageError(`${values.show} does not exist`);
    return present(JSON.parse(fs.readFileSync(values.show, "utf8")), path.dirname(values.show));
  }
  checkNames("program", positionals, names);
  /** @type {Bench} */
  const bench = {
    folder: path.resolve(values.folder),
    timeout: running.positiveNumber("--timeout", values.timeout),
    programs: findPrograms(values.column, values.glowplug),
    runs: running.positiveNumber("--runs", values.runs),
    rounds: values.rounds === "0" ? 0 : Math.ceil(running.positiveNumber("--rounds", values.rounds)),
  };
  prepareFolder(bench.folder);
  /** @type {Results} */
  const results = { machine: `${os.cpus()[0].model}, ${os.availableParallelism()} cores`, tables: {} };
  for (const name of positionals.length ? positionals : names) {
    console.error(`measuring ${name}`);
    measureApp(bench, prepareApp(bench.folder, name), results.tables);
    fs.writeFileSync(path.join(bench.folder, "results.json"), `${JSON.stringify(results, null, 2)}\n`);
  }
  return present(results, bench.folder);
});
