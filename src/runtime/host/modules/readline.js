// Lines from a stream. On a terminal, editing is the terminal's own.
"use strict";

const EventEmitter = require("events");
const { StringDecoder } = require("string_decoder");
const { defineLazily, defineMissing } = require("internal/lazy");

class Interface extends EventEmitter {
  #decoder = new StringDecoder();
  #unfinished = "";
  #sawReturn = false;
  #prompt;
  /** @type {((line: string) => void) | undefined} */
  #answer;

  /** @param {Open} input @param {AnyStream} [output] */
  constructor(input, output) {
    super();
    const options = typeof input?.on === "function" ? { input, output } : input;
    this.input = options.input;
    this.output = options.output;
    this.terminal = false;
    this.line = "";
    this.#prompt = options.prompt ?? "> ";
    const listeners = Object.entries({
      /** @param {string | Buffer} chunk */
      data: (chunk) => this.write(chunk),
      /** @param {Error} error */
      error: (error) => this.emit("error", error),
      end: () => {
        if (this.#unfinished) this.emit("line", this.#unfinished);
        this.close();
      },
    });
    for (const [name, listener] of listeners) this.input.on(name, listener);
    this.once("close", () =>
      listeners.forEach(([name, listener]) => this.input.removeListener(name, listener)),
    );
    this.input.resume();
  }
  /** @param {string | Buffer} chunk */
  write(chunk) {
    let text = this.#decoder.write(chunk);
    if (!text) return;
    if (this.#sawReturn && text[0] === "\n") text = text.slice(1);
    this.#sawReturn = text.endsWith("\r");
    const lines = text.split(text.includes("\r") ? /\r\n?|\n/ : "\n");
    lines[0] = this.#unfinished + lines[0];
    this.#unfinished = lines.pop() ?? "";
    for (const line of lines) {
      const answer = this.#answer;
      this.#answer = undefined;
      if (answer) answer(line);
      else this.emit("line", line);
    }
  }
  /** @param {string} query @param {any} options @param {(line: string) => void} [answer] */
  question(query, options, answer = options) {
    if (this.closed)
      throw require("internal/errors").coded(Error, "ERR_USE_AFTER_CLOSE", "readline was closed");
    this.#answer ??= answer;
    this.resume().output?.write(query);
  }
  prompt() {
    (this.closed ? this : this.resume()).output?.write(this.#prompt);
  }
  /** @param {string} prompt */
  setPrompt(prompt) {
    this.#prompt = prompt;
  }
  getPrompt() {
    return this.#prompt;
  }
  /** @type {(paused: boolean, action: "pause" | "resume") => this} */
  #setPaused(paused, action) {
    if (paused === Boolean(this.paused)) return this;
    this.input[action]();
    /** @type {boolean} */
    this.paused = paused;
    this.emit(action);
    return this;
  }
  pause() {
    return this.#setPaused(true, "pause");
  }
  resume() {
    return this.#setPaused(false, "resume");
  }
  close() {
    if (this.closed) return;
    this.pause();
    this.closed = true;
    this.emit("close");
  }
  [Symbol.dispose]() {
    this.close();
  }
  [Symbol.asyncIterator]() {
    /** @type {string[]} */
    const lines = [];
    /** @type {Error[]} */
    const errors = [];
    /** @type {Callable | undefined} */
    let wake;
    this.on("line", (line) => {
      if (lines.push(line) > 1024) this.pause();
      wake?.();
    });
    this.on("error", (error) => errors.push(error) && wake?.());
    this.on("close", () => wake?.());
    return (async function* (reader) {
      while (lines.length || !reader.closed) {
        if (lines.length) yield lines.shift();
        else if (errors.length) throw errors[0];
        else
          await new Promise((resolve) => {
            wake = resolve;
            reader.resume();
          });
        wake = undefined;
      }
    })(this);
  }
}

/** @type {(stream: AnyStream | undefined, codes: string[], done?: Done) => boolean} */
const control = (stream, codes, done) =>
  stream?.write(codes.map((code) => `\x1b[${code}`).join(""), done) ?? true;
/** @type {(distance: number, back: string, forward: string) => string[]} */
const step = (distance, back, forward) =>
  distance ? [Math.abs(distance) + (distance < 0 ? back : forward)] : [];

module.exports = {
  Interface,
  /** @param {Open} input @param {AnyStream} [output] */
  createInterface: (input, output) => new Interface(input, output),
  /** @param {AnyStream} stream @param {number} direction @param {Done} [done] */
  clearLine: (stream, direction, done) =>
    control(stream, [direction < 0 ? "1K" : direction > 0 ? "0K" : "2K"], done),
  /** @param {AnyStream} stream @param {Done} [done] */
  clearScreenDown: (stream, done) => control(stream, ["0J"], done),
  /** @param {AnyStream} stream @param {number} x @param {number} y @param {Done} [done] */
  moveCursor: (stream, x, y, done) => control(stream, [...step(x, "D", "C"), ...step(y, "A", "B")], done),
  /** @param {AnyStream} stream @param {number} x @param {number | Done} [y] @param {Done} [done] */
  cursorTo: (stream, x, y, done) =>
    typeof y === "number"
      ? control(stream, [`${y + 1};${x + 1}H`], done)
      : control(stream, [`${x + 1}G`], y ?? done),
};

defineMissing(module.exports, "readline", "emitKeypressEvents");
defineLazily(module.exports, { promises: () => require("readline/promises") });
