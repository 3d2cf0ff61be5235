"use strict";

const { nextTick } = require("binding:loop");
const {
  Stream,
  inherit,
  streamError,
  createState,
  construct,
  destroyIfDone,
  chunkOf,
  addShared,
} = require("internal/stream/base");

/** @constructor @this {AnyStream} @param {Options} [options] */
function Writable(options) {
  if (!(this instanceof Stream)) return new Writable(options);
  options ??= {};
  Stream.call(this, options);
  this._writableState = Object.assign(createState(this, options, "writable", ["write", "writev", "final"]), {
    decodeStrings: options.decodeStrings !== false,
    defaultEncoding: options.defaultEncoding ?? "utf8",
    corked: 0,
    writing: false,
    needDrain: false,
    finishing: false,
    finished: false,
    onFinished: [],
    abandon,
  });
  construct(this, this._writableState, proceed);
}

/** @param {string} method */
const destroyedError = (method) =>
  streamError("ERR_STREAM_DESTROYED", `Cannot call ${method} after a stream was destroyed`);

/** @param {AnyStream} stream */
function abandon({ _writableState: state }) {
  for (const callback of [
    ...state.buffer.splice(0).map((/** @type {{callback?: Done}} */ entry) => entry.callback),
    ...state.onFinished.splice(0),
  ])
    if (callback) nextTick(callback, state.errored ?? destroyedError("write"));
}

// Hands over queued chunks for as long as `_write` finishes at once.
/** @param {AnyStream} stream */
function proceed(stream) {
  const state = stream._writableState;
  while (state.buffer.length && !state.writing && !state.corked && state.constructed) {
    const batch = stream._writev ? state.buffer.splice(0) : [state.buffer.shift()];
    let isSynchronous = true;
    /** @type {Done} */
    const report = (error) => {
      if (!error && state.needDrain && !state.length && !state.ended && !state.destroyed) {
        state.needDrain = false;
        stream.emit("drain");
      }
      for (const { callback } of batch) callback?.(error ?? null);
      if (error) stream.destroy(error);
      else finishIfDone(stream);
    };
    state.writing = true;
    /** @type {Done} */
    const done = (error) => {
      state.writing = Boolean(error);
      for (const { size } of batch) state.length -= size;
      if (isSynchronous) return nextTick(report, error);
      proceed(stream);
      report(error);
    };
    if (batch.length > 1) stream._writev(batch, done);
    else stream._write(batch[0].chunk, batch[0].encoding, done);
    isSynchronous = false;
  }
  if (state.ended) nextTick(finishIfDone, stream);
}

/** @param {AnyStream} stream */
function finishIfDone(stream) {
  const state = stream._writableState;
  if (
    !state.ended ||
    state.finishing ||
    state.writing ||
    state.buffer.length ||
    state.destroyed ||
    !state.constructed
  )
    return;
  state.finishing = true;
  const finish = () => {
    if (state.destroyed) return;
    state.finished = true;
    for (const callback of state.onFinished.splice(0)) callback(null);
    stream.emit("finish");
    destroyIfDone(stream);
  };
  /** @type {Done} */
  const done = (error) => {
    if (error) return stream.destroy(error);
    stream.emit("prefinish");
    nextTick(finish);
  };
  if (stream._final) stream._final(done);
  else done();
}

inherit(Writable, Stream, {
  write(chunk, encoding, callback) {
    const state = this._writableState;
    if (typeof encoding === "function") [encoding, callback] = [undefined, encoding];
    if (chunk === null)
      throw streamError("ERR_STREAM_NULL_VALUES", "May not write null values to stream", TypeError);
    encoding ||= state.defaultEncoding;
    if (!state.objectMode) {
      chunk = chunkOf(chunk, encoding, !state.decodeStrings);
      if (typeof chunk !== "string") encoding = "buffer";
    }
    if (state.ended || state.destroyed) {
      const error = state.ended
        ? streamError("ERR_STREAM_WRITE_AFTER_END", "write after end")
        : destroyedError("write");
      if (callback) nextTick(callback, error);
      this.destroy(error);
      return false;
    }
    const size = state.objectMode ? 1 : chunk.length;
    state.length += size;
    const hasRoom = state.length < state.highWaterMark;
    state.needDrain ||= !hasRoom;
    state.buffer.push({ chunk, encoding, callback, size });
    proceed(this);
    return hasRoom;
  },
  _write(chunk, encoding, done) {
    if (!this._writev)
      throw streamError("ERR_METHOD_NOT_IMPLEMENTED", "The _write() method is not implemented");
    this._writev([{ chunk, encoding }], done);
  },
  end(...parameters) {
    const state = this._writableState;
    const callback = typeof parameters.at(-1) === "function" ? parameters.pop() : undefined;
    if (parameters[0] != null) this.write(parameters[0], parameters[1]);
    if (callback && (state.finished || state.destroyed))
      nextTick(callback, state.errored ?? destroyedError("end"));
    else if (callback) state.onFinished.push(callback);
    Object.assign(state, { ended: true, corked: 0 });
    proceed(this);
    return this;
  },
  cork() {
    this._writableState.corked++;
  },
  uncork() {
    if (this._writableState.corked && !--this._writableState.corked) proceed(this);
  },
  setDefaultEncoding(encoding) {
    this._writableState.defaultEncoding = encoding;
    return this;
  },
  get writable() {
    const state = this._writableState;
    return Boolean(state) && state.writable !== false && !state.ended && !state.destroyed;
  },
  set writable(value) {
    if (this._writableState) this._writableState.writable = Boolean(value);
  },
});

addShared(Writable.prototype, "_writableState", {
  writableEnded: "ended",
  writableFinished: "finished",
  writableLength: "length",
  writableHighWaterMark: "highWaterMark",
  writableObjectMode: "objectMode",
  writableNeedDrain: "needDrain",
  writableCorked: "corked",
});

// A Duplex inherits only from Readable.
Object.defineProperty(Writable, Symbol.hasInstance, {
  /** @this {Function} @param {any} [object] */
  value(object) {
    return (
      Object.prototype.isPrototypeOf.call(this.prototype, object) ||
      (this === Writable && object?._writableState?.abandon === abandon)
    );
  },
});

module.exports = { Writable };
