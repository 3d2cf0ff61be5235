"use strict";

/** @type {new (input: Open, output?: AnyStream) => {question(query: string, answer: Callable): void}} */
const Base = /** @type {any} */ (require("readline").Interface);

class Interface extends Base {
  /** @param {string} query */
  question(query) {
    return new Promise((resolve) => super.question(query, resolve));
  }
}

/** @type {(input: Open, output?: AnyStream) => Interface} */
const createInterface = (input, output) => new Interface(input, output);

module.exports = { Interface, createInterface };
