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

/** @constructor @this {AnyStream} @param {Options & ThisType<AnyStream>} [options] */
function Readable(options) {
  if (!(this instanceof Stream)) return new Readable(options);
  options ??= {};
  Stream.call(this, options);
  this._readableState = Object.assign(createState(this, options, "readable", ["read"]), {
    flowing: null,
    reading: false,
    isInRead: true,
    isScheduled: false,
    hasNews: false,
    endEmitted: false,
    wanted: 0,
    decoder: null,
    encoding: null,
    pipes: [],
  });
  if (options.encoding) this.setEncoding(options.encoding);
  construct(this, this._readableState, schedule);
}

/** @param {AnyStream} stream */
function request(stream) {
  const state = stream._readableState;
  if (state.reading || state.ended || state.destroyed || !state.constructed) return;
  if (state.length && state.length >= Math.max(state.highWaterMark, state.wanted)) return;
  state.reading = state.isInRead = true;
  try {
    stream._read(state.highWaterMark);
  } catch (error) {
    stream.destroy(error);
  }
  state.isInRead = false;
}

/** @param {AnyStream} stream */
function schedule(stream) {
  if (stream._readableState.isScheduled) return;
  stream._readableState.isScheduled = true;
  nextTick(deliver, stream);
}

/** @param {AnyStream} stream */
function deliver(stream) {
  const state = stream._readableState;
  state.isScheduled = false;
  if (state.destroyed) return;
  if (stream.listenerCount("readable")) {
    if (!state.hasNews) request(stream);
    if (state.hasNews) {
      state.hasNews = false;
      stream.emit("readable");
    }
  }
  while (state.flowing && stream.read() !== null);
}

/** @param {AnyStream} stream */
function emitEnd(stream) {
  const state = stream._readableState;
  if (state.endEmitted || state.length || state.destroyed) return;
  state.endEmitted = true;
  stream.emit("end");
  if (stream.allowHalfOpen === false) stream.end();
  destroyIfDone(stream);
}

/** @type {(state: Open, size?: number) => Chunk} */
function take(state, size) {
  let chunk;
  if (
    state.objectMode ||
    (size === undefined && state.flowing) ||
    state.buffer[0].length === (size ?? state.length)
  ) {
    chunk = state.buffer.shift();
  } else {
    const parts = [];
    for (
      let missing = Math.min(size ?? Infinity, state.length);
      missing > 0;
      missing -= parts.at(-1).length
    ) {
      const first = state.buffer[0];
      if (first.length > missing) state.buffer[0] = first.slice(missing);
      parts.push(first.length > missing ? first.slice(0, missing) : state.buffer.shift());
    }
    chunk = state.decoder ? parts.join("") : require("buffer").Buffer.concat(parts);
  }
  state.length -= state.objectMode ? 1 : chunk.length;
  return chunk;
}

/** @type {(stream: AnyStream, chunk: Chunk, isFirst?: boolean) => void} */
function store(stream, chunk, isFirst) {
  const state = stream._readableState;
  if (!state.objectMode && !chunk.length) return;
  if (state.flowing && !state.length && !state.isInRead && stream.listenerCount("data")) {
    stream.emit("data", chunk);
    return;
  }
  state.length += state.objectMode ? 1 : chunk.length;
  state.buffer[isFirst ? "unshift" : "push"](chunk);
  state.hasNews = true;
}

inherit(Readable, Stream, {
  push(chunk, encoding) {
    const state = this._readableState;
    state.reading = false;
    if (chunk === null) {
      if (state.decoder && !state.ended) store(this, state.decoder.end());
      state.ended = state.hasNews = true;
    } else if (state.ended) {
      this.destroy(streamError("ERR_STREAM_PUSH_AFTER_EOF", "stream.push() after EOF"));
    } else if (state.objectMode) {
      store(this, chunk);
    } else if (chunk !== undefined) {
      store(this, state.decoder ? state.decoder.write(chunkOf(chunk, encoding)) : chunkOf(chunk, encoding));
    }
    schedule(this);
    return !state.ended && (state.length < state.highWaterMark || !state.length);
  },
  unshift(chunk, encoding) {
    const { objectMode, decoder } = this._readableState;
    store(
      this,
      objectMode ? chunk : decoder ? chunk.toString(decoder.encoding) : chunkOf(chunk, encoding),
      true,
    );
    schedule(this);
  },
  read(size) {
    const state = this._readableState;
    size = state.objectMode && size ? 1 : (size ?? undefined);
    state.wanted = size ?? 0;
    request(this);
    const isReady =
      !state.destroyed && state.length && size !== 0 && (state.ended || state.length >= state.wanted);
    const chunk = isReady ? take(state, size) : null;
    if (state.ended && !state.length) nextTick(emitEnd, this);
    else if (!state.length && !state.flowing) request(this);
    if (isReady) this.emit("data", chunk);
    return chunk;
  },
  _read() {
    throw streamError("ERR_METHOD_NOT_IMPLEMENTED", "The _read() method is not implemented");
  },
  on(name, listener) {
    const state = this._readableState;
    Stream.prototype.on.call(this, name, listener);
    if (name === "data" && state.flowing !== false) this.resume();
    if (name === "readable") {
      state.flowing = false;
      state.hasNews ||= state.length > 0 || (state.ended && !state.endEmitted);
      schedule(this);
    }
    return this;
  },
  removeListener(name, listener) {
    Stream.prototype.removeListener.call(this, name, listener);
    if (name === "readable")
      nextTick(() => {
        if (this.listenerCount("readable")) return;
        if (this.listenerCount("data")) this.resume();
        else this._readableState.flowing ||= null;
      });
    return this;
  },
  resume() {
    const state = this._readableState;
    if (state.flowing) return this;
    state.flowing = !this.listenerCount("readable");
    nextTick(() => state.flowing && this.emit("resume"));
    schedule(this);
    return this;
  },
  pause() {
    if (this._readableState.flowing === false) return this;
    this._readableState.flowing = false;
    this.emit("pause");
    return this;
  },
  isPaused() {
    return this._readableState.flowing === false;
  },
  setEncoding(encoding) {
    const state = this._readableState;
    state.decoder = new (require("string_decoder").StringDecoder)(encoding);
    state.encoding = state.decoder.encoding;
    const text = state.buffer.map((/** @type {Chunk} */ chunk) => state.decoder.write(chunk)).join("");
    Object.assign(state, { buffer: text ? [text] : [], length: text.length });
    return this;
  },
  unpipe(target) {
    for (const link of [...this._readableState.pipes]) if (!target || link.target === target) link.detach();
    return this;
  },
  async *[Symbol.asyncIterator]() {
    const state = this._readableState;
    /** @type {Callable} */
    let wake = () => {};
    for (const name of ["readable", "end", "error", "close"]) this.on(name, () => wake());
    try {
      while (!state.endEmitted) {
        if (state.destroyed)
          throw state.errored ?? streamError("ERR_STREAM_PREMATURE_CLOSE", "Premature close");
        const chunk = this.read();
        if (chunk !== null) yield chunk;
        else if (!state.destroyed) await new Promise((resolve) => (wake = resolve));
      }
    } finally {
      if (!state.endEmitted) this.destroy();
    }
  },
  async toArray() {
    return Array.fromAsync(this);
  },
  get readable() {
    const state = this._readableState;
    return Boolean(state) && state.readable !== false && !state.endEmitted && !state.destroyed;
  },
  set readable(value) {
    if (this._readableState) this._readableState.readable = Boolean(value);
  },
});

Readable.prototype.addListener = Readable.prototype.on;
Readable.prototype.off = Readable.prototype.removeListener;

addShared(Readable.prototype, "_readableState", {
  readableEnded: "endEmitted",
  readableFlowing: "flowing",
  readableLength: "length",
  readableHighWaterMark: "highWaterMark",
  readableObjectMode: "objectMode",
  readableEncoding: "encoding",
});

/** @param {any} iterable @param {Options} [options] */
Readable.from = function from(iterable, options) {
  const items = typeof iterable === "string" || iterable instanceof Uint8Array ? [iterable] : iterable;
  const iterator = items[Symbol.asyncIterator]?.() ?? items[Symbol.iterator]();
  const next = async () => {
    const { value, done } = await iterator.next();
    return done ? null : await value;
  };
  return new Readable({
    objectMode: true,
    highWaterMark: 1,
    ...options,
    read() {
      next().then(
        (chunk) => nextTick(() => this.push(chunk)),
        (error) => this.destroy(error),
      );
    },
    /** @param {unknown} error @param {Done} done */
    destroy(error, done) {
      (async () => iterator.return?.())().then(
        () => done(error),
        (failure) => done(error ?? failure),
      );
    },
  });
};

module.exports = { Readable };
