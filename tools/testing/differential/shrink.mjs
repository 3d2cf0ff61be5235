// Cuts a program down, for as long as it still fails.

/** @typedef {import("./program.mjs").Part} Part */

/**
 * Removes halves, then quarters and so on, and then does the same inside what is left.
 * @param {Part[]} parts Changed in place.
 * @param {() => Promise<boolean>} stillFails
 */
export async function shrink(parts, stillFails) {
  for (let size = Math.ceil(parts.length / 2); size > 0; size = size > 1 ? Math.ceil(size / 2) : 0) {
    for (let end = parts.length; end > 0; end -= size) {
      const start = Math.max(end - size, 0);
      const removed = parts.splice(start, end - start);
      if (!(await stillFails())) parts.splice(start, 0, ...removed);
    }
  }
  for (const part of parts) if (typeof part !== "string") await shrink(part.body, stillFails);
}
