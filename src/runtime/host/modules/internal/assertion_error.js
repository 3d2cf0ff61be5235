// AssertionError, and the messages that show how two values differ.
"use strict";

const { inspect } = require("internal/inspect");

/** @type {(value: unknown) => string} */
const show = (value) =>
  inspect(value, {
    compact: false,
    customInspect: false,
    depth: 1000,
    maxArrayLength: Infinity,
    sorted: true,
    getters: true,
  });

/**
 * Marks each line as in both, only in `actual` or only in `expected`. Common ends are skipped, and a middle too
 * big for the table of longest common subsequences is shown whole.
 * @type {(actual: string[], expected: string[]) => string[]}
 */
function markLines(actual, expected) {
  /** @type {(i: number, j: number) => boolean} */
  const same = (i, j) =>
    actual[i] === expected[j] || actual[i] === `${expected[j]},` || `${actual[i]},` === expected[j];
  let [start, rows, columns] = [0, actual.length, expected.length];
  while (start < rows && start < columns && same(start, start)) start++;
  while (start < rows && start < columns && same(rows - 1, columns - 1))
    [rows, columns] = [rows - 1, columns - 1];
  const width = columns - start + 1;
  const size = (rows - start + 1) * width;
  const table = new Uint16Array(size <= 1e6 ? size : 0);
  /** @type {(i: number, j: number) => number} */
  const at = (i, j) => (i - start) * width + j - start;
  for (let i = rows - 1; table.length && i >= start; i--)
    for (let j = columns - 1; j >= start; j--)
      table[at(i, j)] = same(i, j)
        ? table[at(i + 1, j + 1)] + 1
        : Math.max(table[at(i + 1, j)], table[at(i, j + 1)]);

  const lines = [];
  for (let i = 0, j = 0; i < actual.length || j < expected.length;) {
    const isMiddle = i >= start && (i < rows || j < columns);
    if (!isMiddle || (i < rows && j < columns && same(i, j))) lines.push(`  ${(j++, actual[i++])}`);
    else if (j === columns || (i < rows && !(table[at(i + 1, j)] < table[at(i, j + 1)])))
      lines.push(`+ ${actual[i++]}`);
    else lines.push(`- ${expected[j++]}`);
  }
  return lines;
}

/** @type {(actual: any, expected: any, operator: string) => string} */
function describeDifference(actual, expected, operator) {
  const [left, right] = [show(actual), show(expected)];
  const areObjects = [actual, expected].every((value) => Object(value) === value);
  const heading =
    operator === "deepStrictEqual"
      ? "Expected values to be strictly deep-equal:"
      : areObjects
        ? 'Expected "actual" to be reference-equal to "expected":'
        : "Expected values to be strictly equal:";
  if (left === right) {
    const lines = left.split("\n");
    return `Values have same structure but are not reference-equal:\n\n${(lines.length > 50 ? [...lines.slice(0, 46), "..."] : lines).join("\n")}\n`;
  }
  const isSimple = !left.includes("\n") && !right.includes("\n");
  const isShort = left.length + right.length <= 12;
  if (
    isSimple &&
    isShort &&
    Object(actual) !== actual &&
    Object(expected) !== expected &&
    (actual !== 0 || expected !== 0)
  )
    return `${heading}\n\n${left} !== ${right}\n`;

  let isSkipping = false;
  const lines = markLines(left.split("\n"), right.split("\n"));
  const text = `${lines.join("\n")}\n`.replace(/^(?: {2}.*\n){8,}/gm, (run) => {
    const common = run.split("\n");
    isSkipping = true;
    return [...common.slice(0, 2), "...", ...common.slice(-3)].join("\n");
  });
  let agreed = 0;
  while (isSimple && left[agreed] === right[agreed]) agreed++;
  const pointer = agreed > 2 && left.length + right.length < 80 ? `\n${" ".repeat(agreed + 2)}^` : "";
  return `${heading}\n+ actual - expected${isSkipping ? " ... Lines skipped" : ""}\n\n${text.slice(0, -1)}${pointer}`;
}

/** @type {(actual: any, expected: any, operator: string) => string} */
function describe(actual, expected, operator) {
  if (operator === "strictEqual" || operator === "deepStrictEqual")
    return describeDifference(actual, expected, operator);
  /** @type {(value: unknown, limit: number) => string} */
  const cut = (value, limit) => (
    (value = show(value)),
    `${value}`.length > limit ? `${`${value}`.slice(0, limit - 3)}...` : `${value}`
  );
  const left = cut(actual, 1024);
  if (operator === "notStrictEqual" || operator === "notDeepStrictEqual") {
    const relation =
      operator === "notDeepStrictEqual"
        ? "not to be strictly deep-equal to:"
        : Object(actual) === actual
          ? 'not to be reference-equal to "expected":'
          : "to be strictly unequal to:";
    return `Expected "actual" ${relation}${left.length > 5 ? "\n\n" : " "}${left}${left.includes("\n") ? "\n" : ""}`;
  }
  const right = cut(expected, 1024);
  if (operator === "deepEqual")
    return `Expected values to be loosely deep-equal:\n\n${left}\n\nshould loosely deep-equal\n\n${right}`;
  if (operator !== "notDeepEqual") return `${left} ${operator} ${right}`;
  return left === right
    ? `Expected "actual" not to be loosely deep-equal to:\n\n${left}`
    : `Expected values not to be loosely deep-equal:\n\n${left}\n\nshould not loosely deep-equal\n\n${right}`;
}

class AssertionError extends Error {
  /** @param {{message?: unknown, actual?: unknown, expected?: unknown, operator?: any, stackStartFn?: Function}} options */
  constructor(options) {
    require("internal/errors").checkType("options", "object", options);
    const { message, actual, expected, operator } = options;
    super(message == null ? describe(actual, expected, operator) : String(message));
    Object.defineProperty(this, "name", {
      value: "AssertionError [ERR_ASSERTION]",
      writable: true,
      configurable: true,
    });
    Object.assign(this, { generatedMessage: !message, code: "ERR_ASSERTION", actual, expected, operator });
    Error.captureStackTrace(this, options.stackStartFn ?? new.target);
    void this.stack;
    this.name = "AssertionError";
  }
  toString() {
    return `${this.name} [ERR_ASSERTION]: ${this.message}`;
  }
  /** @param {number} _depth @param {object} options */
  [Symbol.for("nodejs.util.inspect.custom")](_depth, options) {
    return inspect(this, { ...options, customInspect: false, depth: 0 });
  }
}

module.exports = { AssertionError, describe };
