// An assertion that holds loads nothing that only a failure needs.
"use strict";

const errors = () => require("internal/errors");
/** @type {(value: unknown, options?: object) => string} */
const inspect = (value, options) => require("internal/inspect").inspect(value, options);
/** @type {(left: unknown, right: unknown, isStrict: boolean) => boolean} */
const isDeepEqual = (left, right, isStrict) =>
  require("internal/equality").isDeepEqual(left, right, isStrict);

/**
 * `generated` is the message to use if the caller gave none, where the operator does not imply one.
 * @type {(caller: Function, actual: unknown, expected: unknown, operator: string, message: unknown, generated?: string) => never}
 */
function report(caller, actual, expected, operator, message, generated) {
  if (message instanceof Error) throw message;
  const { AssertionError } = require("internal/assertion_error");
  const error = new AssertionError({
    actual,
    expected,
    operator,
    message: message ?? generated,
    stackStartFn: caller,
  });
  throw Object.assign(error, { generatedMessage: message == null });
}

/**
 * Quotes the call of `caller` from its file, if it is on one line.
 * @type {(caller: Function) => string | undefined}
 */
function describeFalsy(caller) {
  const trace = { stack: "" };
  Error.captureStackTrace(trace, caller);
  const place = /^ +at (?:.*? \()?(.+):(\d+):(\d+)\)?$/m.exec(trace.stack);
  if (!place) return;
  try {
    const line = require("fs")
      .readFileSync(place[1].startsWith("file:") ? new URL(place[1]) : place[1], "utf8")
      .split("\n")[+place[2] - 1];
    const start = +place[3] - 1 - (/[\w$.]*$/.exec(line.slice(0, +place[3] - 1))?.[0].length ?? 0);
    let depth = 0;
    for (const token of line.slice(start).matchAll(/(["'`])(?:\\.|.)*?\1|[()]/g)) {
      if (token[0] === "(") depth++;
      if (token[0] === ")" && !--depth)
        return `The expression evaluated to a falsy value:\n\n  ${line.slice(start, start + token.index + 1)}\n`;
    }
  } catch {
    // An executable runs without its source files.
  }
}

const createOk = () =>
  function ok(/** @type {unknown} */ value, /** @type {unknown} */ message) {
    if (value) return;
    const generated = arguments.length
      ? (message ?? describeFalsy(ok))
      : "No value argument passed to `assert.ok()`";
    report(ok, value, true, "==", message, /** @type {any} */ (generated));
  };

/** @type {any} */
const assert = createOk();

/** @type {Record<string, [(actual: unknown, expected: unknown) => boolean, string?, string?]>} */
const relations = {
  equal: [(actual, expected) => actual == expected || Object.is(actual, expected), "==", "!="],
  strictEqual: [Object.is],
  deepEqual: [(actual, expected) => isDeepEqual(actual, expected, false)],
  deepStrictEqual: [(actual, expected) => isDeepEqual(actual, expected, true)],
};

/** @type {(name: string, holds: (actual: unknown, expected: unknown) => boolean, wanted: boolean, operator?: string) => void} */
function defineComparison(name, holds, wanted, operator = name) {
  /** @type {(actual: unknown, expected: unknown, message?: unknown) => void} */
  function check(actual, expected, message) {
    if (arguments.length < 2)
      throw errors().coded(
        TypeError,
        "ERR_MISSING_ARGS",
        'The "actual" and "expected" arguments must be specified',
      );
    if (holds(actual, expected) !== wanted) report(check, actual, expected, operator, message);
  }
  assert[name] = Object.defineProperty(check, "name", { value: name });
}

for (const [name, [holds, operator, opposite]] of Object.entries(relations)) {
  defineComparison(name, holds, true, operator);
  defineComparison(`not${name[0].toUpperCase()}${name.slice(1)}`, holds, false, opposite);
}

/** @type {(caller: Function, text: unknown, pattern: RegExp, message: unknown, wanted: boolean) => void} */
function checkMatch(caller, text, pattern, message, wanted) {
  if (!(pattern instanceof RegExp)) throw errors().invalidType("regexp", "an instance of RegExp", pattern);
  if (typeof text === "string" && pattern.test(text) === wanted) return;
  const generated =
    typeof text === "string"
      ? `The input ${wanted ? "did not" : "was expected to not"} match the regular expression ${pattern}. Input:\n\n${inspect(text)}\n`
      : `The "string" argument must be of type string. Received type ${typeof text} (${inspect(text)})`;
  report(caller, text, pattern, caller.name, message, generated);
}

/**
 * Why something thrown is not what was expected, or "" if it is.
 * @type {(actual: any, expected: any) => string}
 */
function mismatch(actual, expected) {
  if (expected instanceof RegExp)
    return expected.test(String(actual))
      ? ""
      : `The input did not match the regular expression ${expected}. Input:\n\n${inspect(String(actual))}\n`;
  if (typeof expected !== "function") return propertyMismatch(actual, expected);
  if (expected.prototype && actual instanceof expected) return "";
  if (expected === Error || expected.prototype instanceof Error) {
    const start = `The error is expected to be an instance of "${expected.name}". Received`;
    if (!(actual instanceof Error)) return `${start} "${inspect(actual, { depth: -1 })}"`;
    return `${start} "${actual.constructor.name}"${actual.message ? `\n\nError message:\n\n${actual.message}` : ""}`;
  }
  const result = expected.call({}, actual);
  if (result === true) return "";
  const name = expected.name ? `"${expected.name}" ` : "";
  return `The ${name}validation function is expected to return "true". Received ${inspect(result)}${actual instanceof Error ? `\n\nCaught error:\n\n${actual}` : ""}`;
}

class Comparison {}

/** @type {(actual: any, expected: any) => string} */
function propertyMismatch(actual, expected) {
  const { describe } = require("internal/assertion_error");
  if (Object(actual) !== actual) return describe(actual, expected, "deepStrictEqual");
  const keys = [...Object.keys(expected), ...(expected instanceof Error ? ["name", "message"] : [])];
  if (!keys.length) throw errors().invalidValue("error", expected, "may not be an empty object");
  /** @type {any[]} */
  const [found, wanted] = [new Comparison(), new Comparison()];
  for (const key of keys) {
    if (key in actual) found[key] = actual[key];
    const isMatch =
      typeof actual[key] === "string" && expected[key] instanceof RegExp && expected[key].test(actual[key]);
    wanted[key] = isMatch ? actual[key] : expected[key];
  }
  return isDeepEqual(found, wanted, true) ? "" : describe(found, wanted, "deepStrictEqual");
}

/** @typedef {{error: any} | undefined} Outcome */

/** @type {(action: Function) => Outcome} */
function attempt(action) {
  if (typeof action !== "function") throw errors().invalidType("fn", "function", action);
  try {
    action();
  } catch (error) {
    return { error };
  }
}

/** @type {(action: any) => Promise<Outcome>} */
async function attemptAsync(action) {
  const promise = typeof action === "function" ? action() : action;
  if (typeof promise?.then === "function")
    return promise.then(
      () => undefined,
      (/** @type {unknown} */ error) => ({ error }),
    );
  if (typeof action !== "function")
    throw errors().invalidType("promiseFn", "of type function or an instance of Promise", action);
  const message = `Expected instance of Promise to be returned from the "promiseFn" function but got ${errors().describe(promise)}.`;
  throw errors().coded(TypeError, "ERR_INVALID_RETURN_VALUE", message);
}

/** @type {(caller: Function, noun: string, outcome: Outcome, expected: any, message: any) => void} */
function expectError(caller, noun, outcome, expected, message) {
  if (typeof expected === "string") [expected, message] = [undefined, expected];
  if (expected != null && Object(expected) !== expected)
    throw errors().invalidType(
      "error",
      "of type function or an instance of Error, RegExp, or Object",
      expected,
    );
  if (!outcome) {
    const details = `${expected?.name ? ` (${expected.name})` : ""}${message ? `: ${message}` : "."}`;
    report(caller, undefined, expected, caller.name, `Missing expected ${noun}${details}`);
  }
  const reason = expected && mismatch(outcome.error, expected);
  if (reason) report(caller, outcome.error, expected, caller.name, message, reason);
}

/** @type {(caller: Function, noun: string, outcome: Outcome, expected: any, message: any) => void} */
function expectNoError(caller, noun, outcome, expected, message) {
  if (!outcome) return;
  if (typeof expected === "string") [expected, message] = [undefined, expected];
  if (expected && mismatch(outcome.error, expected)) throw outcome.error;
  const text = `Got unwanted ${noun}${message ? `: ${message}` : "."}\nActual message: "${outcome.error?.message}"`;
  report(caller, outcome.error, expected, caller.name, text);
}

/** @type {Record<string, (first: any, second: any, third: any) => unknown>} */
const others = {
  fail: (message) => report(assert.fail, undefined, undefined, "fail", message, "Failed"),
  match: (text, pattern, message) => checkMatch(assert.match, text, pattern, message, true),
  doesNotMatch: (text, pattern, message) => checkMatch(assert.doesNotMatch, text, pattern, message, false),
  throws: (action, expected, message) =>
    expectError(assert.throws, "exception", attempt(action), expected, message),
  doesNotThrow: (action, expected, message) =>
    expectNoError(assert.doesNotThrow, "exception", attempt(action), expected, message),
  rejects: async (action, expected, message) =>
    expectError(assert.rejects, "rejection", await attemptAsync(action), expected, message),
  doesNotReject: async (action, expected, message) =>
    expectNoError(assert.doesNotReject, "rejection", await attemptAsync(action), expected, message),
  ifError(error) {
    if (error == null) return;
    const shown =
      typeof error.message === "string" ? error.message || error.constructor.name : inspect(error);
    report(assert.ifError, error, null, "ifError", `ifError got unwanted exception: ${shown}`);
  },
};

const strict = createOk();
Object.assign(assert, others, { ok: assert, strict });
Object.assign(strict, assert, {
  equal: assert.strictEqual,
  notEqual: assert.notStrictEqual,
  deepEqual: assert.deepStrictEqual,
  notDeepEqual: assert.notDeepStrictEqual,
});
for (const each of [assert, strict])
  Object.defineProperty(each, "AssertionError", {
    get: () => require("internal/assertion_error").AssertionError,
    enumerable: true,
  });

module.exports = assert;
