// Files as streams.
"use strict";

const fs = require("fs");
const { Buffer } = require("buffer");
const { optionsOf, pathOf } = require("internal/fs/arguments");
const { inherit } = require("internal/stream/base");
const { Readable } = require("internal/stream/readable");
const { Writable } = require("internal/stream/writable");

const handle = Symbol("handle");

/** @type {(stream: AnyStream, path: PathLike, options: Options, flags: string) => Options} */
function describe(stream, path, options, flags) {
  const { fd = null, start, mode = 0o666 } = options;
  if (typeof fd === "object" && fd !== null) stream[handle] = fd;
  Object.assign(stream, {
    fd: fd?.fd ?? fd,
    path: fd === null ? pathOf(path) : undefined,
    flags: options.flags ?? flags,
    mode,
    start,
    pos: start,
  });
  return { ...options, autoDestroy: options.autoClose !== false };
}

/** @type {StreamMembers} */
const shared = {
  _construct(done) {
    if (this.fd === null) this.open(done);
    else done();
  },
  open(done = (error) => error && this.destroy(error)) {
    fs.open(this.path, this.flags, this.mode, (error, fd) => {
      if (error) return done(error);
      if (this.destroyed) return fs.close(fd);
      this.fd = fd;
      done();
      this.emit("open", fd);
      this.emit("ready");
    });
  },
  _destroy(error, done) {
    const { fd } = this;
    this.fd = null;
    if (this[handle]) this[handle].fd = -1;
    if (fd === null) done(error);
    else fs.close(fd, (failure) => done(error ?? failure));
  },
  close(callback) {
    if (callback && this.closed) process.nextTick(callback);
    else if (callback) this.once("close", callback);
    if (this._writableState) this._writableState.autoDestroy = true;
    if (this._writableState && !this.writableFinished) this.end();
    else this.destroy();
  },
  get pending() {
    return this.fd === null;
  },
};

/** @constructor @this {AnyStream} @param {PathLike} path @param {Options} options */
function ReadStream(path, options) {
  if (!(this instanceof ReadStream)) return new ReadStream(path, options);
  options = optionsOf(options);
  Readable.call(this, { highWaterMark: 1 << 16, ...describe(this, path, options, "r") });
  Object.assign(this, { end: options.end ?? Infinity, bytesRead: 0 });
}

inherit(ReadStream, Readable, shared);
/** @this {AnyStream} @param {number} size */
ReadStream.prototype._read = function (size) {
  size = Math.min(size, this.end + 1 - (this.pos ?? this.bytesRead));
  if (size <= 0) return this.push(null);
  fs.read(this.fd, Buffer.allocUnsafe(size), 0, size, this.pos, (error, count, buffer) => {
    if (error) return this.destroy(error);
    this.bytesRead += count;
    if (this.pos !== undefined) this.pos += count;
    this.push(count ? buffer.subarray(0, count) : null);
  });
};

/** @constructor @this {AnyStream} @param {PathLike} path @param {Options} options */
function WriteStream(path, options) {
  if (!(this instanceof WriteStream)) return new WriteStream(path, options);
  options = optionsOf(options);
  Writable.call(this, { defaultEncoding: options.encoding, ...describe(this, path, options, "w") });
  this.bytesWritten = 0;
}

inherit(WriteStream, Writable, shared);
/** @this {AnyStream} @param {{chunk: Buffer}[]} entries @param {Done} done */
WriteStream.prototype._writev = function (entries, done) {
  const bytes = Buffer.concat(entries.map(({ chunk }) => chunk));
  fs.write(this.fd, bytes, 0, bytes.length, this.pos, (error, count = 0) => {
    this.bytesWritten += count;
    if (this.pos !== undefined) this.pos += count;
    done(error);
  });
};

module.exports = { ReadStream, WriteStream };
