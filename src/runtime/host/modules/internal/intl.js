// The parts of `Intl` that terminal programs use. The locale is always en-US.
"use strict";

const { graphemeEnd } = require("binding:util");

/** @param {object} [options] */
const resolvedOptions = (options) => () => ({ ...options, locale: "en-US" });

class Segmenter {
  /** @param {string} [locale] */
  constructor(locale, { granularity = "grapheme" } = {}) {
    if (granularity !== "grapheme")
      throw new RangeError(`Glowplug's Intl.Segmenter does not provide the granularity ${granularity}`);
    this.resolvedOptions = resolvedOptions({ granularity });
  }
  /** @param {string} text */
  segment(text) {
    const input = `${text}`;
    return {
      *[Symbol.iterator]() {
        for (let index = 0, end; index < input.length; index = end) {
          end = graphemeEnd(input, index);
          yield { segment: input.slice(index, end), index, input };
        }
      },
      containing(position = 0) {
        for (const part of this)
          if (position >= part.index && position < part.index + part.segment.length) return part;
      },
    };
  }
}

// These two may be called without `new`.
/** @param {string} [locale] @param {Intl.CollatorOptions} [options] */
function Collator(locale, options) {
  /** @type {(left: string, right: string) => number} */
  const compare = (left, right) => `${left}`.localeCompare(right, locale, options);
  return { __proto__: Collator.prototype, compare, resolvedOptions: resolvedOptions(options) };
}

/** @param {string} [locale] @param {Intl.NumberFormatOptions & BigIntToLocaleStringOptions} [options] */
function NumberFormat(locale, options) {
  /** @type {(number: unknown) => string} */
  const format = (number) =>
    (typeof number === "bigint" ? number : Number(number)).toLocaleString(locale, options);
  return { __proto__: NumberFormat.prototype, format, resolvedOptions: resolvedOptions(options) };
}

module.exports = { Segmenter, Collator, NumberFormat, [Symbol.toStringTag]: "Intl" };
