// A list of tests that are known to fail: groups of paths, each under a comment that gives its reason.
import fs from "node:fs";

/**
 * @param {string} file
 * @returns {Map<string, string>} each test's reason
 */
export function readKnownFailures(file) {
  const known = new Map();
  let reason = "";
  for (const line of fs.readFileSync(file, "utf8").split(/\r?\n/)) {
    if (line.startsWith("#")) reason = line.slice(1).trim();
    else if (line.trim()) known.set(line.trim(), reason);
  }
  return known;
}

/**
 * @param {string} file
 * @param {Map<string, string>} known
 */
export function writeKnownFailures(file, known) {
  /** @type {Map<string, string>} */
  const groups = new Map();
  for (const [name, reason] of [...known].sort())
    groups.set(reason, `${groups.get(reason) ?? `# ${reason}\n`}${name}\n`);
  fs.writeFileSync(file, [...groups.values()].join("\n"));
}
