// Named channels, which libraries open as they load and publish to only when something subscribes.
"use strict";

const channels = new Map();
const PHASES = ["start", "end", "asyncStart", "asyncEnd", "error"];

class Channel {
  #subscribers = [];

  constructor(name) {
    this.name = name;
  }
  get hasSubscribers() {
    return this.#subscribers.length > 0;
  }
  subscribe(subscriber) {
    this.#subscribers = [...this.#subscribers, subscriber];
  }
  unsubscribe(subscriber) {
    const index = this.#subscribers.indexOf(subscriber);
    if (index >= 0) this.#subscribers = this.#subscribers.toSpliced(index, 1);
    return index >= 0;
  }
  publish(message) {
    for (const subscriber of this.#subscribers) subscriber(message, this.name);
  }
}

function channel(name) {
  if (!channels.has(name)) channels.set(name, new Channel(name));
  return channels.get(name);
}

class TracingChannel {
  constructor(name) {
    for (const phase of PHASES)
      this[phase] = typeof name === "string" ? channel(`tracing:${name}:${phase}`) : name[phase];
  }
  get hasSubscribers() {
    return PHASES.some((phase) => this[phase].hasSubscribers);
  }
  subscribe(handlers) {
    for (const phase of PHASES) if (handlers[phase]) this[phase].subscribe(handlers[phase]);
  }
  unsubscribe(handlers) {
    return PHASES.map((phase) => !handlers[phase] || this[phase].unsubscribe(handlers[phase])).every(Boolean);
  }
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
  traceSync(action, context = {}, receiver, ...parameters) {
    return this.#trace(context, () => (context.result = action.apply(receiver, parameters)));
  }
  tracePromise(action, context = {}, receiver, ...parameters) {
    if (!this.hasSubscribers) return action.apply(receiver, parameters);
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
  tracingChannel: (name) => new TracingChannel(name),
  hasSubscribers: (name) => channels.get(name)?.hasSubscribers ?? false,
  subscribe: (name, subscriber) => channel(name).subscribe(subscriber),
  unsubscribe: (name, subscriber) => channel(name).unsubscribe(subscriber),
};
