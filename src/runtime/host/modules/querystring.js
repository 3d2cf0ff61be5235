"use strict";

const { percentDecode } = require("internal/search_params");

/** @type {(text: unknown, separator?: string, equals?: string, options?: any) => Record<string, string | string[]>} */
function parse(text, separator, equals, { maxKeys = 1000, decodeURIComponent: decode = percentDecode } = {}) {
  const query = Object.create(null);
  equals ||= "=";
  for (const pair of typeof text === "string"
    ? text.split(separator || "&", maxKeys > 0 && maxKeys < Infinity ? maxKeys : undefined)
    : []) {
    if (!pair) continue;
    const at = (pair + equals).indexOf(equals);
    const [name, value] = [pair.slice(0, at), pair.slice(at + equals.length)].map((part) =>
      decode(part.replaceAll("+", "%20")),
    );
    if (typeof query[name] === "string") query[name] = [query[name]];
    if (query[name]) query[name].push(value);
    else query[name] = value;
  }
  return query;
}

/** @type {(query: any, separator?: string, equals?: string, options?: any) => string} */
function stringify(query, separator, equals, options) {
  /** @type {(value: any) => string} */
  const encode = (value) =>
    (options?.encodeURIComponent ?? encodeURIComponent)(
      ["string", "bigint", "boolean"].includes(typeof value) || Number.isFinite(value) ? `${value}` : "",
    );
  return Object.entries(typeof query === "object" ? (query ?? {}) : {})
    .flatMap(([name, values]) =>
      [values].flat().map((value) => encode(name) + (equals || "=") + encode(value)),
    )
    .join(separator || "&");
}

module.exports = {
  parse,
  stringify,
  decode: parse,
  encode: stringify,
  escape: encodeURIComponent,
  unescape: percentDecode,
};
