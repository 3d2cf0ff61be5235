process.once("beforeExit", (code) => setTimeout(() => console.log("revived", code), 1));
process.on("uncaughtException", (error, origin) => console.log(origin, error.message));
process.once("unhandledRejection", (reason) => console.log("rejection", reason));
process.on("exit", (code) => {
  console.log("exit", code, process instanceof require("events"));
  setTimeout(() => console.log("too late"));
});
process.on("SIGUSR2", (name) => console.log(name));
setTimeout(() => {
  process.kill(process.pid, "SIGUSR2");
  setTimeout(() => Promise.reject(new Error("second")), 20);
});
Promise.reject(1);
process.env.NUMBER = 5;
console.log(typeof process.env.NUMBER, String(process), process.hrtime().length, process.memoryUsage().rss > 0);
throw new Error("thrown");
// expect: string [object process] 2 true
// expect: uncaughtException thrown
// expect: rejection 1
// expect: SIGUSR2
// expect: unhandledRejection second
// expect: revived 0
// expect: exit 0 true
