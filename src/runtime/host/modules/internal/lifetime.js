// The events of `process`: signals, warnings, failures and the end. The host calls `idle`, `uncaught` and
// `rejected`, if this has been loaded.
"use strict";

const EventEmitter = require("events");
/** @type {Pick<import("events"), "on" | "emit" | "listenerCount"> & Open} */
const process = require("process");
const system = require("binding:process");

const errors = () => require("internal/errors");
const signals = require("internal/signals");

const prototype = Object.getPrototypeOf(process);
for (const name of Object.keys(prototype)) if (name !== "constructor") delete prototype[name];
Object.setPrototypeOf(prototype, EventEmitter.prototype);
EventEmitter.call(process);

/** @type {(name: string, catches: boolean) => void} */
function followSignal(name, catches) {
  const number = signals.indexOf(name);
  if (number < 0 || process.listenerCount(name)) return;
  system.catchSignal(number, catches);
  /** @param {number} caught */
  require("internal/loop").onSignal = (caught) => process.emit(signals[caught], signals[caught], caught);
}
process.on("removeListener", (name) => followSignal(name, false));
process.on("newListener", (name) => followSignal(name, true));

process.on("warning", ({ name, code, message, detail }) => {
  if (process.env.NODE_NO_WARNINGS === "1") return;
  process.stderr.write(
    `(glowplug:${process.pid}) ${code ? `[${code}] ` : ""}${name}: ${message}\n${detail ? `${detail}\n` : ""}`,
  );
});

module.exports = {
  idle: () => process.emit("beforeExit", Number(process.exitCode ?? 0)),
  /** @param {unknown} reason @param {Promise<unknown>} promise */
  rejected: (reason, promise) => process.emit("unhandledRejection", reason, promise),
  /** @param {unknown} error @param {boolean} isRejection */
  uncaught(error, isRejection) {
    const origin = isRejection ? "unhandledRejection" : "uncaughtException";
    process.emit("uncaughtExceptionMonitor", error, origin);
    return process.emit("uncaughtException", error, origin);
  },
  /** @param {any} warning @param {string | Options} [type] @param {string} [code] */
  warn(warning, type, code) {
    /** @type {Options} */
    const options = typeof type === "object" && type !== null ? type : { type, code };
    if (typeof warning === "string") {
      warning = new Error(warning);
      warning.name = typeof options.type === "string" && options.type ? options.type : "Warning";
      for (const name of ["code", "detail"])
        if (typeof options[name] === "string") warning[name] = options[name];
    }
    if (!(warning instanceof Error))
      throw errors().invalidType("warning", "of type string or an instance of Error", warning);
    if (warning.name !== "DeprecationWarning" || !process.noDeprecation)
      process.nextTick(() => process.emit("warning", warning));
  },
  /** @param {number} pid @param {any} [signal] */
  kill(pid, signal = "SIGTERM") {
    if (pid != (pid | 0)) throw errors().invalidType("pid", "number", pid);
    const number = signal === (signal | 0) ? signal : signals.indexOf(signal);
    if (number < 0) throw errors().coded(TypeError, "ERR_UNKNOWN_SIGNAL", `Unknown signal: ${signal}`);
    return system.kill(pid | 0, number);
  },
};
