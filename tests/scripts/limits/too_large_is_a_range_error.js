// tiers: interpreter default always-opt compiled
const big = "x".repeat(2 ** 20);
const ways = {
  doubling: () => { for (let text = "ab"; ; ) text += text; },
  template: () => { for (let text = "ab"; ; ) text = `${text}${text}`; },
  repeat: () => big.repeat(2 ** 10),
  pad: () => "".padEnd(2 ** 31),
  join: () => new Array(2 ** 31).join("ab"),
  length: () => new Array(2 ** 32),
  grown: () => { const array = []; array.length = 2 ** 32 - 1; array.push(1); },
  from: () => Array.from({ length: 2 ** 32 }),
  buffer: () => new ArrayBuffer(2 ** 53),
  view: () => new Float64Array(2 ** 40),
  arguments: () => Math.max.apply(null, { length: 2 ** 31 }),
  shift: () => 1n << (2n ** 40n),
  power: () => 3n ** (2n ** 40n),
};
for (const [name, run] of Object.entries(ways)) {
  try {
    run();
    print(name, "returned");
  } catch (error) {
    if (!(error instanceof RangeError)) print(name, error);
  }
}
print(Object.keys(ways).length); // expect: 13
