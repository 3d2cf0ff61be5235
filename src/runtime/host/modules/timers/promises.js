"use strict";

const timers = require("timers");

/** @typedef {import("timers").TimerOptions} TimerOptions */

/** @type {(signal: AbortSignal) => Error} */
function abortError({ reason }) {
  return Object.assign(new Error("The operation was aborted", { cause: reason }), {
    code: "ABORT_ERR",
    name: "AbortError",
  });
}

/** @type {<T>(start: (done: () => void) => NodeJS.Timeout | NodeJS.Immediate, value: T, options?: TimerOptions) => Promise<T>} */
function promiseOf(start, value, { signal, ref = true } = {}) {
  return new Promise((resolve, reject) => {
    if (signal?.aborted) throw abortError(signal);
    const abort = () => {
      handle[Symbol.dispose]();
      reject(abortError(/** @type {AbortSignal} */ (signal)));
    };
    const handle = start(() => {
      signal?.removeEventListener("abort", abort);
      resolve(value);
    });
    if (!ref) handle.unref();
    signal?.addEventListener("abort", abort);
  });
}

/** @type {<T>(delay: number, value: T, options?: TimerOptions) => Promise<T>} */
const setTimeout = (delay, value, options) =>
  promiseOf((done) => timers.setTimeout(done, delay), value, options);
/** @type {(value?: unknown, options?: TimerOptions) => Promise<unknown>} */
const setImmediate = (value, options) => promiseOf(timers.setImmediate, value, options);

/** @type {<T>(delay: number, value: T, options?: TimerOptions) => AsyncGenerator<T>} */
async function* setInterval(delay = 1, value, options) {
  for (let due = Date.now() + delay; ; due += delay) yield await setTimeout(due - Date.now(), value, options);
}

const scheduler = {
  /** @param {number} delay @param {TimerOptions} [options] */
  wait: (delay, options) => setTimeout(delay, undefined, options),
  yield: () => setImmediate(),
};

module.exports = { setTimeout, setImmediate, setInterval, scheduler };
