// URLSearchParams, and percent-encoding.
"use strict";

const { encode, decode } = require("binding:buffer");

/** @type {(text: string, set: RegExp) => string} */
const percentEncode = (text, set) =>
  text.replace(set, (run) => decode("hex", encode(null, run)).toUpperCase().replace(/../g, "%$&"));

/** @type {(text: string) => string} */
const percentDecode = (text) =>
  text.replace(/(?:%[\da-f]{2})+/gi, (run) => decode("utf8", encode(null, run.replaceAll("%", ""), "hex")));

/** @type {(value: any) => string} */
const toText = (value) => /** @type {any} */ (`${value}`).toWellFormed();

/** @type {(query: string) => string[][]} */
const parseQuery = (query) =>
  query
    .split("&")
    .filter(Boolean)
    .map((pair) => {
      const equals = `${pair}=`.indexOf("=");
      return [pair.slice(0, equals), pair.slice(equals + 1)].map((part) =>
        percentDecode(part.replaceAll("+", " ")),
      );
    });

/** @type {(parameters: URLSearchParams, query: string, changed: () => void) => void} */
let attach;

class URLSearchParams {
  /** @type {string[][]} */
  #pairs;
  /** @type {(() => void) | undefined} Tells the URL that these belong to. */
  #changed;

  static {
    attach = (parameters, query, changed) => {
      parameters.#pairs = parseQuery(query);
      parameters.#changed = changed;
    };
  }

  /** @param {any} [source] */
  constructor(source = "") {
    if (Object(source) !== source) this.#pairs = parseQuery(toText(source).replace(/^\?/, ""));
    else this.#pairs = Array.from(source[Symbol.iterator] ? source : Object.entries(source), toPair);
  }
  get size() {
    return this.#pairs.length;
  }
  /** @param {unknown} name @param {unknown} [value] @returns {(pair: string[]) => boolean} */
  #matcher(name, value) {
    const [wantedName, wantedValue] = [toText(name), toText(value)];
    return (pair) => pair[0] === wantedName && (value === undefined || pair[1] === wantedValue);
  }
  /** @param {string[][]} pairs */
  #replace(pairs) {
    this.#pairs = pairs;
    this.#changed?.();
  }
  /** @param {unknown} name @param {unknown} value */
  append(name, value) {
    this.#pairs.push([toText(name), toText(value)]);
    this.#changed?.();
  }
  /** @param {unknown} name @param {unknown} [value] */
  delete(name, value) {
    const matches = this.#matcher(name, value);
    this.#replace(this.#pairs.filter((pair) => !matches(pair)));
  }
  /** @param {unknown} name */
  get(name) {
    return this.#pairs.find(this.#matcher(name))?.[1] ?? null;
  }
  /** @param {unknown} name */
  getAll(name) {
    return this.#pairs.filter(this.#matcher(name)).map((pair) => pair[1]);
  }
  /** @param {unknown} name @param {unknown} [value] */
  has(name, value) {
    return this.#pairs.some(this.#matcher(name, value));
  }
  /** @param {unknown} name @param {unknown} value */
  set(name, value) {
    const first = this.#pairs.find(this.#matcher(name));
    if (!first) return this.append(name, value);
    first[1] = toText(value);
    this.#replace(this.#pairs.filter((pair) => pair === first || pair[0] !== first[0]));
  }
  sort() {
    this.#replace(this.#pairs.sort(([left], [right]) => (left < right ? -1 : +(left > right))));
  }
  *entries() {
    for (let i = 0; i < this.#pairs.length; i++) yield this.#pairs[i].slice();
  }
  *keys() {
    for (const pair of this.entries()) yield pair[0];
  }
  *values() {
    for (const pair of this.entries()) yield pair[1];
  }
  /** @param {Function} callback @param {unknown} [receiver] */
  forEach(callback, receiver) {
    for (const [name, value] of this.entries()) callback.call(receiver, value, name, this);
  }
  toString() {
    const escape = (/** @type {string} */ text) => percentEncode(text, /[^\w*. -]+/g).replaceAll(" ", "+");
    return this.#pairs.map((pair) => pair.map(escape).join("=")).join("&");
  }
  [Symbol.iterator]() {
    return this.entries();
  }
  get [Symbol.toStringTag]() {
    return "URLSearchParams";
  }
  /** @param {number} depth @param {any} options @param {Function} inspect */
  [Symbol.for("nodejs.util.inspect.custom")](depth, options, inspect) {
    if (depth < 0) return options.stylize("[Object]", "special");
    const entries = this.#pairs.map((pair) => pair.map((text) => inspect(text, options)).join(" => "));
    const line = entries.join(", ");
    const body = line.length > options.breakLength ? `\n  ${entries.join(",\n  ")} ` : line && ` ${line} `;
    return `${this.constructor.name} {${body}}`;
  }
}

/** @type {(pair: any) => string[]} */
function toPair(pair) {
  const parts = Object(pair) === pair && pair[Symbol.iterator] ? Array.from(pair, toText) : [];
  if (parts.length === 2) return parts;
  throw require("internal/errors").coded(
    TypeError,
    "ERR_INVALID_TUPLE",
    "Each query pair must be an iterable [name, value] tuple",
  );
}

module.exports = { URLSearchParams, attach, percentEncode, percentDecode, toText };
