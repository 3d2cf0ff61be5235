const log = [];
setTimeout(() => log.push("timeout 40"), 40);
setTimeout(() => {
  log.push("timeout");
  Promise.resolve().then(() => log.push("its job"));
  process.nextTick(() => log.push("its tick"));
  setTimeout(() => log.push("inner timeout"), 0);
  setImmediate(() => log.push("inner immediate"));
}, 0);
clearTimeout(+setTimeout(() => log.push("cleared"), 0));
setTimeout(() => log.push("unreferenced"), 60_000).unref();
setImmediate((word) => log.push(word), "immediate");
clearImmediate(setImmediate(() => log.push("cleared")));
queueMicrotask(() => {
  log.push("job");
  process.nextTick(() => log.push("tick from job"));
});
Promise.resolve().then(() => log.push("second job"));
process.nextTick((a, b) => log.push(a + b), "ti", "ck");
let rounds = 0;
const interval = setInterval(() => ++rounds === 3 && clearInterval(interval), 1);
process.on("exit", () => console.log(log.filter((entry) => entry !== "timeout 40").join(), log.length, rounds));
// expect: tick,job,second job,tick from job,timeout,its tick,its job,immediate,inner immediate,inner timeout 11 3
