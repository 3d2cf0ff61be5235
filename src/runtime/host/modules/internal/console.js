// The Console class. The global console is in C, and calls `standard`, an instance, for all but plain lines.
"use strict";

const { format } = require("internal/format");

/** @type {(value: unknown, options?: object) => string} */
const inspect = (value, options) => require("internal/inspect").inspect(value, options);

/** @type {(time: number) => string} */
function showDuration(time) {
  if (time < 1000) return `${Number(time.toFixed(3))}ms`;
  if (time < 60000) return `${(time / 1000).toFixed(3)}s`;
  const clock = new Date(time).toISOString().slice(14, 23);
  return time < 3600000
    ? `${clock.replace(/^0/, "")} (m:ss.mmm)`
    : `${Math.floor(time / 3600000)}:${clock} (h:mm:ss.mmm)`;
}

class Console {
  #options;
  #indent = "";
  /** @type {Map<string, number>} */
  #counts = new Map();
  /** @type {Map<string, number>} */
  #starts = new Map();

  /** @param {any} options @param {any} [stderr] */
  constructor(options, stderr) {
    this.#options = typeof options?.write === "function" ? { stdout: options, stderr } : { ...options };
    if (typeof this.#options.stdout?.write !== "function")
      throw require("internal/errors").coded(
        TypeError,
        "ERR_CONSOLE_WRITABLE_STREAM",
        "Console expects a writable stream instance for stdout",
      );
    this.#options.stderr ??= this.#options.stdout;
    for (const name of Object.getOwnPropertyNames(Console.prototype).slice(1))
      Reflect.set(this, name, Reflect.get(Object(this), name).bind(this));
  }

  /** @param {any} stream @returns {object} */
  #inspectOptions(stream) {
    const { colorMode = "auto", inspectOptions } = this.#options;
    const colors = colorMode === "auto" ? stream.isTTY && (stream.getColorDepth?.() ?? 4) > 2 : colorMode;
    return colors ? { colors, ...inspectOptions } : inspectOptions;
  }
  /** @param {any} stream @param {unknown[]} values */
  #print(stream, values) {
    const text = format(this.#inspectOptions(stream), values);
    stream.write(`${this.#indent ? this.#indent + text.replaceAll("\n", `\n${this.#indent}`) : text}\n`);
  }
  /** @param {string} indent */
  #setIndent(indent) {
    this.#indent = indent;
    this.#options.onIndent?.(indent !== "");
  }
  /** @param {string} method @param {string} label @param {unknown[]} values */
  #reportTime(method, label, values) {
    const start = this.#starts.get(label);
    if (start === undefined) process.emitWarning(`No such label '${label}' for console.${method}()`);
    else this.log("%s: %s", label, showDuration(performance.now() - start), ...values);
  }

  /** @param {unknown[]} values */
  log(...values) {
    this.#print(this.#options.stdout, values);
  }
  /** @param {unknown[]} values */
  warn(...values) {
    this.#print(this.#options.stderr, values);
  }
  /** @param {unknown} value @param {object} [options] */
  dir(value, options) {
    const { stdout } = this.#options;
    this.#print(stdout, [
      inspect(value, { customInspect: false, ...this.#inspectOptions(stdout), ...options }),
    ]);
  }
  time(label = "default") {
    if (this.#starts.has(`${label}`))
      process.emitWarning(`Label '${label}' already exists for console.time()`);
    else this.#starts.set(`${label}`, performance.now());
  }
  timeEnd(label = "default") {
    this.#reportTime("timeEnd", `${label}`, []);
    this.#starts.delete(`${label}`);
  }
  /** @param {unknown[]} values */
  timeLog(label = "default", ...values) {
    this.#reportTime("timeLog", `${label}`, values);
  }
  /** @param {unknown[]} values */
  trace(...values) {
    const trace = {
      name: "Trace",
      message: format(this.#inspectOptions(this.#options.stderr), values),
      stack: "",
    };
    Error.captureStackTrace(trace, Console.prototype.trace);
    this.warn(trace.stack);
  }
  /** @param {unknown} condition @param {unknown[]} values */
  assert(condition, ...values) {
    if (!condition)
      this.warn(values.length ? `Assertion failed: ${values.shift()}` : "Assertion failed", ...values);
  }
  clear() {
    if (this.#options.stdout.isTTY && process.env.TERM !== "dumb")
      this.#options.stdout.write("\x1b[1;1H\x1b[0J");
  }
  count(label = "default") {
    const count = (this.#counts.get(`${label}`) ?? 0) + 1;
    this.#counts.set(`${label}`, count);
    this.log(`${label}: ${count}`);
  }
  countReset(label = "default") {
    if (!this.#counts.delete(`${label}`)) process.emitWarning(`Count for '${label}' does not exist`);
  }
  /** @param {unknown[]} values */
  group(...values) {
    if (values.length) this.log(...values);
    this.#setIndent(this.#indent + " ".repeat(this.#options.groupIndentation ?? 2));
  }
  groupEnd() {
    this.#setIndent(this.#indent.slice(this.#options.groupIndentation ?? 2));
  }
  /** @param {unknown} data @param {string[]} [columns] */
  table(data, columns) {
    const isTable = data && typeof data === "object";
    this.log(
      isTable
        ? require("internal/table").drawTable(data, columns, this.#inspectOptions(this.#options.stdout))
        : data,
    );
  }
}

const { log, warn, group } = Console.prototype;
for (const [name, value] of Object.entries({
  debug: log,
  info: log,
  dirxml: log,
  error: warn,
  groupCollapsed: group,
}))
  Object.defineProperty(Console.prototype, name, { value, writable: true, configurable: true });

const { writeDirectly, mayBeColored, setGrouped } = require("binding:console_output");

/** @type {(descriptor: number, name: "stdout" | "stderr") => object} */
const standardStream = (descriptor, name) => ({
  isTTY: mayBeColored(descriptor),
  getColorDepth: () => require("tty").WriteStream.prototype.getColorDepth(),
  write: (/** @type {string} */ text) => writeDirectly(descriptor, text) || process[name].write(text),
});

module.exports = {
  Console,
  standard: new Console({
    stdout: standardStream(1, "stdout"),
    stderr: standardStream(2, "stderr"),
    onIndent: setGrouped,
  }),
};
