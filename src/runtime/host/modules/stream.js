"use strict";

const { nextTick } = require("binding:loop");
const { defineLazily, defineMissing } = require("internal/lazy");
const { Stream, inherit, streamError } = require("internal/stream/base");
const { Readable } = require("internal/stream/readable");
const { Writable } = require("internal/stream/writable");

/** @constructor @this {AnyStream} @param {Options} [options] */
function Duplex(options) {
  if (!(this instanceof Stream)) return new Duplex(options);
  Readable.call(this, options);
  Writable.call(this, options);
  this.allowHalfOpen = options?.allowHalfOpen !== false;
}
inherit(Duplex, Readable, Writable.prototype);
Object.defineProperty(Duplex.prototype, "constructor", { value: Duplex });

const heldWrite = Symbol("heldWrite");

/** @constructor @this {AnyStream} @param {Options} [options] */
function Transform(options) {
  if (!(this instanceof Stream)) return new Transform(options);
  Duplex.call(this, options);
  this._readableState.isInRead = false;
  if (options?.transform) this._transform = options.transform;
  if (options?.flush) this._flush = options.flush;
  // The readable side ends even if a subclass has a `_final` of its own.
  this.once(
    "prefinish",
    () =>
      this._final === Transform.prototype._final ||
      Transform.prototype._final.call(this, (/** @type {unknown} */ error) => error && this.destroy(error)),
  );
}

inherit(Transform, Duplex, {
  _transform() {
    throw streamError("ERR_METHOD_NOT_IMPLEMENTED", "The _transform() method is not implemented");
  },
  _write(chunk, encoding, done) {
    const state = this._readableState;
    const before = state.length;
    this._transform(chunk, encoding, (/** @type {unknown} */ error, /** @type {Chunk} */ result) => {
      if (error) return done(error);
      if (result != null) this.push(result);
      if (this.writableEnded || state.length === before || state.length < state.highWaterMark) done();
      else this[heldWrite] = done;
    });
  },
  _read() {
    const done = this[heldWrite];
    this[heldWrite] = undefined;
    done?.();
  },
  _final(done) {
    /** @type {Done} */
    const end = (error, result) => {
      if (!error && result != null) this.push(result);
      if (!error) this.push(null);
      done(error);
    };
    if (this._flush) this._flush(end);
    else end();
  },
});

/** @constructor @this {AnyStream} @param {Options} [options] */
function PassThrough(options) {
  if (!(this instanceof Stream)) return new PassThrough(options);
  Transform.call(this, options);
}
inherit(PassThrough, Transform, { _transform: (chunk, encoding, done) => done(null, chunk) });

/** @type {(stream: AnyStream, options: any, callback?: Done) => () => void} */
function finished(stream, options, callback) {
  if (typeof options === "function") [options, callback] = [{}, options];
  let reads =
    options?.readable !== false && Boolean(stream._readableState ?? stream.readable) && !stream.readableEnded;
  let writes =
    options?.writable !== false &&
    Boolean(stream._writableState ?? stream.writable) &&
    !stream.writableFinished;
  /** @type {Done} */
  const report = (error) => {
    const call = callback;
    callback = undefined;
    if (error) call?.(error);
    else call?.();
  };
  const handlers = {
    end() {
      reads = false;
      if (!writes) report();
    },
    finish() {
      writes = false;
      if (!reads) report();
    },
    error: report,
    close: () =>
      report(
        stream.errored ?? ((reads || writes) && streamError("ERR_STREAM_PREMATURE_CLOSE", "Premature close")),
      ),
  };
  const listeners = Object.entries(handlers);
  for (const [name, listener] of listeners) stream.on(name, listener);
  if (stream.closed || !(reads || writes)) nextTick(handlers.close);
  return () => listeners.forEach(([name, listener]) => stream.removeListener(name, listener));
}

/** @type {(...stages: any[]) => AnyStream | undefined} */
function pipeline(...stages) {
  let callback = stages.pop();
  if (Array.isArray(stages[0]) && stages.length === 1) stages = stages[0];
  /** @type {AnyStream[]} */
  const streams = [];
  /** @type {Done} */
  const report = (error, value) => {
    if (error) for (const stream of streams) if (!stream._isStdio) stream.destroy?.();
    if (callback) nextTick(callback, error, value);
    callback = undefined;
  };
  /** @type {any} */
  let previous;
  for (const [index, stage] of stages.entries()) {
    const isLast = index === stages.length - 1;
    const made = typeof stage === "function" ? stage(previous) : stage;
    if (isLast && typeof made?.then === "function") {
      made.then((/** @type {unknown} */ value) => report(undefined, value), report);
      break;
    }
    const stream = typeof made.on === "function" ? made : Readable.from(made);
    streams.push(stream);
    const waits = stream._isStdio ? previous : stream;
    const isWritten = waits === stage && index > 0;
    finished(
      waits,
      { readable: !(isLast && isWritten), writable: isWritten },
      (error) => (error || isLast) && report(error),
    );
    if (typeof stage !== "function") previous?.pipe(stream);
    else if (isLast) stream.resume();
    previous = stream;
  }
  return previous;
}

Object.assign(Stream, { Stream, Readable, Writable, Duplex, Transform, PassThrough, finished, pipeline });
defineMissing(
  Stream,
  "stream",
  "compose addAbortSignal duplexPair isReadable isWritable isDestroyed isErrored isDisturbed getDefaultHighWaterMark setDefaultHighWaterMark",
);

module.exports = defineLazily(Stream, { promises: () => require("stream/promises") });
