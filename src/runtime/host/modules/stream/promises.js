"use strict";

const stream = require("stream");

const promised = (start) =>
  new Promise((resolve, reject) => start((error, value) => (error ? reject(error) : resolve(value))));
const isOptions = (value) =>
  value?.constructor === Object && !value[Symbol.asyncIterator] && !value[Symbol.iterator];

exports.finished = (target, options) => promised((done) => stream.finished(target, options, done));
exports.pipeline = (...stages) =>
  promised((done) => stream.pipeline(...(isOptions(stages.at(-1)) ? stages.slice(0, -1) : stages), done));
