"use strict";

const { terminalSize, setRawInput } = require("binding:process");
const { defineLazily } = require("internal/lazy");

/** @type {(fd: number) => boolean} */
const isatty = (fd) => Number.isInteger(fd) && fd >= 0 && fd < 2 ** 31 && terminalSize(fd) !== undefined;

function getColorDepth(
  { FORCE_COLOR, NO_COLOR, NODE_DISABLE_COLORS, TERM = "", COLORTERM, TMUX } = process.env,
) {
  if (FORCE_COLOR !== undefined) return { "": 4, 1: 4, true: 4, 2: 8, 3: 24 }[FORCE_COLOR] ?? 1;
  if (NO_COLOR !== undefined || NODE_DISABLE_COLORS !== undefined || TERM === "dumb") return 1;
  if (TMUX || COLORTERM === "truecolor" || COLORTERM === "24bit") return 24;
  if (TERM.startsWith("xterm-256")) return 8;
  return COLORTERM || /ansi|color|linux|^(rxvt|screen|xterm|vt100|konsole)/.test(TERM) ? 4 : 1;
}

function makeWriteStream() {
  class WriteStream extends require("internal/output").Output {
    isTTY = true;

    /** @param {number} fd */
    constructor(fd) {
      super(fd);
      const [columns, rows] = terminalSize(fd) ?? [];
      this.columns = columns;
      this.rows = rows;
    }
    getWindowSize() {
      return [this.columns, this.rows];
    }
    /** @type {(count?: number | NodeJS.ProcessEnv, environment?: NodeJS.ProcessEnv) => boolean} */
    hasColors(count, environment) {
      return typeof count === "number" ? count <= 2 ** getColorDepth(environment) : this.hasColors(16, count);
    }
  }
  WriteStream.prototype.getColorDepth = getColorDepth;
  for (const name of ["cursorTo", "moveCursor", "clearLine", "clearScreenDown"])
    WriteStream.prototype[name] = function (/** @type {unknown[]} */ ...parameters) {
      return /** @type {Open} */ (require("readline"))[name](this, ...parameters);
    };
  return WriteStream;
}

const makeReadStream = () =>
  class ReadStream extends require("internal/input").Input {
    isTTY = true;
    isRaw = false;

    /** @param {unknown} isRaw */
    setRawMode(isRaw) {
      setRawInput((this.isRaw = Boolean(isRaw)));
      return this;
    }
  };

module.exports = defineLazily({ isatty }, { ReadStream: makeReadStream, WriteStream: makeWriteStream });
