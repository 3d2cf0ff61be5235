"use strict";

const timers = require("timers");

function abortError({ reason }) {
  return Object.assign(new Error("The operation was aborted", { cause: reason }), {
    code: "ABORT_ERR",
    name: "AbortError",
  });
}

function promiseOf(start, value, { signal, ref = true } = {}) {
  return new Promise((resolve, reject) => {
    if (signal?.aborted) throw abortError(signal);
    const abort = () => {
      handle[Symbol.dispose]();
      reject(abortError(signal));
    };
    const handle = start(() => {
      signal?.removeEventListener("abort", abort);
      resolve(value);
    });
    if (!ref) handle.unref();
    signal?.addEventListener("abort", abort);
  });
}

const setTimeout = (delay, value, options) =>
  promiseOf((done) => timers.setTimeout(done, delay), value, options);
const setImmediate = (value, options) => promiseOf(timers.setImmediate, value, options);

async function* setInterval(delay = 1, value, options) {
  for (let due = Date.now() + delay; ; due += delay) yield await setTimeout(due - Date.now(), value, options);
}

const scheduler = {
  wait: (delay, options) => setTimeout(delay, undefined, options),
  yield: () => setImmediate(),
};

module.exports = { setTimeout, setImmediate, setInterval, scheduler };
