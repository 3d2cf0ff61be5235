// Tests of what an object really is, whatever its prototype says.
"use strict";

const { kindOf, contentsOf } = require("binding:util");

/** @type {(...kinds: string[]) => (value: unknown) => boolean} */
const isKind =
  (...kinds) =>
  (value) =>
    kinds.includes(kindOf(value));

/** @type {Record<string, (value: any) => boolean>} */
const types = {
  isAnyArrayBuffer: isKind("ArrayBuffer"),
  isArgumentsObject: isKind("Arguments"),
  isArrayBufferView: isKind("TypedArray", "DataView"),
  isAsyncFunction: isKind("AsyncFunction", "AsyncGeneratorFunction"),
  isBoxedPrimitive: isKind("Boxed"),
  isGeneratorFunction: isKind("GeneratorFunction", "AsyncGeneratorFunction"),
  isGeneratorObject: isKind("Generator"),
  isMapIterator: isKind("Map Iterator"),
  isModuleNamespaceObject: isKind("Module"),
  isNativeError: isKind("Error"),
  isSetIterator: isKind("Set Iterator"),
};
// The engine has none of these.
for (const name of ["CryptoKey", "External", "KeyObject", "SharedArrayBuffer"]) types[`is${name}`] = isKind();
for (const kind of "ArrayBuffer DataView Date Map Promise Proxy RegExp Set TypedArray WeakMap WeakSet".split(
  " ",
))
  types[`is${kind}`] = isKind(kind);
for (const name of ["BigInt", "Boolean", "Number", "String", "Symbol"])
  types[`is${name}Object`] = (value) =>
    kindOf(value) === "Boxed" && typeof contentsOf(value) === name.toLowerCase();
for (const name of "Int8 Uint8 Uint8Clamped Int16 Uint16 Int32 Uint32 Float32 Float64 BigInt64 BigUint64".split(
  " ",
))
  types[`is${name}Array`] = (value) =>
    Reflect.get(Uint8Array.prototype, Symbol.toStringTag, value) === `${name}Array`;

module.exports = types;
