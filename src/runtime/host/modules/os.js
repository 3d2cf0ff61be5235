// What Linux tells through /proc and /etc needs no C.
"use strict";

/** @type {(path: string) => string} */
const read = (path) => require("fs").readFileSync(path, "utf8");
/** @type {(name: string) => string} */
const kernel = (name) => read(`/proc/sys/kernel/${name}`).trim();
/** @type {(path: string, name: string) => string} */
const field = (path, name) => new RegExp(`^${name}\\s*:\\s*(.*)`, "m").exec(read(path))?.[1] ?? "";
/** @type {(name: string) => number} */
const memory = (name) => parseInt(field("/proc/meminfo", name)) * 1024;

function userInfo() {
  const [uid, gid] = ["Uid", "Gid"].map((name) => Number(field("/proc/self/status", name).split("\t")[1]));
  const entry = read("/etc/passwd")
    .split("\n")
    .map((line) => line.split(":"))
    .find((fields) => fields[2] === `${uid}`);
  if (!entry) throw require("internal/errors").coded(Error, "ERR_SYSTEM_ERROR", `No user has the id ${uid}`);
  return { __proto__: null, uid, gid, username: entry[0], homedir: entry[5], shell: entry[6] };
}

function cpus() {
  const model = field("/proc/cpuinfo", "model name");
  const speed = Math.trunc(Number(field("/proc/cpuinfo", "cpu MHz")));
  return Array.from(read("/proc/stat").matchAll(/^cpu\d+ (.*)/gm), ([, ticks]) => {
    const [user, nice, sys, idle, , irq] = ticks.split(" ").map((count) => Number(count) * 10);
    return { model, speed, times: { user, nice, sys, idle, irq } };
  });
}

module.exports = {
  EOL: "\n",
  devNull: "/dev/null",
  constants: {
    signals: Object.fromEntries(
      [...require("internal/signals").entries()].slice(1).map(([number, name]) => [name, number]),
    ),
  },
  arch: () => process.arch,
  availableParallelism: () =>
    BigInt(`0x${field("/proc/self/status", "Cpus_allowed").replaceAll(",", "")}`)
      .toString(2)
      .replaceAll("0", "").length,
  cpus,
  endianness: () => "LE",
  freemem: () => memory("MemAvailable"),
  homedir: () => process.env.HOME ?? userInfo().homedir,
  hostname: () => kernel("hostname"),
  loadavg: () => read("/proc/loadavg").split(" ", 3).map(Number),
  machine: () => "x86_64",
  platform: () => process.platform,
  release: () => kernel("osrelease"),
  tmpdir: () =>
    (process.env.TMPDIR || process.env.TMP || process.env.TEMP || "/tmp").replace(/(?<=.)\/$/, ""),
  totalmem: () => memory("MemTotal"),
  type: () => kernel("ostype"),
  uptime: () => parseFloat(read("/proc/uptime")),
  userInfo,
  version: () => kernel("version"),
};

require("internal/lazy").defineMissing(module.exports, "os", "getPriority setPriority networkInterfaces");
