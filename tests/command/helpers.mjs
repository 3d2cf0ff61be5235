// For tests of the glowplug command, which ctest names in the environment.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

export const command = path.resolve(process.env.GLOWPLUG ?? "build/release/bin/glowplug");
export const sharedFolder = path.resolve(process.env.GLOWPLUG_SHARED ?? "../shared");
export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "glowplug-test-"));
process.env.XDG_CACHE_HOME = path.join(scratch, "cache");
process.on("exit", () => fs.rmSync(scratch, { recursive: true }));

/**
 * Runs a program in the scratch folder.
 * @param {string} program
 * @param {string[]} words
 */
export function execute(program, ...words) {
  const { status, stdout, stderr } = spawnSync(program, words, {
    cwd: scratch,
    encoding: "utf8",
    maxBuffer: 1 << 28,
    timeout: 300_000,
  });
  return { status, stdout, stderr };
}

/** @param {string[]} words */
export const glowplug = (...words) => execute(command, ...words);

/** @param {ReturnType<typeof execute>} outcome */
export function outputOf({ status, stdout, stderr }) {
  assert.equal(status, 0, stderr);
  return stdout;
}

/**
 * Writes a file in the scratch folder, and returns its name.
 * @param {string} name
 * @param {string} text
 */
export function write(name, text) {
  fs.writeFileSync(path.join(scratch, name), text);
  return name;
}

/** @param {string} name */
export const read = (name) => fs.readFileSync(path.join(scratch, name), "utf8");

/** @param {string} name */
export const readBytes = (name) => fs.readFileSync(path.join(scratch, name));

/**
 * Compiles to `output`, and returns what the command said.
 * @param {string} output
 * @param {string[]} words
 */
export function compile(output, ...words) {
  const outcome = glowplug("compile", "-o", output, ...words);
  outputOf(outcome);
  return outcome.stderr;
}

/**
 * Runs an executable with --stats, which it answers on standard error.
 * @param {string} program
 * @param {string[]} words
 */
export const executeWithStats = (program, ...words) =>
  execute("env", "GLOWPLUG_OPTIONS=--stats", program, ...words);

/**
 * Starts a program, sends it a signal once it has printed "ready", and waits for its end.
 * @param {NodeJS.Signals} signal
 * @param {string} program
 * @param {string[]} words
 */
export async function interrupt(signal, program, ...words) {
  const child = spawn(program, words, { cwd: scratch, timeout: 300_000, killSignal: "SIGKILL" });
  for (const stream of [child.stdout, child.stderr])
    stream.on("data", (text) => String(text).includes("ready") && child.kill(signal));
  const [status, endedBy] = await once(child, "close");
  return endedBy ?? status;
}

/**
 * @param {number} count
 * @param {(index: number) => string} make
 */
export const repeat = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join("\n");
