// A descriptor as a stream, such as `process.stdin`. It keeps the program alive only while it is being read.
"use strict";

const { Buffer } = require("buffer");
const loop = require("internal/loop");
const { read } = require("binding:fs");
const { terminalSize } = require("binding:process");
const { Readable } = require("internal/stream/readable");

const CHUNK_SIZE = 1 << 16;

class Input extends Readable {
  #room = Buffer.allocUnsafe(CHUNK_SIZE);
  #isWanted = false;

  /** @param {number} fd */
  constructor(fd) {
    super({ highWaterMark: CHUNK_SIZE });
    this.fd = fd;
    this.bytesRead = 0;
    this.on("pause", () => this.unref());
    this.on("resume", () => this.ref());
  }
  #take = () => {
    this.#isWanted = false;
    this.unref();
    let size;
    try {
      size = read(this.fd, this.#room);
    } catch (error) {
      return this.destroy(error);
    }
    this.bytesRead += size;
    this.push(size ? Buffer.from(this.#room.subarray(0, size)) : null);
  };
  _read() {
    this.#isWanted = true;
    if (this.readableFlowing !== false || this.listenerCount("readable")) this.ref();
  }
  /** @param {unknown} error @param {Done} done */
  _destroy(error, done) {
    this.#isWanted = false;
    this.unref();
    done(error);
  }
  /** @param {number} [size] */
  read(size) {
    if (!this.readableFlowing) this.ref();
    return super.read(size);
  }
  ref() {
    if (this.#isWanted) loop.readers.set(this.fd, this.#take);
    return this;
  }
  unref() {
    loop.readers.delete(this.fd);
    return this;
  }
}

/** @param {number} fd */
const openInput = (fd) => (terminalSize(fd) ? new (require("tty").ReadStream)(fd) : new Input(fd));

module.exports = { Input, openInput };
