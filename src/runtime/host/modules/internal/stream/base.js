// What readable and writable streams share. Their constructors are plain functions, because packages call
// them on objects of their own.
"use strict";

const EventEmitter = require("events");
const { nextTick } = require("binding:loop");

/** @this {import("events")} @param {Options} [options] */
function Stream(options) {
  EventEmitter.call(this, options);
}

/** @type {typeof import("internal/stream/base").inherit} */
function inherit(Child, Parent, members) {
  Object.setPrototypeOf(Child, Parent);
  Object.setPrototypeOf(Child.prototype, Parent.prototype);
  Object.defineProperties(Child.prototype, Object.getOwnPropertyDescriptors(members));
}

/** @type {typeof import("internal/stream/base").streamError} */
const streamError = (code, message, Type = Error) => require("internal/errors").coded(Type, code, message);
/** @type {(stream: AnyStream) => Open[]} */
const statesOf = (stream) => [stream._readableState, stream._writableState].filter(Boolean);

/**
 * `side` is "readable" or "writable".
 * @type {typeof import("internal/stream/base").createState}
 */
function createState(stream, options, side, methods) {
  const objectMode = Boolean(options.objectMode || options[`${side}ObjectMode`]);
  for (const name of [...methods, "destroy", "construct"])
    if (typeof options[name] === "function") stream[`_${name}`] = options[name];
  return {
    objectMode,
    highWaterMark: options.highWaterMark ?? options[`${side}HighWaterMark`] ?? (objectMode ? 16 : 16384),
    buffer: [],
    length: 0,
    ended: false,
    destroyed: false,
    closed: false,
    errored: null,
    constructed: true,
    autoDestroy: options.autoDestroy !== false,
    emitClose: options.emitClose !== false,
  };
}

/**
 * Runs any `_construct`, and holds the stream's work until it is done.
 * @type {typeof import("internal/stream/base").construct}
 */
function construct(stream, state, proceed) {
  if (!stream._construct) return;
  const isFirst = statesOf(stream).every((other) => other.constructed);
  state.constructed = false;
  state.proceed = proceed;
  /** @type {Done} */
  const done = (error) => {
    for (const each of statesOf(stream)) each.constructed = true;
    if (error) stream.destroy(error);
    else for (const each of statesOf(stream)) each.proceed(stream);
  };
  if (isFirst) nextTick(() => stream._construct(done));
}

/** @type {(stream: AnyStream) => void} */
function destroyIfDone(stream) {
  if (statesOf(stream).every((state) => state.autoDestroy && (state.endEmitted || state.finished)))
    stream.destroy();
}

/** @type {(chunk: Chunk, encoding?: BufferEncoding, keepsStrings?: boolean) => string | Buffer} */
function chunkOf(chunk, encoding, keepsStrings) {
  if (typeof chunk === "string" && keepsStrings) return chunk;
  const { Buffer } = require("buffer");
  if (typeof chunk === "string") return Buffer.from(chunk, encoding);
  if (chunk instanceof Buffer) return chunk;
  if (ArrayBuffer.isView(chunk)) return Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength);
  throw require("internal/errors").invalidType(
    "chunk",
    "of type string or an instance of Buffer, TypedArray, or DataView",
    chunk,
  );
}

/** @type {StreamMembers} */
const lifetime = {
  destroy(error, callback) {
    const states = statesOf(this);
    if (states[0].destroyed) return this;
    for (const state of states)
      Object.assign(state, { destroyed: true, errored: state.errored ?? error ?? null });
    this._writableState?.abandon(this);
    this._destroy(error ?? null, (/** @type {unknown} */ failure) => {
      for (const state of states)
        Object.assign(state, { closed: true, errored: state.errored ?? failure ?? null });
      callback?.(failure);
      nextTick(() => {
        if (failure) this.emit("error", failure);
        if (states[0].emitClose) this.emit("close");
      });
    });
    return this;
  },
  _destroy(error, done) {
    done(error);
  },
  get destroyed() {
    return (this._readableState ?? this._writableState)?.destroyed ?? false;
  },
  set destroyed(value) {
    for (const state of statesOf(this)) state.destroyed = value;
  },
  get closed() {
    return (this._readableState ?? this._writableState)?.closed ?? false;
  },
  get errored() {
    return (this._readableState ?? this._writableState)?.errored ?? null;
  },
};

/**
 * Adds `destroy` and its kin, and getters that show fields of the state.
 * @type {typeof import("internal/stream/base").addShared}
 */
function addShared(prototype, stateName, fields) {
  Object.defineProperties(prototype, Object.getOwnPropertyDescriptors(lifetime));
  for (const name in fields)
    Object.defineProperty(prototype, name, {
      configurable: true,
      get() {
        return this[stateName]?.[fields[name]];
      },
    });
}

inherit(Stream, EventEmitter, {
  pipe(target, options) {
    const source = this;
    const ends = options?.end !== false && !target._isStdio;
    const unpipe = () => link.detach();
    /** @param {Chunk} chunk */
    const forward = (chunk) => {
      if (target.write(chunk) !== false) return;
      link.isFull = true;
      source.pause?.();
    };
    const drained = () => {
      const wasFull = link.isFull;
      link.isFull = false;
      if (wasFull && !links.some((other) => other.isFull)) source.resume?.();
    };
    const end = () => (ends ? target.end() : unpipe());
    /** @type {[emitter: AnyStream, name: string, listener: Callable][]} */
    const listeners = [
      [source, "data", forward],
      [source, "end", end],
      [target, "drain", drained],
      [target, "close", unpipe],
      [target, "finish", unpipe],
    ];
    /** @type {{isFull: boolean}[]} */
    const links = source._readableState?.pipes ?? [];
    const link = {
      target,
      isFull: false,
      detach() {
        if (!links.includes(link)) return;
        links.splice(links.indexOf(link), 1);
        for (const [emitter, name, listener] of listeners) emitter.removeListener(name, listener);
        if (!links.length) source.pause?.();
        else if (link.isFull) source.resume();
        target.emit("unpipe", source);
      },
    };
    links.push(link);
    for (const [emitter, name, listener] of listeners) emitter.on(name, listener);
    if (source.readableEnded) nextTick(end);
    target.emit("pipe", source);
    source.resume?.();
    return target;
  },
});

module.exports = { Stream, inherit, streamError, createState, construct, destroyIfDone, chunkOf, addShared };
