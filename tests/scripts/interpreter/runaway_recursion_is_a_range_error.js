const ways = {
  call() { ways.call(); },
  construct() { (function C() { new C(); })(); },
  getter() { ({ get x() { return this.x; } }).x; },
  callback() { [0].forEach(ways.callback); },
  generator() { (function* g() { yield* g(); })().next(); },
  eval() { eval("ways.eval()"); },
};
for (const name in ways) {
  try {
    ways[name]();
  } catch (error) {
    print(name, error.name, error.message);
  }
}
// tiers: interpreter default always-opt compiled
// expect: call RangeError Maximum call stack size exceeded
// expect: construct RangeError Maximum call stack size exceeded
// expect: getter RangeError Maximum call stack size exceeded
// expect: callback RangeError Maximum call stack size exceeded
// expect: generator RangeError Maximum call stack size exceeded
// expect: eval RangeError Maximum call stack size exceeded
