"use strict";

const loop = require("internal/loop");
const { defineLazily } = require("internal/lazy");

const LONGEST_DELAY = 2 ** 31 - 1;
const numbered = new Map(); // The timers that have been turned into numbers.
let lastNumber = 0;
/** @type {(handle: Handle, isPending: boolean) => Handle} */
let setPending;

class Handle {
  #isReferenced = true;
  #isPending = false;

  static {
    setPending = (handle, isPending) => handle.#update(handle.#isReferenced, isPending);
  }

  /** @param {unknown} callback */
  constructor(callback) {
    if (typeof callback !== "function")
      throw require("internal/errors").invalidType("callback", "function", callback);
    this._destroyed = false;
  }
  /** @type {(isReferenced: boolean, isPending: boolean) => this} */
  #update(isReferenced, isPending) {
    loop.holds += Number(isReferenced && isPending) - Number(this.#isReferenced && this.#isPending);
    this.#isReferenced = isReferenced;
    this.#isPending = isPending;
    this._destroyed = !isPending;
    return this;
  }
  ref() {
    return this.#update(true, this.#isPending);
  }
  unref() {
    return this.#update(false, this.#isPending);
  }
  hasRef() {
    return this.#isReferenced;
  }
}

class Timeout extends Handle {
  #entry;
  #number = 0;

  /**
   * @param {Callable} callback
   * @param {number} delay
   * @param {unknown[]} parameters
   * @param {boolean} repeats
   */
  constructor(callback, delay, parameters, repeats) {
    super(callback);
    delay *= 1;
    if (delay > LONGEST_DELAY)
      process.emitWarning(
        `${delay} does not fit into a 32-bit signed integer.\nTimeout duration was set to 1.`,
        "TimeoutOverflowWarning",
      );
    this._idleTimeout = delay >= 1 && delay <= LONGEST_DELAY ? delay : 1;
    const run = () => {
      if (repeats) {
        this.refresh();
      } else {
        setPending(this, false);
        numbered.delete(this.#number);
      }
      Reflect.apply(callback, this, parameters);
    };
    this.#entry = { due: 0, order: 0, place: -1, run };
    this.refresh();
  }
  refresh() {
    if (this._idleTimeout < 0) return this;
    loop.schedule(this.#entry, Math.trunc(this._idleTimeout));
    return setPending(this, true);
  }
  close() {
    this._idleTimeout = -1;
    numbered.delete(this.#number);
    loop.unschedule(this.#entry);
    return setPending(this, false);
  }
  [Symbol.dispose]() {
    this.close();
  }
  [Symbol.toPrimitive]() {
    this.#number ||= ++lastNumber;
    if (!this._destroyed) numbered.set(this.#number, this);
    return this.#number;
  }
}

class Immediate extends Handle {
  /** @param {Callable} callback @param {unknown[]} parameters */
  constructor(callback, parameters) {
    super(callback);
    setPending(this, true);
    loop.addImmediate(() => this._destroyed || Reflect.apply(callback, setPending(this, false), parameters));
  }
  [Symbol.dispose]() {
    setPending(this, false);
  }
}

/** @param {unknown} timer */
function clearTimeout(timer) {
  if (typeof timer === "number" || typeof timer === "string") timer = numbered.get(Number(timer));
  if (timer instanceof Timeout) timer.close();
}

module.exports = {
  /** @type {(callback: Callable, delay: number, ...parameters: unknown[]) => Timeout} */
  setTimeout: (callback, delay, ...parameters) => new Timeout(callback, delay, parameters, false),
  clearTimeout,
  /** @type {(callback: Callable, ...parameters: unknown[]) => Immediate} */
  setImmediate: (callback, ...parameters) => new Immediate(callback, parameters),
  /** @param {unknown} immediate */
  clearImmediate(immediate) {
    if (immediate instanceof Immediate) setPending(immediate, false);
  },
  /** @type {(callback: Callable, delay: number, ...parameters: unknown[]) => Timeout} */
  setInterval: (callback, delay, ...parameters) => new Timeout(callback, delay, parameters, true),
  clearInterval: clearTimeout,
};

defineLazily(module.exports, { promises: () => require("timers/promises") });
for (const name of /** @type {const} */ (["setTimeout", "setImmediate"]))
  Object.defineProperty(module.exports[name], Symbol.for("nodejs.util.promisify.custom"), {
    get: () => require("timers/promises")[name],
  });
