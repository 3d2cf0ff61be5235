// The web's events, and the abort signals that are made of them.
"use strict";

const isStopped = Symbol("isStopped");
const abort = Symbol("abort");
/** @type {(message: string, name: string) => Error} */
const domError = (message, name) => new (require("internal/web").DOMException)(message, name);

class Event {
  /** @type {EventTarget | null} */
  target = null;
  /** @type {EventTarget | null} */
  currentTarget = null;
  defaultPrevented = false;

  /** @param {string} type */
  constructor(type, { bubbles = false, cancelable = false } = {}) {
    this.type = `${type}`;
    this.bubbles = bubbles;
    this.cancelable = cancelable;
    this.timeStamp = require("binding:loop").now();
  }
  preventDefault() {
    this.defaultPrevented = this.cancelable;
  }
  stopPropagation() {}
  stopImmediatePropagation() {
    this[isStopped] = true;
  }
}

class CustomEvent extends Event {
  /** @param {string} type @param {Options} [options] */
  constructor(type, options) {
    super(type, options);
    this.detail = options?.detail ?? null;
  }
}

class EventTarget {
  #listeners = new Map(); // By type: from each listener to whether it runs only once.

  /** @param {string} type @param {((event: Event) => void) | null} listener @param {Options} [options] */
  addEventListener(type, listener, options) {
    if (!listener || options?.signal?.aborted) return;
    if (!this.#listeners.has(type)) this.#listeners.set(type, new Map());
    if (!this.#listeners.get(type).has(listener)) this.#listeners.get(type).set(listener, options?.once);
    options?.signal?.addEventListener("abort", () => this.removeEventListener(type, listener));
  }
  /** @param {string} type @param {unknown} listener */
  removeEventListener(type, listener) {
    this.#listeners.get(type)?.delete(listener);
  }
  /** @param {Event} event */
  dispatchEvent(event) {
    event.target = event.currentTarget = this;
    const listeners = this.#listeners.get(event.type) ?? [];
    for (const [listener, isOnce] of [...listeners]) {
      if (event[isStopped] || !listeners.has(listener)) continue;
      if (isOnce) listeners.delete(listener);
      try {
        if (typeof listener === "function") listener.call(this, event);
        else listener.handleEvent(event);
      } catch (error) {
        process.nextTick(() => {
          throw error;
        });
      }
    }
    event.currentTarget = null;
    return !event.defaultPrevented;
  }
}

class AbortSignal extends EventTarget {
  aborted = false;
  /** @type {unknown} */
  reason;
  /** @type {((event: Event) => void) | null} */
  onabort = null;

  constructor() {
    super();
    this.addEventListener("abort", (event) => this.onabort?.(event));
  }
  /** @param {unknown} [reason] */
  static abort(reason) {
    return new AbortSignal()[abort](reason);
  }
  /** @param {number} delay */
  static timeout(delay) {
    const signal = new AbortSignal();
    require("timers")
      .setTimeout(
        () => signal[abort](domError("The operation was aborted due to timeout", "TimeoutError")),
        delay,
      )
      .unref();
    return signal;
  }
  /** @param {Iterable<AbortSignal>} sources */
  static any(sources) {
    const signal = new AbortSignal();
    for (const source of sources) {
      if (source.aborted) return signal[abort](source.reason);
      source.addEventListener("abort", () => signal[abort](source.reason), { signal });
    }
    return signal;
  }
  throwIfAborted() {
    if (this.aborted) throw this.reason;
  }
  /** @param {unknown} [reason] */
  [abort](reason = domError("This operation was aborted", "AbortError")) {
    if (!this.aborted) Object.assign(this, { aborted: true, reason }).dispatchEvent(new Event("abort"));
    return this;
  }
}

class AbortController {
  signal = new AbortSignal();

  /** @param {unknown} [reason] */
  abort(reason) {
    this.signal[abort](reason);
  }
}

module.exports = { Event, CustomEvent, EventTarget, AbortSignal, AbortController };
