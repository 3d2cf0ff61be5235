// tiers: interpreter default always-opt compiled
const chain = (wrap, start) => {
  for (let level = 0; level < 200000; level++) start = wrap(start);
  return start;
};
const ways = {
  call: function again() { return again() + 1; },
  construct: function Again() { new Again(); },
  getter: () => ({ get again() { return this.again; } }).again,
  conversion: () => +{ valueOf() { return +this; } },
  apply: function again() { return again.apply(this, arguments); },
  spread: function again(...rest) { return again(...rest); },
  callback: function again() { [1].forEach(again); },
  comparator: function again() { [1, 2].sort(again); },
  replacer: function again() { "a".replace(/a/, again); },
  generator: () => (function* again() { yield* again(); })().next(),
  eval: function again() { eval("again()"); },
  toJSON: () => JSON.stringify({ toJSON() { return [{ toJSON: this.toJSON }]; } }),
  trap: () => new Proxy({}, { get: (target, key, proxy) => proxy[key] }).again,
  "nested array": () => String(chain((inner) => [inner], [])),
  flat: () => { const array = []; array.push(array); array.flat(Infinity); },
};
for (const [name, run] of Object.entries(ways)) {
  try {
    run();
    print(name, "returned");
  } catch (error) {
    if (!(error instanceof RangeError)) print(name, error);
  }
}
print(Object.keys(ways).length); // expect: 15
