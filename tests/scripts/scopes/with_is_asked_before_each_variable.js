function run(first, second) {
  var a = "a", b = "b", read;
  with (first) {
    let c = "c";
    with (second) read = () => [a, b, c].join();
    var b = "assigned";
  }
  return read() + " " + b;
}
print(run({}, {}));
print(run({ a: 1, b: 2, c: 3 }, {}));
print(run({ a: 1 }, { a: 4, c: 5 }));
print(run({ a: 1 }, { a: 4, [Symbol.unscopables]: { a: true } }));

with ({ name: "receiver", method() { return this.name; } }) print(eval("method()"));

// expect: a,assigned,c assigned
// expect: 1,assigned,c b
// expect: 4,assigned,5 assigned
// expect: 1,assigned,c assigned
// expect: receiver
