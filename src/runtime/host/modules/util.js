// The larger parts are in files of their own, each loaded when it is first read.
"use strict";

const { format } = require("internal/format");
const { defineLazily, defineMissing } = require("internal/lazy");

const errors = () => require("internal/errors");
const promisified = Symbol.for("nodejs.util.promisify.custom");

/** @type {(options: object | undefined, ...values: unknown[]) => string} */
const formatWithOptions = (options, ...values) => format(options, values);

/** @type {(wrapper: Function, original: Function) => any} */
function disguise(wrapper, original) {
  Object.setPrototypeOf(wrapper, Object.getPrototypeOf(original));
  return Object.defineProperties(wrapper, Object.getOwnPropertyDescriptors(original));
}

/** @type {(original: any) => Function} */
function promisify(original) {
  errors().checkType("original", "function", original);
  /** @this {unknown} @param {unknown[]} values */
  function wrapper(...values) {
    return new Promise((resolve, reject) => {
      original.call(this, ...values, (/** @type {unknown} */ error, /** @type {unknown} */ value) =>
        error ? reject(error) : resolve(value),
      );
    });
  }
  const result = original[promisified] || disguise(wrapper, original);
  errors().checkType("util.promisify.custom", "function", result);
  return Object.defineProperty(result, promisified, { value: result, configurable: true });
}

/** @type {(original: Function) => Function} */
function callbackify(original) {
  errors().checkType("original", "function", original);
  /** @this {unknown} @param {any[]} values */
  function wrapper(...values) {
    errors().checkType("last argument", "function", values.at(-1));
    const callback = values.pop().bind(this);
    const falsy = () =>
      errors().coded(Error, "ERR_FALSY_VALUE_REJECTION", "Promise was rejected with falsy value");
    original.apply(this, values).then(
      (/** @type {unknown} */ value) => process.nextTick(callback, null, value),
      (/** @type {unknown} */ reason) =>
        process.nextTick(callback, reason || Object.assign(falsy(), { reason })),
    );
  }
  return Object.defineProperties(disguise(wrapper, original), {
    length: { value: original.length + 1 },
    name: { value: `${original.name}Callbackified` },
  });
}

/** @type {(child: Function, parent: Function) => void} */
function inherits(child, parent) {
  if (child == null) throw errors().invalidType("ctor", "function", child);
  if (parent == null) throw errors().invalidType("superCtor", "function", parent);
  if (parent.prototype === undefined) throw errors().invalidType("superCtor.prototype", "object", undefined);
  Object.defineProperty(child, "super_", { value: parent, writable: true, configurable: true });
  Object.setPrototypeOf(child.prototype, parent.prototype);
}

/** @type {Set<unknown>} */
const warned = new Set();

/** @type {(original: Function, message: string, code?: string) => Function} */
function deprecate(original, message, code) {
  /** @this {unknown} @param {unknown[]} values */
  function deprecated(...values) {
    if (!warned.has(code ?? deprecated) && !Reflect.get(process, "noDeprecation")) {
      warned.add(code ?? deprecated);
      process.emitWarning(message, "DeprecationWarning", code);
    }
    return new.target ? Reflect.construct(original, values, new.target) : original.apply(this, values);
  }
  if (original.prototype) deprecated.prototype = original.prototype;
  return Object.setPrototypeOf(deprecated, original);
}

/** @type {(section: string) => Function} */
function debuglog(section) {
  const patterns = (process.env.NODE_DEBUG ?? "")
    .replace(/[^\w*,]/g, "\\$&")
    .replaceAll("*", ".*")
    .replaceAll(",", "|");
  const enabled = new RegExp(`^(${patterns})$`, "i").test(section);
  /** @type {(...values: unknown[]) => void} */
  const log = (...values) => {
    if (enabled)
      process.stderr.write(`${section.toUpperCase()} ${process.pid}: ${formatWithOptions({}, ...values)}\n`);
  };
  return Object.assign(log, { enabled });
}

/** @type {(styles: string | string[], text: string, options?: {validateStream?: boolean, stream?: any}) => string} */
function styleText(styles, text, { validateStream = true, stream = process.stdout } = {}) {
  errors().checkType("text", "string", text);
  const colors = require("internal/colors");
  const styled = [styles].flat().reduceRight((inner, name) => {
    if (!colors[name])
      throw errors().invalidValue("format", name, `must be one of: '${Object.keys(colors).join("', '")}'`);
    return `\x1b[${colors[name][0]}m${inner}\x1b[${colors[name][1]}m`;
  }, text);
  const { FORCE_COLOR } = process.env;
  return !validateStream || (FORCE_COLOR ? FORCE_COLOR !== "0" : stream.isTTY && stream.getColorDepth() > 2)
    ? styled
    : text;
}

/** @type {Record<string, any>} */
const util = {
  _extend: Object.assign,
  callbackify,
  debug: debuglog,
  debuglog,
  deprecate,
  format: (/** @type {unknown[]} */ ...values) => format(undefined, values),
  formatWithOptions,
  inherits,
  isArray: Array.isArray,
  isBuffer: (/** @type {unknown} */ value) => Buffer.isBuffer(value),
  /** @type {(left: unknown, right: unknown) => boolean} */
  isDeepStrictEqual: (left, right) => require("internal/equality").isDeepEqual(left, right, true),
  isDate: (/** @type {unknown} */ value) => util.types.isDate(value),
  isError: (/** @type {unknown} */ value) => value instanceof Error,
  isNull: (/** @type {unknown} */ value) => value === null,
  isNullOrUndefined: (/** @type {unknown} */ value) => value == null,
  isObject: (/** @type {unknown} */ value) => typeof value === "object" && value !== null,
  isPrimitive: (/** @type {unknown} */ value) => Object(value) !== value,
  isRegExp: (/** @type {unknown} */ value) => util.types.isRegExp(value),
  parseArgs: (/** @type {object} */ config) => require("internal/parse_arguments").parseArgs(config),
  promisify: Object.assign(promisify, { custom: promisified }),
  stripVTControlCharacters(/** @type {string} */ text) {
    errors().checkType("str", "string", text);
    return require("internal/layout").stripControls(text);
  },
  styleText,
  toUSVString: (/** @type {any} */ text) => Reflect.get(String.prototype, "toWellFormed").call(`${text}`),
};

for (const name of ["Boolean", "Function", "Number", "String", "Symbol", "Undefined"])
  util[`is${name}`] = (/** @type {unknown} */ value) => typeof value === name.toLowerCase();

defineMissing(util, "util", "aborted getSystemErrorMap getSystemErrorName MIMEParams MIMEType parseEnv");

module.exports = defineLazily(util, {
  inspect: () => require("internal/inspect").inspect,
  types: () => require("util/types"),
  TextDecoder: () => require("internal/text_encoding").TextDecoder,
  TextEncoder: () => require("internal/text_encoding").TextEncoder,
});
