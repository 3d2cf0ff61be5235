// Most programs only read `argv` or write to `stdout`, so the rest loads when it is used.
"use strict";

const system = require("binding:process");
const { defineLazily } = require("internal/lazy");

const errors = () => require("internal/errors");
const lifetime = () => require("internal/lifetime");

// These stand in until internal/lifetime has made `process` a real EventEmitter.
/** @type {Record<string, Callable>} */
const prototype = { constructor: function process() {} };
const emitterMethods = `on once off emit addListener removeListener removeAllListeners prependListener prependOnceListener
listeners rawListeners listenerCount eventNames setMaxListeners getMaxListeners`;
for (const name of emitterMethods.split(/\s/))
  prototype[name] = function (...parameters) {
    lifetime();
    return /** @type {Open} */ (require("events").prototype)[name].apply(this, parameters);
  };

function readEnvironment() {
  /** @type {Record<string, string>} */
  const variables = {};
  for (const entry of system.listEnvironment()) {
    const split = entry.indexOf("=");
    if (split > 0) variables[entry.slice(0, split)] = entry.slice(split + 1);
  }
  /** @param {string | symbol} name */
  const changed = (name) => name !== "TZ" || !system.setTimeZone(variables.TZ);
  return new Proxy(variables, {
    set: (_, name, value) => Reflect.set(variables, name, `${value}`) && changed(name),
    deleteProperty: (_, name) => Reflect.deleteProperty(variables, name) && changed(name),
  });
}

function hrtime([seconds, nanoseconds] = [0, 0]) {
  const time = system.nanoseconds() - BigInt(seconds) * 1_000_000_000n - BigInt(nanoseconds);
  return [Number(time / 1_000_000_000n), Number(time % 1_000_000_000n)];
}
hrtime.bigint = system.nanoseconds;

function memoryUsage() {
  const [, , , heapTotal, heapUsed] = system.usage();
  return { rss: memoryUsage.rss(), heapTotal, heapUsed, external: 0, arrayBuffers: 0 };
}
memoryUsage.rss = () => 4096 * require("binding:fs").readFile("/proc/self/statm", "latin1", 0).split(" ")[1];

const argv = system.listArguments();
const identity = system.identity();
/** @type {any} */
let exitCode;

/** @type {Open} */
const process = {
  __proto__: prototype,
  title: "glowplug",
  version: "v20.20.0",
  versions: { node: "20.20.0", glowplug: system.version },
  release: { name: "node" },
  arch: "x64",
  platform: "linux",
  features: { require_module: true },
  config: { variables: {} },
  pid: identity[0],
  ppid: identity[1],
  argv,
  argv0: argv[0],
  execPath: argv[0],
  execArgv: [],
  _exiting: false,
  cwd: system.cwd,
  chdir: system.chdir,
  nextTick: require("binding:loop").nextTick,
  hrtime,
  memoryUsage,
  uptime: () => require("binding:loop").now() / 1000,
  getuid: () => identity[2],
  geteuid: () => identity[3],
  getgid: () => identity[4],
  getegid: () => identity[5],
  /** @param {string} name */
  getBuiltinModule: (name) => (require("module").isBuiltin(name) ? require(name) : undefined),
  /** @type {Callable} */
  emitWarning: (...parameters) => lifetime().warn(...parameters),
  /** @param {number} pid @param {string | number} [signal] */
  kill: (pid, signal) => lifetime().kill(pid, signal),
  abort: () => lifetime().kill(process.pid, "SIGABRT"),
  openStdin: () => process.stdin.resume(),
  setSourceMapsEnabled() {},
  /** @param {NodeJS.CpuUsage} [before] */
  cpuUsage(before) {
    const [user, kernel] = system.usage();
    return { user: user - (before?.user ?? 0), system: kernel - (before?.system ?? 0) };
  },
  resourceUsage() {
    const [userCPUTime, systemCPUTime, maxRSS] = system.usage();
    return { userCPUTime, systemCPUTime, maxRSS };
  },
  /** @param {string | number} [mask] */
  umask(mask) {
    const before = system.umask(mask === undefined ? 0 : require("internal/fs/arguments").modeOf(mask));
    if (mask === undefined) system.umask(before);
    return before;
  },
  get exitCode() {
    return exitCode;
  },
  set exitCode(code) {
    if (
      code != null &&
      !Number.isSafeInteger(code) &&
      !(typeof code === "string" && code && Number.isInteger(+code))
    )
      errors().checkInteger("code", code, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
    exitCode = code;
  },
  /** @param {string | number} [code] */
  exit(code) {
    if (code !== undefined) process.exitCode = code;
    process.reallyExit(process._finish(0, false));
  },
  reallyExit: system.exit,
  /**
   * Emits "exit", once, and gives the status.
   * @type {(fallback: number, isFailure: boolean) => number}
   */
  _finish(fallback, isFailure) {
    if (isFailure) exitCode = fallback;
    if (!process._exiting) {
      process._exiting = true;
      if (process._events || Object.hasOwn(process, "emit"))
        process.emit("exit", Number(exitCode ?? fallback));
    }
    return (exitCode ?? fallback) | 0;
  },
};

Object.defineProperty(process, Symbol.toStringTag, { value: "process", writable: true, configurable: true });

module.exports = defineLazily(process, {
  env: readEnvironment,
  stdout: () => require("internal/output").openOutput(1),
  stderr: () => require("internal/output").openOutput(2),
  stdin: () => require("internal/input").openInput(0),
  mainModule: () => require("binding:module")._createRequire("/").main,
});
