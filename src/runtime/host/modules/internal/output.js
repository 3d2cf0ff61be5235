// `process.stdout` and `process.stderr`. The host buffers their bytes, so a write is always done at once.
"use strict";

const { write } = require("binding:fs");
const { terminalSize } = require("binding:process");
const { Writable } = require("internal/stream/writable");

class Output extends Writable {
  /** @param {number} fd */
  constructor(fd) {
    super({ decodeStrings: false, autoDestroy: false });
    this.fd = fd;
    this._isStdio = true;
  }
  /** @param {Chunk} chunk @param {string | Done} [encoding] @param {Done} [callback] */
  write(chunk, encoding, callback) {
    if (typeof chunk !== "string" || encoding !== undefined || callback !== undefined || this.writableEnded)
      return super.write(chunk, encoding, callback) || !this.writableEnded;
    write(this.fd, chunk);
    return true;
  }
  /** @param {Chunk} chunk @param {BufferEncoding} encoding @param {Done} done */
  _write(chunk, encoding, done) {
    write(
      this.fd,
      typeof chunk === "string" && encoding !== "utf8"
        ? require("buffer").Buffer.from(chunk, encoding)
        : chunk,
    );
    done();
  }
  cork() {}
}

/** @type {{write: unknown}[]} */
const opened = [];
const ownWrite = Output.prototype.write;

module.exports = {
  Output,
  /** @param {number} fd */
  openOutput: (fd) => (opened[fd] = terminalSize(fd) ? new (require("tty").WriteStream)(fd) : new Output(fd)),
  /**
   * Whether the program has replaced `write`, to see what the console prints.
   * @param {number} fd
   */
  isCaptured: (fd) => opened[fd] !== undefined && opened[fd].write !== ownWrite,
};
