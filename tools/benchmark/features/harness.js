// Runs inside the engine under test: the inputs that programs share, and the timing.
"use strict";

/**
 * A program prepares its input for a size, and gives the job to be timed.
 * @typedef {Record<string, (size: number) => () => unknown>} Programs
 */

/** @type {<Item>(size: number, make: (index: number) => Item) => Item[]} */
const list = (size, make) => Array.from({ length: size }, (_, index) => make(index));
/** @type {(index: number) => number} */
const scramble = (index) => Math.imul(index + 1, 0x9e3779b1) >>> 12;
/** @type {(size: number) => number[]} */
const numbers = (size) => list(size, scramble);
/** @type {(size: number) => string[]} */
const words = (size) => list(size, (index) => `w${scramble(index).toString(36)}`);
/** @type {(size: number) => string} */
const prose = (size) => words(size).join(" ");
/** @type {(size: number) => {id: number, name: string, score: number, tags: string[]}[]} */
const records = (size) =>
  words(size).map((name, id) => ({ id, name, score: scramble(id) / 8, tags: ["a", name] }));

/** @type {(size: number, term: (index: number) => number) => number} */
function sum(size, term) {
  let total = 0;
  for (let index = 0; index < size; index++) total += term(index);
  return total;
}

/** @type {(result: any) => number} */
const weigh = (result) => (typeof result === "number" ? result : (result.length ?? result.size ?? +result));

/**
 * The best of many batches, in milliseconds a job, which other work on the machine disturbs least.
 * @type {(job: () => unknown, milliseconds: number) => Promise<{time: number, result: number}>}
 */
async function measure(job, milliseconds) {
  let [best, result, count] = [Infinity, 0, 1];
  for (const end = performance.now() + milliseconds; best === Infinity || performance.now() < end;) {
    const start = performance.now();
    for (let round = 0; round < count; round++) {
      const outcome = job();
      result = weigh(outcome instanceof Promise ? await outcome : outcome);
    }
    const elapsed = performance.now() - start;
    best = Math.min(best, elapsed / count);
    if (elapsed < 1) count *= 2;
  }
  return { time: best, result };
}

/**
 * With no arguments, lists the programs. With SIZE MILLISECONDS [NAME], times one or all.
 * @type {(programs: Programs) => Promise<void>}
 */
async function main(programs) {
  const [size, milliseconds, only] = process.argv.slice(2);
  for (const name of only ? [only] : Object.keys(programs))
    console.log(size ? JSON.stringify(await measure(programs[name](+size), +milliseconds)) : name);
}

module.exports = { list, numbers, words, prose, records, sum, main };
