// What the test runners share: options, finding files, and running processes in parallel.
import { spawn } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const projectRoot = fileURLToPath(new URL("../..", import.meta.url));
const maxOutput = 1 << 22;

export const commonOptions = /** @type {const} */ ({
  glowplug: { type: "string" },
  jobs: { type: "string", short: "j" },
  timeout: { type: "string" },
  help: { type: "boolean", short: "h" },
});

export const commonHelp = `  --glowplug FILE     the command under test (default: the newest build/*/bin/glowplug)
  -j, --jobs N        processes at once (default: one for each core)
  --timeout SECONDS   for each process (default: 60)`;

export class UsageError extends Error {}

/**
 * @param {string} name
 * @param {string} text
 */
export function positiveNumber(name, text) {
  if (!(Number(text) > 0)) throw new UsageError(`${name} takes a number above 0, not '${text}'`);
  return Number(text);
}

function newestBuild() {
  const built = ["release", "debug", "sanitizers"]
    .map((preset) => path.join(projectRoot, "build", preset, "bin/glowplug"))
    .filter((file) => fs.existsSync(file));
  if (built.length === 0) throw new UsageError("build glowplug first, or name it with --glowplug");
  return built.sort((left, right) => fs.statSync(right).mtimeMs - fs.statSync(left).mtimeMs)[0];
}

/** @typedef {{glowplug: string, jobs: number, timeout: number, scratch: string}} Setup */

/**
 * The scratch folder is removed at exit.
 * @param {{glowplug?: string, jobs?: string, timeout?: string}} values
 * @returns {Setup}
 */
export function makeSetup(values) {
  const glowplug = path.resolve(values.glowplug ?? newestBuild());
  if (!fs.existsSync(glowplug)) throw new UsageError(`${glowplug} does not exist`);
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "glowplug-test-"));
  process.env.XDG_CACHE_HOME = path.join(scratch, "cache");
  process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));
  return {
    glowplug,
    jobs: values.jobs ? positiveNumber("--jobs", values.jobs) : os.availableParallelism(),
    timeout: positiveNumber("--timeout", values.timeout ?? "60"),
    scratch,
  };
}

/**
 * The files under `folder`, relative to it and sorted.
 * @param {string} folder
 * @returns {string[]}
 */
export function listFiles(folder) {
  return fs
    .readdirSync(folder, { withFileTypes: true })
    .flatMap((entry) =>
      entry.isDirectory()
        ? listFiles(path.join(folder, entry.name)).map((name) => `${entry.name}/${name}`)
        : [entry.name],
    )
    .sort();
}

/**
 * `death` says why the process did not exit by itself.
 * @typedef {{status: number | null, death?: string, stdout: string, stderr: string}} Outcome
 */

/** @type {Set<import("node:child_process").ChildProcess>} */
const children = new Set();
process.on("exit", () => children.forEach((child) => child.kill("SIGKILL")));

/**
 * @param {string[]} command
 * @param {Setup} setup
 * @returns {Promise<Outcome>}
 */
export function run([program, ...words], setup) {
  return new Promise((resolve, reject) => {
    const child = spawn(program, words, { stdio: ["ignore", "pipe", "pipe"] });
    children.add(child);
    /** @type {Outcome} */
    const outcome = { status: null, stdout: "", stderr: "" };
    const stop = (/** @type {string} */ reason) => {
      outcome.death = reason;
      child.kill("SIGKILL");
    };
    const timer = setTimeout(stop, setup.timeout * 1000, "timed out");
    for (const stream of /** @type {const} */ (["stdout", "stderr"])) {
      child[stream].setEncoding("utf8").on("data", (text) => {
        if (outcome[stream].length > maxOutput) stop("printed too much");
        else outcome[stream] += text;
      });
    }
    child.on("error", reject);
    child.on("close", (status, signal) => {
      clearTimeout(timer);
      children.delete(child);
      if (signal) outcome.death ??= `crashed with ${signal}`;
      else if (/^SUMMARY: \w+Sanitizer/m.test(outcome.stderr)) outcome.death = "stopped by a sanitizer";
      resolve({ ...outcome, status });
    });
  });
}

/**
 * One line on why a process failed.
 * @param {Outcome} outcome
 */
export function describe({ status, death, stderr }) {
  const lines = stderr.split("\n").filter((line) => line.trim());
  const telling = /^(Uncaught )?\w*Error\b|Assertion|^SUMMARY|^Bad bytecode/;
  const cause = (lines.find((line) => telling.test(line)) ?? lines[0])?.slice(0, 240);
  if (death) return cause ? `${death}: ${cause}` : death;
  return cause ?? `exit status ${status}`;
}

/**
 * @template Item
 * @param {Item[]} items
 * @param {Setup} setup
 * @param {(item: Item) => Promise<void>} work
 */
export async function inParallel(items, setup, work) {
  const queue = items.values();
  const worker = async () => {
    for (const item of queue) await work(item);
  };
  await Promise.all(Array.from({ length: Math.ceil(setup.jobs) }, worker));
}

/**
 * Exits with 0 if `body` gives true, 1 if false, and 2 for wrong usage.
 * @param {() => Promise<boolean>} body
 */
export async function main(body) {
  try {
    process.exitCode = (await body()) ? 0 : 1;
  } catch (error) {
    const { code, message } = /** @type {NodeJS.ErrnoException} */ (error);
    if (!(error instanceof UsageError) && !code?.startsWith("ERR_PARSE_ARGS")) throw error;
    console.error(`${message}\nSee --help.`);
    process.exitCode = 2;
  }
}
