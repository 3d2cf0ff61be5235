// How each column's command is made. Whatever an engine does beforehand, it does with the training input.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { shellHost } from "./prepare.mjs";

/** @typedef {import("./prepare.mjs").App} App */
/** @typedef {{words: string[], environment?: Record<string, string>}} Command */
/** @typedef {{lines: string[], milliseconds: number, megabytes: number}} Sample */
/** @typedef {Command & {compiling?: Sample}} Prepared */
/** @typedef {{folder: string, timeout: number}} Bench */

// Node's settings can double its start-up time, and the others' would change what is measured.
const plainEnvironment = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(NODE_|BUN_|JSC_|GLOWPLUG_OPTIONS)/.test(name)),
);

/** @type {(bench: Bench, command: Command, ...more: string[]) => Sample} */
export function measure({ folder, timeout }, { words, environment }, ...more) {
  const { status, stdout, stderr, error } = spawnSync(
    "timeout",
    [String(timeout), path.join(folder, "measure"), ...words, ...more],
    { cwd: folder, encoding: "utf8", env: { ...plainEnvironment, ...environment } },
  );
  if (status !== 0)
    throw error ?? new Error(status === 124 ? "timed out" : `failed: ${stderr.slice(0, 300)}`);
  const lines = stdout.trim().split("\n");
  const [milliseconds, megabytes] = String(lines.pop()).split(" ").map(Number);
  return { lines, milliseconds, megabytes };
}

/** @typedef {(bench: Bench, program: string, app: App, output: string) => Prepared} Preparation */

/** @type {(input?: "training" | "timed") => Preparation} */
const compiledOn = (input) => (bench, glowplug, app, output) => {
  const profile = `${output}.yaml`;
  if (input) measure(bench, { words: [glowplug, "record", "-o", profile, app.script, ...app[input]] });
  const options = ["--no-cache", ...(input ? ["--profile", profile] : ["--no-profile"])];
  const compiling = measure(bench, { words: [glowplug, "compile", ...options, "-o", output, app.script] });
  return { words: [output], compiling };
};

/** @type {(...options: string[]) => Preparation} */
const running =
  (...options) =>
  (_, program, { script }) => ({ words: [program, ...options, script] });

/** @type {Record<string, {program: string, prepare: Preparation}>} */
export const engines = {
  compiled: { program: "glowplug", prepare: compiledOn("training") },
  foreseen: { program: "glowplug", prepare: compiledOn("timed") },
  untrained: { program: "glowplug", prepare: compiledOn() },
  jit: { program: "glowplug", prepare: running("run") },
  interpreter: { program: "glowplug", prepare: running("run", "--no-opt") },
  bun: {
    program: "bun",
    prepare(bench, bun, { script }, output) {
      measure(bench, { words: [bun, "build", "--compile", "--bytecode", "--outfile", output, script] });
      return { words: [output] };
    },
  },
  node: {
    program: "node",
    prepare(bench, node, { script, training }, output) {
      const command = { words: [node, script], environment: { NODE_COMPILE_CACHE: output } };
      fs.rmSync(output, { recursive: true, force: true });
      measure(bench, command, ...training);
      return command;
    },
  },
  jsc: { program: "jsc", prepare: (_, jsc, { script }) => ({ words: [jsc, shellHost, script, "--"] }) },
  qjs: { program: "qjs", prepare: running("--std", "-I", shellHost) },
};

export const peers = Object.keys(engines).filter((name) => engines[name].program !== "glowplug");

/**
 * Where a peer is: in the variable of its name, such as BUN, or else on the PATH.
 * @param {string} name
 */
export function findProgram(name) {
  const named = process.env[name.toUpperCase()];
  if (named) return path.resolve(named);
  const folders = (process.env.PATH ?? "").split(":");
  return folders.map((folder) => path.resolve(folder, name)).find((file) => fs.existsSync(file));
}
