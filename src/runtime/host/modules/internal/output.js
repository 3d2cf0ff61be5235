// `process.stdout` and `process.stderr`. The host buffers their bytes, so a write is always done at once.
"use strict";

const { write } = require("binding:fs");
const { terminalSize } = require("binding:process");
const { Writable } = require("internal/stream/writable");

class Output extends Writable {
  constructor(fd) {
    super({ decodeStrings: false, autoDestroy: false });
    this.fd = fd;
    this._isStdio = true;
  }
  write(chunk, encoding, callback) {
    if (typeof chunk !== "string" || encoding !== undefined || callback !== undefined || this.writableEnded)
      return super.write(chunk, encoding, callback) || !this.writableEnded;
    write(this.fd, chunk);
    return true;
  }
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

const opened = [];
const ownWrite = Output.prototype.write;

module.exports = {
  Output,
  openOutput: (fd) => (opened[fd] = terminalSize(fd) ? new (require("tty").WriteStream)(fd) : new Output(fd)),
  /** Whether the program has replaced `write`, to see what the console prints. */
  isCaptured: (fd) => opened[fd] !== undefined && opened[fd].write !== ownWrite,
};
