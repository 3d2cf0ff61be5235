// Deep equality, strict or loose, for `assert` and util.isDeepStrictEqual.
"use strict";

const { kindOf, contentsOf, namedKeys } = require("binding:util");
const { compare } = require("binding:buffer");

/** @typedef {{isStrict: boolean, open: Map<object, Set<object>>}} Comparison `open` has the pairs being compared. */

/** @type {(value: unknown) => boolean} */
const isObject = (value) => typeof value === "object" && value !== null;

/** @type {(object: object) => string} */
function kindBehindProxies(object) {
  const kind = kindOf(object);
  return kind !== "Proxy" ? kind : Array.isArray(object) ? "Array" : "Object";
}

/**
 * Pairs off the entries of two Maps or Sets. Those with a key in common need no search.
 * @type {(comparison: Comparison, left: any, right: any, isMap: boolean) => boolean}
 */
function sameEntries(comparison, left, right, isMap) {
  if (left.size !== right.size) return false;
  const unpaired = new Map(right.entries());
  const pending = [];
  for (const [key, value] of left.entries()) {
    if (unpaired.has(key) && equal(comparison, value, unpaired.get(key))) unpaired.delete(key);
    else if (comparison.isStrict && !isObject(key)) return false;
    else pending.push([key, value]);
  }
  return pending.every(([key, value]) => {
    for (const [otherKey, otherValue] of unpaired)
      if (equal(comparison, key, otherKey) && (!isMap || equal(comparison, value, otherValue)))
        return unpaired.delete(otherKey);
    return false;
  });
}

/** @type {(comparison: Comparison, left: any, right: any, keys: PropertyKey[]) => boolean} */
const sameAt = (comparison, left, right, keys) =>
  keys.every((key) => equal(comparison, left[key], right[key]));

/** @type {(comparison: Comparison, left: any, right: any) => boolean} */
function sameElements(comparison, left, right) {
  if (left.length !== right.length) return false;
  for (let i = 0; i < left.length; i++) {
    if (left[i] === undefined || right[i] === undefined) {
      // There may be holes, and very many.
      if (!(i in left && i in right))
        return sameProperties(comparison, left, right, Object.keys(left), Object.keys(right));
    }
    if (!equal(comparison, left[i], right[i])) return false;
  }
  return true;
}

/** @type {(comparison: Comparison, left: any, right: any, kind: string) => boolean} */
function sameContents(comparison, left, right, kind) {
  switch (kind) {
    case "Array":
      return sameElements(comparison, left, right);
    case "TypedArray":
      return comparison.isStrict ? !compare(left, 0, null, right) : sameElements(comparison, left, right);
    case "ArrayBuffer":
    case "DataView":
      return !compare(left, 0, null, right);
    case "Boxed":
      return Object.is(contentsOf(left), contentsOf(right));
    case "Date":
      return +new Date(left) === +new Date(right);
    case "RegExp":
      return sameAt(comparison, left, right, ["source", "flags", "lastIndex"]);
    case "Map":
    case "Set":
      return sameEntries(comparison, left, right, kind === "Map");
    case "WeakMap":
    case "WeakSet":
      return false;
  }
  if (kind === "Error" || left instanceof Error)
    return sameAt(comparison, left, right, ["name", "message", "cause", "errors"]);
  return left[Symbol.toStringTag] !== "URL" || left.href === right.href;
}

/** @type {(comparison: Comparison, left: object, right: object, keys: PropertyKey[], others: PropertyKey[]) => boolean} */
const sameProperties = (comparison, left, right, keys, others) =>
  keys.length === others.length &&
  keys.every((key) => Object.prototype.propertyIsEnumerable.call(right, key)) &&
  sameAt(comparison, left, right, keys);

/** @type {(object: object, kind: string, withSymbols: boolean) => PropertyKey[]} */
function keysOf(object, kind, withSymbols) {
  const keys =
    kind === "Array" || kind === "TypedArray"
      ? namedKeys(object)
      : Reflect.ownKeys(object).filter((key) => Object.prototype.propertyIsEnumerable.call(object, key));
  return withSymbols ? keys : keys.filter((/** @type {unknown} */ key) => typeof key === "string");
}

/** @type {(comparison: Comparison, left: any, right: any) => boolean} */
function equal(comparison, left, right) {
  const { isStrict, open } = comparison;
  if (Object.is(left, right)) return true;
  if (!isObject(left) || !isObject(right))
    return !isStrict && !isObject(left) && !isObject(right) && left == right;
  const kind = kindBehindProxies(left);
  if (kind !== kindBehindProxies(right) || left[Symbol.toStringTag] !== right[Symbol.toStringTag])
    return false;
  if (isStrict && Object.getPrototypeOf(left) !== Object.getPrototypeOf(right)) return false;

  const partners = open.get(left) ?? new Set();
  if (partners.has(right)) return true;
  open.set(left, partners.add(right));
  const isEqual =
    sameContents(comparison, left, right, kind) &&
    sameProperties(comparison, left, right, keysOf(left, kind, isStrict), keysOf(right, kind, isStrict));
  if (partners.delete(right) && !partners.size) open.delete(left);
  return isEqual;
}

/** @type {(left: unknown, right: unknown, isStrict: boolean) => boolean} */
exports.isDeepEqual = (left, right, isStrict) => equal({ isStrict, open: new Map() }, left, right);
