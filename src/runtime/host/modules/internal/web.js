// DOMException and structuredClone.
"use strict";

const { kindOf, contentsOf } = require("binding:util");

/** @type {Record<string, number>} */
const codes = {
  InvalidCharacterError: 5,
  NotFoundError: 8,
  NotSupportedError: 9,
  InvalidStateError: 11,
  SyntaxError: 12,
  AbortError: 20,
  TimeoutError: 23,
  DataCloneError: 25,
};

class DOMException extends Error {
  /** @param {string | {name?: string, cause?: unknown}} [options] */
  constructor(message = "", options = "Error") {
    super(message, typeof options === "object" ? options : undefined);
    const name = `${typeof options === "object" ? (options?.name ?? "Error") : options}`;
    Object.defineProperty(this, "name", { value: name, configurable: true });
    Error.captureStackTrace(this, new.target);
  }
  get code() {
    return Object.hasOwn(codes, this.name) ? codes[this.name] : 0;
  }
  get [Symbol.toStringTag]() {
    return "DOMException";
  }
}

/** @type {(error: any) => Error} */
function cloneError(error) {
  const Type =
    [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError].find(
      ({ name }) => name === error.name,
    ) ?? Error;
  return Object.assign(new Type(Object.getOwnPropertyDescriptor(error, "message")?.value), {
    stack: error.stack,
  });
}

/**
 * An object of the same kind, without the other objects that it holds.
 * @type {(value: any, kind: string, clones: Map<object, object>) => any}
 */
function cloneShell(value, kind, clones) {
  switch (kind) {
    case "Object":
    case "Arguments":
      return {};
    case "Array":
      return new Array(value.length);
    case "Map":
      return new Map();
    case "Set":
      return new Set();
    case "Date":
      return new Date(value);
    case "RegExp":
      return new RegExp(value);
    case "Error":
      return cloneError(value);
    case "ArrayBuffer":
      if (value.detached)
        throw new DOMException("An ArrayBuffer is detached and could not be cloned.", "DataCloneError");
      return value.slice(0);
    case "DataView":
      return new DataView(clone(value.buffer, clones), value.byteOffset, value.byteLength);
    case "TypedArray": {
      const Type = Reflect.get(globalThis, Reflect.get(Uint8Array.prototype, Symbol.toStringTag, value));
      return new Type(clone(value.buffer, clones), value.byteOffset, value.length);
    }
    case "Boxed":
      return Object(clone(contentsOf(value), clones));
  }
  const shown = typeof value === "object" ? `#<${kind === "Proxy" ? "Object" : kind}>` : String(value);
  throw new DOMException(`${shown} could not be cloned.`, "DataCloneError");
}

/** @type {(value: any, clones: Map<object, object>) => any} */
function clone(value, clones) {
  if (
    value === null ||
    (typeof value !== "object" && typeof value !== "function" && typeof value !== "symbol")
  )
    return value;
  let copy = /** @type {any} */ (clones.get(value));
  if (copy) return copy;
  const kind = kindOf(value);
  clones.set(value, (copy = cloneShell(value, kind, clones)));
  if (kind === "Map")
    for (const entry of [...Map.prototype.entries.call(value)])
      copy.set(clone(entry[0], clones), clone(entry[1], clones));
  if (kind === "Set") for (const item of [...Set.prototype.values.call(value)]) copy.add(clone(item, clones));
  if (kind === "Error" && Object.hasOwn(value, "cause"))
    Object.defineProperty(copy, "cause", {
      value: clone(value.cause, clones),
      writable: true,
      configurable: true,
    });
  if (kind === "Object" || kind === "Array" || kind === "Arguments")
    for (const key of Object.keys(value)) {
      const item = clone(value[key], clones);
      // An inherited setter, such as __proto__, must not run.
      if (key in copy)
        Object.defineProperty(copy, key, {
          value: item,
          writable: true,
          enumerable: true,
          configurable: true,
        });
      else copy[key] = item;
    }
  return copy;
}

/** @type {(value: unknown, options?: {transfer?: Iterable<any>}) => unknown} */
function structuredClone(value, options) {
  if (!arguments.length)
    throw require("internal/errors").coded(
      TypeError,
      "ERR_MISSING_ARGS",
      'The "value" argument must be specified',
    );
  const buffers = [...(options?.transfer ?? [])];
  if (buffers.some((each) => kindOf(each) !== "ArrayBuffer"))
    throw new DOMException("Found invalid object in transferList", "DataCloneError");
  const copy = clone(value, new Map());
  for (const buffer of buffers) buffer.transfer(0);
  return copy;
}

module.exports = { DOMException, structuredClone };
