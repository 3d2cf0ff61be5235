// For tests of the glowplug command, which ctest names in the environment.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

export const command = path.resolve(process.env.GLOWPLUG ?? "build/release/bin/glowplug");
export const sharedFolder = path.resolve(process.env.GLOWPLUG_SHARED ?? "../shared");
export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "glowplug-test-"));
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
