"use strict";

/** @type {Open} */
const stream = require("stream");

/** @type {(start: (done: Done) => void) => Promise<unknown>} */
const promised = (start) =>
  new Promise((resolve, reject) => start((error, value) => (error ? reject(error) : resolve(value))));
/** @type {(value?: Open) => boolean} */
const isOptions = (value) =>
  value?.constructor === Object && !value[Symbol.asyncIterator] && !value[Symbol.iterator];

/** @param {AnyStream} target @param {Options} [options] */
exports.finished = (target, options) => promised((done) => stream.finished(target, options, done));
/** @param {Open[]} stages */
exports.pipeline = (...stages) =>
  promised((done) => stream.pipeline(...(isOptions(stages.at(-1)) ? stages.slice(0, -1) : stages), done));
