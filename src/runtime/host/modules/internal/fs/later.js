// The callback and promise forms of a synchronous call.
"use strict";

const loop = require("internal/loop");

// These also give back their buffer, and name their results in a promise.
/** @type {Record<string, [count: string, subject: string]>} */
const transfers = {
  read: ["bytesRead", "buffer"],
  write: ["bytesWritten", "buffer"],
  readv: ["bytesRead", "buffers"],
  writev: ["bytesWritten", "buffers"],
};

/** @type {(name: string, call: Callable, parameters: any[]) => void} */
function callBack(name, call, parameters) {
  while (parameters.length && parameters.at(-1) === undefined) parameters.pop();
  const callback = name === "close" && parameters.length < 2 ? () => {} : parameters.pop();
  if (typeof callback !== "function")
    throw require("internal/errors").invalidType("cb", "function", callback);
  if (name === "read" && !ArrayBuffer.isView(parameters[1]))
    parameters.splice(1, 0, parameters[1]?.buffer ?? require("buffer").Buffer.alloc(16384));
  let results;
  try {
    const value = call(...parameters);
    results = name in transfers ? [null, value, parameters[1]] : value === undefined ? [null] : [null, value];
  } catch (/** @type {any} */ error) {
    if (/^ERR_(INVALID|OUT_OF)/.test(error?.code)) throw error;
    results = [error];
  }
  loop.complete(() => callback(...results));
}

/** @type {(name: string, call: Callable, parameters: unknown[]) => Promise<unknown>} */
const promise = (name, call, parameters) =>
  new Promise((resolve, reject) => {
    const [count, subject] = transfers[name] ?? [];
    /** @type {Done} */
    const done = (error, value, buffer) =>
      error ? reject(error) : resolve(count ? { [count]: value, [subject]: buffer } : value);
    callBack(name, call, [...parameters, done]);
  });

module.exports = { callBack, promise };
