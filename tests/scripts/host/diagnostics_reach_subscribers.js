const { channel, tracingChannel } = require("diagnostics_channel");
const [plain, tracing] = [channel("plain"), tracingChannel("work")];
console.log(plain.hasSubscribers, tracing.hasSubscribers);
channel("plain").subscribe(console.log);
plain.publish(1);
tracing.subscribe({ end: (context) => console.log("end", context), asyncEnd: (context) => console.log("later", context) });
tracing.traceSync((n) => n + 1, {}, null, 1);
tracing.tracePromise(async () => 3).then(console.log);
// expect: false false
// expect: 1 plain
// expect: end { result: 2 }
// expect: end {}
// expect: later { result: 3 }
// expect: 3
