// Properties that cost nothing until they are used.
"use strict";

/**
 * Gives `object` a property for each of `makers`, whose value is made when it is first read.
 * @type {(object: object, makers: Record<string, () => unknown>) => object}
 */
function defineLazily(object, makers) {
  for (const name in makers) {
    /** @param {unknown} value */
    const settle = (value) => Reflect.defineProperty(object, name, { value, writable: true });
    const get = () => {
      const value = makers[name]();
      settle(value);
      return value;
    };
    Object.defineProperty(object, name, { get, set: settle, enumerable: true, configurable: true });
  }
  return object;
}

/**
 * Gives `object` a function for each of the space-separated names that it lacks, which throws if called.
 * @type {(object: Open, owner: string, names: string) => Open}
 */
function defineMissing(object, owner, names) {
  for (const name of names.split(" "))
    if (!(name in object))
      object[name] = function () {
        throw require("internal/missing").notProvided(owner, name);
      };
  return object;
}

module.exports = { defineLazily, defineMissing };
