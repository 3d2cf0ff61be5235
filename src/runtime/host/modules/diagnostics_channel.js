// Named channels, which libraries open as they load and publish to only when something subscribes.
"use strict";

/** @typedef {(message: unknown, name: string | symbol) => void} Subscriber */

const channels = new Map();
const PHASES = /** @type {const} */ (["start", "end", "asyncStart", "asyncEnd", "error"]);

class Channel {
  /** @type {Subscriber[]} */
  #subscribers = [];

  /** @param {string | symbol} name */
  constructor(name) {
    this.name = name;
  }
  get hasSubscribers() {
    return this.#subscribers.length > 0;
  }
  /** @param {Subscriber} subscriber */
  subscribe(subscriber) {
    this.#subscribers = [...this.#subscribers, subscriber];
  }
  /** @param {Subscriber} subscriber */
  unsubscribe(subscriber) {
    const index = this.#subscribers.indexOf(subscriber);
    if (index >= 0) this.#subscribers = this.#subscribers.toSpliced(index, 1);
    return index >= 0;
  }
  /** @param {unknown} message */
  publish(message) {
    for (const subscriber of this.#subscribers) subscriber(message, this.name);
  }
}

/** @type {(name: string | symbol) => Channel} */
function channel(name) {
  if (!channels.has(name)) channels.set(name, new Channel(name));
  return channels.get(name);
}

class TracingChannel {
  /** @type {Channel} */
  start;
  /** @type {Channel} */
  end;
  /** @type {Channel} */
  asyncStart;
  /** @type {Channel} */
  asyncEnd;
  /** @type {Channel} */
  error;

  /** @param {string | Record<string, Channel>} name */
  constructor(name) {
    [this.start, this.end, this.asyncStart, this.asyncEnd, this.error] = PHASES.map((phase) =>
      typeof name === "string" ? channel(`tracing:${name}:${phase}`) : name[phase],
    );
  }
  get hasSubscribers() {
    return PHASES.some((phase) => this[phase].hasSubscribers);
  }
  /** @param {Record<string, Subscriber>} handlers */
  subscribe(handlers) {
    for (const phase of PHASES) if (handlers[phase]) this[phase].subscribe(handlers[phase]);
  }
  /** @param {Record<string, Subscriber>} handlers */
  unsubscribe(handlers) {
    return PHASES.map((phase) => !handlers[phase] || this[phase].unsubscribe(handlers[phase])).every(Boolean);
  }
  /** @type {(context: Open, action: () => unknown) => unknown} */
  #trace(context, action) {
    this.start.publish(context);
    try {
      return action();
    } catch (error) {
      this.error.publish(Object.assign(context, { error }));
      throw error;
    } finally {
      this.end.publish(context);
    }
  }
  /** @type {(action: Callable, context: Open, receiver: unknown, ...parameters: unknown[]) => unknown} */
  traceSync(action, context = {}, receiver, ...parameters) {
    return this.#trace(context, () => (context.result = action.apply(receiver, parameters)));
  }
  /** @type {(action: Callable, context: Open, receiver: unknown, ...parameters: unknown[]) => unknown} */
  tracePromise(action, context = {}, receiver, ...parameters) {
    if (!this.hasSubscribers) return action.apply(receiver, parameters);
    /** @param {{result?: unknown, error?: unknown}} outcome */
    const settle = (outcome) => {
      Object.assign(context, outcome);
      if ("error" in outcome) this.error.publish(context);
      this.asyncStart.publish(context);
      this.asyncEnd.publish(context);
      if ("error" in outcome) throw outcome.error;
      return outcome.result;
    };
    const promise = Promise.resolve(this.#trace(context, () => action.apply(receiver, parameters)));
    return promise.then(
      (result) => settle({ result }),
      (error) => settle({ error }),
    );
  }
}
require("internal/lazy").defineMissing(TracingChannel.prototype, "diagnostics_channel", "traceCallback");

module.exports = {
  Channel,
  channel,
  /** @param {string | Record<string, Channel>} name */
  tracingChannel: (name) => new TracingChannel(name),
  /** @param {string | symbol} name */
  hasSubscribers: (name) => channels.get(name)?.hasSubscribers ?? false,
  /** @param {string | symbol} name @param {Subscriber} subscriber */
  subscribe: (name, subscriber) => channel(name).subscribe(subscriber),
  /** @param {string | symbol} name @param {Subscriber} subscriber */
  unsubscribe: (name, subscriber) => channel(name).unsubscribe(subscriber),
};
