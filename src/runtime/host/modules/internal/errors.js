// Errors with Node's codes and wording.
"use strict";

/** @type {(value: unknown, options?: object) => string} */
const inspect = (value, options) => require("internal/inspect").inspect(value, options);

/** @type {(Type: new (message: string) => Error, code: string, message: string) => Error & {code: string}} */
function coded(Type, code, message) {
  const error = new Type(message);
  const { name } = error;
  // The stack's first line shows the code.
  error.name = `${name} [${code}]`;
  Error.captureStackTrace(error, coded);
  void error.stack;
  Reflect.deleteProperty(error, "name");
  return Object.assign(error, { code });
}

/** @type {(value: any) => string} */
function describe(value) {
  if (value == null) return String(value);
  if (typeof value === "function") return `function ${value.name}`;
  if (typeof value === "object")
    return value.constructor?.name
      ? `an instance of ${value.constructor.name}`
      : inspect(value, { depth: -1 });
  const shown = typeof value === "string" && value.length > 28 ? `${value.slice(0, 25)}...` : value;
  return `type ${typeof value} (${inspect(shown)})`;
}

/** @type {(name: string) => string} */
const role = (name) => (name.includes(".") ? "property" : "argument");

/**
 * `expected` is a type's name, or a phrase such as "an instance of Array".
 * @type {(name: string, expected: string, value: unknown) => Error}
 */
function invalidType(name, expected, value) {
  const subject = name.endsWith(" argument") ? name : `"${name}" ${role(name)}`;
  const phrase = expected.includes(" ") ? expected : `of type ${expected}`;
  return coded(
    TypeError,
    "ERR_INVALID_ARG_TYPE",
    `The ${subject} must be ${phrase}. Received ${describe(value)}`,
  );
}

/** @type {(name: string, value: unknown, reason?: string) => Error} */
const invalidValue = (name, value, reason = "is invalid") =>
  coded(
    TypeError,
    "ERR_INVALID_ARG_VALUE",
    `The ${role(name)} '${name}' ${reason}. Received ${inspect(value)}`,
  );

/** @type {(name: string, range: string, value: any) => Error} */
function outOfRange(name, range, value) {
  const isLarge = (typeof value === "bigint" || Number.isInteger(value)) && Math.abs(Number(value)) > 2 ** 32;
  const shown = inspect(value, { numericSeparator: isLarge });
  const message = `The value of "${name}" is out of range. It must be ${range}. Received ${shown}`;
  return coded(RangeError, "ERR_OUT_OF_RANGE", message);
}

/** @type {(name: string, type: string, value: unknown) => void} */
function checkType(name, type, value) {
  if (typeof value !== type || value === null) throw invalidType(name, type, value);
}

/** @type {(name: string, value: any, least: number, most: number, joiner?: string) => void} */
function checkInteger(name, value, least, most, joiner = "&&") {
  checkType(name, "number", value);
  if (!Number.isInteger(value)) throw outOfRange(name, "an integer", value);
  if (value < least || value > most) throw outOfRange(name, `>= ${least} ${joiner} <= ${most}`, value);
}

/** @type {(encoding: unknown) => Error} */
const unknownEncoding = (encoding) =>
  coded(TypeError, "ERR_UNKNOWN_ENCODING", `Unknown encoding: ${encoding}`);

/** @type {(name?: string) => Error} */
const outOfBounds = (name) =>
  coded(
    RangeError,
    "ERR_BUFFER_OUT_OF_BOUNDS",
    name ? `"${name}" is outside of buffer bounds` : "Attempt to access memory outside buffer bounds",
  );

/** @type {(offset: any, last: number) => Error} */
function outsideBuffer(offset = 0, last) {
  if (typeof offset !== "number") return invalidType("offset", "number", offset);
  if (Math.floor(offset) !== offset) return outOfRange("offset", "an integer", offset);
  return last < 0 ? outOfBounds() : outOfRange("offset", `>= 0 and <= ${last}`, offset);
}

/** @type {(value: number, least: number, most: number) => Error} */
const outsideInterval = (value, least, most) => outOfRange("value", `>= ${least} and <= ${most}`, value);

module.exports = {
  outOfBounds,
  outsideBuffer,
  outsideInterval,
  coded,
  describe,
  invalidType,
  invalidValue,
  outOfRange,
  checkType,
  checkInteger,
  unknownEncoding,
};
