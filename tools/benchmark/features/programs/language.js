"use strict";

const { list, numbers, records, sum, main } = require("../harness");

class Shape {
  /** @param {number} side */
  constructor(side) {
    this.side = side;
  }
  area() {
    return 1;
  }
}

class Square extends Shape {
  area() {
    return super.area() * this.side * this.side;
  }
}

class Counter {
  #value = 0;
  get value() {
    return this.#value;
  }
  next() {
    return ++this.#value;
  }
  /** @param {number} value */
  reset(value) {
    this.#value = value;
    return this;
  }
}

/** @type {(depth: number) => number} */
const leaves = (depth) => (depth ? leaves(depth - 1) + leaves(depth - 1) : 1);

/** @param {number} size */
function* count(size) {
  for (let i = 0; i < size; i++) yield i;
}

main({
  classes: (size) => () => sum(size, (i) => new Square(i).area()),
  privateFields(size) {
    const c = new Counter();
    return () => sum(size, (i) => c.reset(i).next());
  },
  accessors(size) {
    const c = new Counter();
    return () => sum(size, (i) => c.reset(i).value);
  },
  polymorphism(size) {
    const items = list(size, (i) => (i % 3 ? new Square(i) : new Shape(i)));
    return () => sum(size, (i) => items[i].area() + +(items[i] instanceof Square));
  },
  closures: (size) => () => sum(size, (i) => list(1, () => () => i)[0]()),
  bind(size) {
    const f = Math.max.bind(null, 3);
    return () => sum(size, (i) => f(i) + Math.min.call(null, i, 9) + Math.min.apply(null, [i, 9]));
  },
  restArguments(size) {
    const f = (/** @type {number[]} */ ...values) => values.length;
    return () => sum(size, (i) => f(i, i) + f(...[i, i, i]));
  },
  arraySpread(size) {
    const items = numbers(size);
    return () => [0, ...items, ...items];
  },
  destructuring(size) {
    const items = records(size);
    return () => {
      let total = 0;
      for (const {
        id,
        tags: [first],
      } of items)
        total += id + first.length;
      return total;
    };
  },
  swap(size) {
    const items = numbers(size);
    return () => {
      for (let i = 1; i < size; i++) [items[i - 1], items[i]] = [items[i], items[i - 1]];
      return items;
    };
  },
  forOf(size) {
    const items = numbers(size);
    return () => {
      let total = 0;
      for (const x of items) total += x;
      return total;
    };
  },
  switchOnString(size) {
    const items = list(size, (i) => ["add", "drop", "keep"][i % 3]);
    return () => {
      let total = 0;
      for (const word of items)
        switch (word) {
          case "add":
            total++;
            break;
          case "drop":
            total--;
            break;
          default:
            total += 2;
        }
      return total;
    };
  },
  recursion: (size) => () => leaves(Math.ceil(Math.log2(size))),
  generators: (size) => () => {
    let total = 0;
    for (const x of count(size)) total += x;
    return total;
  },
  promiseChain: (size) => () => {
    let p = Promise.resolve(0);
    for (let i = 0; i < size; i++) p = p.then((x) => x + 1);
    return p;
  },
  await: (size) => async () => {
    let total = 0;
    for (let i = 0; i < size; i++) total += await i;
    return total;
  },
  promiseAll(size) {
    const items = numbers(size);
    return () => Promise.all(items.map(async (x) => x));
  },
  asyncIteration: (size) => async () => {
    let total = 0;
    for await (const x of count(size)) total += x;
    return total;
  },
  exceptions: (size) => () =>
    sum(size, (i) => {
      try {
        throw new RangeError(`at ${i}`);
      } catch (error) {
        return +(error instanceof Error);
      }
    }),
  errorStacks: (size) => () => sum(Math.min(size, 1000), () => +Boolean(new Error("e").stack)),
  symbols: (size) => () => sum(size, () => Symbol("s").description?.length ?? 0),
});
