"use strict";

const { now } = require("binding:loop");
const { defineMissing } = require("internal/lazy");

class PerformanceEntry {
  /**
   * @param {string} name
   * @param {string} entryType
   * @param {number} startTime
   * @param {number} duration
   * @param {unknown} [detail]
   */
  constructor(name, entryType, startTime, duration, detail = null) {
    this.name = `${name}`;
    this.entryType = entryType;
    this.startTime = startTime;
    this.duration = duration;
    this.detail = detail;
  }
  toJSON() {
    return { ...this };
  }
}
class PerformanceMark extends PerformanceEntry {}
class PerformanceMeasure extends PerformanceEntry {}

/** @type {PerformanceEntry[]} */
let entries = [];
const markTimes = new Map();
/** @type {(entry: PerformanceEntry, name?: string, type?: string) => boolean} */
const matches = (entry, name, type) =>
  (name === undefined || entry.name === `${name}`) && (type === undefined || entry.entryType === type);
/** @type {(name?: string, type?: string) => PerformanceEntry[]} */
const select = (name, type) =>
  entries.filter((entry) => matches(entry, name, type)).sort((a, b) => a.startTime - b.startTime);

/** @type {(mark?: string | number) => number | undefined} */
function timeOf(mark) {
  if (mark === undefined || typeof mark === "number") return mark;
  if (markTimes.has(`${mark}`)) return markTimes.get(`${mark}`);
  throw new SyntaxError(`The "${mark}" performance mark has not been set`);
}

class Performance {
  timeOrigin = Date.now() - now();

  /** @param {string} name @param {Options} [options] */
  mark(name, options) {
    const entry = new PerformanceMark(name, "mark", options?.startTime ?? now(), 0, options?.detail);
    markTimes.set(entry.name, entry.startTime);
    entries.push(entry);
    return entry;
  }
  /** @param {string} name @param {string | Options} [from] @param {string} [to] */
  measure(name, from, to) {
    /** @type {Options} */
    const options =
      typeof from === "object" && from !== null ? { end: to, ...from } : { start: from, end: to };
    let start = timeOf(options.start);
    const end =
      timeOf(options.end) ??
      (start !== undefined && options.duration !== undefined ? start + options.duration : now());
    start ??= options.duration === undefined ? 0 : end - options.duration;
    entries.push(new PerformanceMeasure(name, "measure", start, end - start, options.detail));
    return entries.at(-1);
  }
  /** @param {string} [name] */
  clearMarks(name) {
    entries = entries.filter((entry) => !matches(entry, name, "mark"));
    if (name === undefined) markTimes.clear();
    else markTimes.delete(`${name}`);
  }
  /** @param {string} [name] */
  clearMeasures(name) {
    entries = entries.filter((entry) => !matches(entry, name, "measure"));
  }
  getEntries() {
    return select();
  }
  /** @param {string} name @param {string} [type] */
  getEntriesByName(name, type) {
    return select(name, type);
  }
  /** @param {string} type */
  getEntriesByType(type) {
    return select(undefined, type);
  }
  toJSON() {
    return { timeOrigin: this.timeOrigin };
  }
}
Performance.prototype.now = now;

module.exports = defineMissing(
  { Performance, PerformanceEntry, PerformanceMark, PerformanceMeasure, performance: new Performance() },
  "perf_hooks",
  "PerformanceObserver monitorEventLoopDelay createHistogram",
);
