const EventEmitter = require("events");
const { inherits } = require("util");
function Old() {}
inherits(Old, EventEmitter);
const emitter = new Old(),
  seen = [];
const note = (name) =>
  function (...values) {
    seen.push(name + values + (this === emitter));
  };
const first = note("first");
emitter
  .on("removeListener", (name) => seen.push(`-${name}`))
  .on("newListener", (name) => seen.push(`+${name}`));
emitter.on("a", first).once("a", note("once")).prependListener("a", note("front"));
console.log(
  emitter.emit("a", 1, 2),
  emitter.emit("a"),
  emitter.emit("b"),
  emitter.listenerCount("a"),
  emitter.eventNames(),
);
emitter.off("a", first).once("b", first);
console.log(
  emitter.listeners("b")[0] === first,
  emitter.rawListeners("b")[0].listener === first,
  new Old().eventNames(),
);
emitter.removeAllListeners();
console.log(seen.join(" "), emitter.eventNames());
for (const action of [
  () => emitter.emit("error", new Error("own")),
  () => emitter.emit("error", "text"),
  () => emitter.on("a", 1),
])
  try {
    action();
  } catch (error) {
    console.log(error.code, error.message);
  }
(async () => {
  const waiting = EventEmitter.once(emitter, "ready");
  emitter.emit("ready", 1, 2);
  console.log(await waiting);
  const items = EventEmitter.on(emitter, "item");
  emitter.emit("item", 1);
  emitter.emit("item", 2);
  emitter.emit("error", "stop");
  try {
    for await (const item of items) console.log(item);
  } catch (error) {
    console.log(error, emitter.eventNames());
  }
})();

// expect: true true false 2 [ 'removeListener', 'newListener', 'a' ]
// expect: true true []
// expect: +a +a +a front1,2true first1,2true -a once1,2true fronttrue firsttrue -a +b -newListener -a -b []
// expect: undefined own
// expect: ERR_UNHANDLED_ERROR Unhandled error. ('text')
// expect: ERR_INVALID_ARG_TYPE The "listener" argument must be of type function. Received type number (1)
// expect: [ 1, 2 ]
// expect: [ 1 ]
// expect: [ 2 ]
// expect: stop []
