// `_events` maps a name to one listener or an array of them. Packages read it, and inherit from
// EventEmitter without calling it.
"use strict";

/** @typedef {Function & {listener?: Function}} Listener */
/** @typedef {string | symbol} Name */

const errors = () => require("internal/errors");
const errorMonitor = Symbol("events.errorMonitor");
const captureRejectionSymbol = Symbol.for("nodejs.rejection");
const capture = Symbol("kCapture");

/** @type {any} */
const EventEmitter =
  /** @this {any} @param {{captureRejections?: boolean}} [options] */ function EventEmitter(options) {
    if (this._events === undefined || this._events === Object.getPrototypeOf(this)._events) clear(this);
    this._maxListeners ||= undefined;
    this[capture] = Boolean(options?.captureRejections ?? module.exports.captureRejections);
  };

/** @type {(emitter: any) => void} */
function clear(emitter) {
  emitter._events = { __proto__: null };
  emitter._eventsCount = 0;
}

/** @type {(emitter: any, name: Name) => Listener[]} */
function listenersOf(emitter, name) {
  const entry = emitter._events?.[name];
  return entry === undefined ? [] : typeof entry === "function" ? [entry] : entry.slice();
}

/** @type {(listener: unknown) => void} */
function checkListener(listener) {
  if (typeof listener !== "function") throw errors().invalidType("listener", "function", listener);
}

/** @type {(emitter: any, name: Name, count: number, limit: number) => void} */
function warnOfLeak(emitter, name, count, limit) {
  const warning = new Error(
    `Possible EventEmitter memory leak detected. ${count} ${String(name)} listeners added to ` +
      `${require("internal/inspect").inspect(emitter, { depth: -1 })}. MaxListeners is ${limit}. ` +
      "Use emitter.setMaxListeners() to increase limit",
  );
  process.emitWarning(
    Object.assign(warning, { name: "MaxListenersExceededWarning", emitter, type: name, count }),
  );
}

/** @type {(emitter: any, name: Name, listener: Listener, isFirst: boolean) => any} */
function add(emitter, name, listener, isFirst) {
  checkListener(listener);
  if (emitter._events?.newListener) emitter.emit("newListener", name, listener.listener ?? listener);
  if (!emitter._events) clear(emitter);
  let entry = emitter._events[name];
  if (entry === undefined) {
    emitter._events[name] = listener;
    emitter._eventsCount++;
    return emitter;
  }
  if (typeof entry === "function") entry = emitter._events[name] = [entry];
  if (isFirst) entry.unshift(listener);
  else entry.push(listener);
  const limit = emitter._maxListeners ?? EventEmitter.defaultMaxListeners;
  if (limit > 0 && entry.length > limit && !entry.warned) {
    entry.warned = true;
    warnOfLeak(emitter, name, entry.length, limit);
  }
  return emitter;
}

/** @type {(emitter: any, name: Name, listener: Function) => Listener} */
function wrapOnce(emitter, name, listener) {
  checkListener(listener);
  let isSpent = false;
  /** @type {(...values: unknown[]) => unknown} */
  const wrapper = (...values) => {
    if (isSpent) return;
    isSpent = true;
    emitter.removeListener(name, wrapper);
    return listener.apply(emitter, values);
  };
  return Object.assign(wrapper, { listener });
}

/** @type {(emitter: any, result: any, name: Name, values: unknown[]) => void} */
function catchRejection(emitter, result, name, values) {
  /** @type {(error: unknown) => void} */
  const report = (error) => {
    if (emitter[captureRejectionSymbol]) return emitter[captureRejectionSymbol](error, name, ...values);
    emitter.emit("error", error);
  };
  if (name !== "error" && typeof result?.then === "function")
    result.then(undefined, (/** @type {unknown} */ error) => process.nextTick(report, error));
}

/** @type {(value: unknown) => unknown} */
function unhandled(value) {
  if (value instanceof Error) return value;
  const message = `Unhandled error. (${require("internal/inspect").inspect(value)})`;
  return Object.assign(errors().coded(Error, "ERR_UNHANDLED_ERROR", message), { context: value });
}

/** @type {Record<string, any> & ThisType<any>} */
const members = {
  _events: undefined,
  _eventsCount: 0,
  _maxListeners: undefined,
  /** @param {number} limit */
  setMaxListeners(limit) {
    errors().checkType("setMaxListeners", "number", limit);
    if (!(limit >= 0)) throw errors().outOfRange("setMaxListeners", ">= 0", limit);
    this._maxListeners = limit;
    return this;
  },
  getMaxListeners() {
    return this._maxListeners ?? EventEmitter.defaultMaxListeners;
  },
  /** @param {Name} name @param {unknown[]} values */
  emit(name, ...values) {
    if (name === "error" && this._events?.[errorMonitor]) this.emit(errorMonitor, ...values);
    const entry = this._events?.[name];
    if (entry === undefined) {
      if (name === "error") throw unhandled(values[0]);
      return false;
    }
    for (const listener of typeof entry === "function" ? [entry] : entry.slice()) {
      const result = listener.apply(this, values);
      if (result && this[capture]) catchRejection(this, result, name, values);
    }
    return true;
  },
  /** @param {Name} name @param {Listener} listener */
  addListener(name, listener) {
    return add(this, name, listener, false);
  },
  /** @param {Name} name @param {Listener} listener */
  prependListener(name, listener) {
    return add(this, name, listener, true);
  },
  /** @param {Name} name @param {Listener} listener */
  once(name, listener) {
    this.on(name, wrapOnce(this, name, listener));
    return this;
  },
  /** @param {Name} name @param {Listener} listener */
  prependOnceListener(name, listener) {
    this.prependListener(name, wrapOnce(this, name, listener));
    return this;
  },
  /** @param {Name} name @param {Listener} listener */
  removeListener(name, listener) {
    checkListener(listener);
    const entry = this._events?.[name] ?? [];
    /** @type {Listener[]} */
    const list = typeof entry === "function" ? [entry] : entry;
    const index = list.findLastIndex((each) => each === listener || each.listener === listener);
    if (index < 0) return this;
    list.splice(index, 1);
    if (list.length === 1) this._events[name] = list[0];
    if (!list.length) {
      delete this._events[name];
      this._eventsCount--;
    }
    if (this._events.removeListener) this.emit("removeListener", name, listener.listener ?? listener);
    return this;
  },
  /** @param {Name} name */
  removeAllListeners(name) {
    const others = () => Reflect.ownKeys(this._events ?? {}).filter((each) => each !== "removeListener");
    for (const each of arguments.length ? [name] : [...others(), "removeListener"])
      for (const listener of listenersOf(this, each).reverse()) members.off.call(this, each, listener);
    return this;
  },
  /** @param {Name} name */
  listeners(name) {
    return listenersOf(this, name).map((listener) => listener.listener ?? listener);
  },
  /** @param {Name} name */
  rawListeners(name) {
    return listenersOf(this, name);
  },
  /** @param {Name} name @param {Listener} [listener] */
  listenerCount(name, listener) {
    const list = listenersOf(this, name);
    return (listener ? list.filter((each) => each === listener || each.listener === listener) : list).length;
  },
  eventNames() {
    return Reflect.ownKeys(this._events ?? {});
  },
};
Object.assign(members, { on: members.addListener, off: members.removeListener });
Object.assign(EventEmitter.prototype, members);

/**
 * Listens to an emitter and to the `signal` option, and gives the function that stops listening.
 * @type {(emitter: any, name: Name, options: any, receive: Function, fail: Function, end?: Function) => () => void}
 */
function subscribe(emitter, name, options, receive, fail, end) {
  const signal = options?.signal;
  const abort = () => {
    const error = new Error("The operation was aborted", { cause: signal.reason });
    fail(Object.assign(error, { code: "ABORT_ERR", name: "AbortError" }));
  };
  const pairs = [[name, receive]];
  if (name !== "error") pairs.push(["error", fail]);
  if (end) for (const closing of options?.close ?? []) pairs.push([closing, end]);
  for (const pair of pairs) emitter.on(...pair);
  if (signal?.aborted) queueMicrotask(abort);
  signal?.addEventListener("abort", abort);
  return () => {
    for (const pair of pairs) emitter.removeListener(...pair);
    signal?.removeEventListener("abort", abort);
  };
}

/** @type {(emitter: any, name: Name, options?: object) => Promise<unknown[]>} */
const once = (emitter, name, options) =>
  new Promise((resolve, reject) => {
    const receive = (/** @type {unknown[]} */ ...values) => (stop(), resolve(values));
    const stop = subscribe(
      emitter,
      name,
      options,
      receive,
      (/** @type {unknown} */ error) => (stop(), reject(error)),
    );
  });

/** @type {(emitter: any, name: Name, options?: object) => AsyncGenerator<unknown[]>} */
function on(emitter, name, options) {
  /** @type {{values?: unknown[], error?: unknown}[]} */
  const queue = [];
  /** @type {Function | undefined} */
  let wake;
  /** @type {(item: object) => void} */
  const push = (item) => (queue.push(item), wake?.());
  const receive = (/** @type {unknown[]} */ ...values) => push({ values });
  const stop = subscribe(
    emitter,
    name,
    options,
    receive,
    (/** @type {unknown} */ error) => push({ error }),
    () => push({}),
  );
  return (async function* () {
    try {
      for (;;) {
        if (!queue.length) await new Promise((resolve) => (wake = resolve));
        const item = queue.shift() ?? {};
        if ("error" in item) throw item.error;
        if (!item.values) return;
        yield item.values;
      }
    } finally {
      stop();
    }
  })();
}

module.exports = Object.assign(EventEmitter, {
  EventEmitter,
  once,
  on,
  errorMonitor,
  captureRejectionSymbol,
  captureRejections: false,
  defaultMaxListeners: 10,
  /** @type {(emitter: any, name: Name) => number} */
  listenerCount: (emitter, name) => emitter.listenerCount(name),
  /** @type {(emitter: any, name: Name) => Listener[]} */
  getEventListeners: (emitter, name) => emitter.listeners(name),
  /** @type {(emitter: any) => number} */
  getMaxListeners: (emitter) => emitter.getMaxListeners(),
  /** @type {(limit: number, ...emitters: any[]) => void} */
  setMaxListeners(limit, ...emitters) {
    if (!emitters.length) EventEmitter.defaultMaxListeners = limit;
    for (const emitter of emitters) emitter.setMaxListeners?.(limit);
  },
});
