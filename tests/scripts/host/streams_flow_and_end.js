const { Readable, Writable, Transform, PassThrough, pipeline, promises } = require("stream");
function Upper() {
  Transform.call(this);
}
require("util").inherits(Upper, Transform);
Upper.prototype._transform = (chunk, encoding, done) => done(null, `${chunk}`.toUpperCase());
Upper.prototype._flush = (done) => done(null, "!");

(async () => {
  let text = "";
  const slow = new Writable({ highWaterMark: 1, write: (chunk, encoding, done) => setImmediate(done, null, (text += chunk)) });
  await promises.pipeline(Readable.from(["a", "b", "c"]), new Upper(), slow);
  console.log(text, slow.writableFinished, new Upper() instanceof Writable);

  const through = new PassThrough().setEncoding("utf8");
  const events = [];
  for (const name of ["data", "finish", "end", "close"]) through.on(name, (data) => events.push(data ?? name));
  through.write(Uint8Array.of(0xc3));
  through.end(Uint8Array.of(0xa9));
  await require("events").once(through, "close");
  console.log(events.sort().join());

  let count = 0;
  const counter = new Readable({ read() { this.push(count < 5 ? `${count++}-` : null); } });
  const pieces = [];
  counter.on("readable", () => {
    for (let piece; (piece = counter.read(4)); ) pieces.push(`${piece}`);
  });
  await promises.finished(counter);
  console.log(pieces);

  await promises.pipeline(["x", "y"], async function* (source) { for await (const item of source) yield `${item}\n`; }, process.stdout, { end: false });
  const failing = new Transform({ transform: (chunk, encoding, done) => done(new Error("refused")) });
  pipeline(Readable.from(["a"]), failing, new PassThrough(), (error) => console.log(error.message, failing.destroyed));
})();
// expect: ABC! true true
// expect: close,end,finish,é
// expect: [ '0-1-', '2-3-', '4-' ]
// expect: x
// expect: y
// expect: refused true
