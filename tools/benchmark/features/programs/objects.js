"use strict";

const { numbers, words, records, sum, main } = require("../harness");

main({
  keys(size) {
    const items = records(size);
    return () => sum(size, (i) => Object.keys(items[i]).length);
  },
  values(size) {
    const items = records(size);
    return () => sum(size, (i) => Object.values(items[i]).length);
  },
  entries(size) {
    const items = records(size);
    return () => sum(size, (i) => Object.entries(items[i]).length);
  },
  fromEntries(size) {
    const items = words(size).map((word) => [word, 1]);
    return () => Object.fromEntries(items)[items[0][0]];
  },
  assign(size) {
    const items = records(size);
    return () => sum(size, (i) => Object.assign({}, items[i]).id);
  },
  spread(size) {
    const items = records(size);
    return () => sum(size, (i) => ({ ...items[i], extra: 1 }).id);
  },
  rest(size) {
    const items = records(size);
    return () =>
      sum(size, (i) => {
        const { id, ...others } = items[i];
        return id + others.score;
      });
  },
  forIn(size) {
    const items = records(size);
    return () => {
      let total = 0;
      for (const record of items) for (const key in record) total += key.length;
      return total;
    };
  },
  hasOwn(size) {
    const items = records(size);
    return () => sum(size, (i) => +Object.hasOwn(items[i], "id") + +("other" in items[i]));
  },
  dictionary(size) {
    const items = words(size);
    return () => {
      const table = Object.create(null);
      for (const word of items) table[word] = (table[word] ?? 0) + 1;
      return Object.keys(table);
    };
  },
  delete(size) {
    const items = words(size);
    return () => {
      const table = Object.fromEntries(items.map((word) => [word, 1]));
      for (const word of items) delete table[word];
      return Object.keys(table);
    };
  },
  defineProperty: (size) => () =>
    sum(size, (i) => Reflect.get(Object.defineProperty({}, "a", { value: i }), "a")),
  create(size) {
    const p = { base: 1 };
    return () => sum(size, () => Object.create(p).base);
  },
  freeze: (size) => () => sum(size, (i) => Object.freeze({ a: i, b: i }).a),
  proxy(size) {
    const p = new Proxy({ a: 1 }, { get: (target, key) => Reflect.get(target, key) });
    return () => sum(size, () => p.a);
  },
  mapOfNumbers(size) {
    const items = numbers(size);
    return () => {
      const m = new Map();
      for (const x of items) m.set(x, x);
      return sum(size, (i) => m.get(items[i]));
    };
  },
  mapOfStrings(size) {
    const items = words(size);
    return () => {
      const m = new Map();
      for (const word of items) m.set(word, (m.get(word) ?? 0) + 1);
      return m;
    };
  },
  mapAsQueue: (size) => () => {
    const m = new Map();
    for (let i = 0; i < size; i++) {
      m.set(i, i);
      if (m.size > 50) m.delete(m.keys().next().value);
    }
    return m;
  },
  mapIteration(size) {
    const m = new Map(numbers(size).entries());
    return () => {
      let total = 0;
      for (const [key, v] of m) total += key ^ v;
      return total;
    };
  },
  set(size) {
    const items = numbers(size);
    return () => [...new Set(items)];
  },
  weakMap(size) {
    const items = records(size);
    return () => {
      const m = new WeakMap();
      for (const record of items) m.set(record, record.id);
      return sum(size, (i) => m.get(items[i]));
    };
  },
  jsonParse(size) {
    const text = JSON.stringify(records(size));
    return () => JSON.parse(text);
  },
  jsonStringify(size) {
    const items = records(size);
    return () => JSON.stringify(items);
  },
  jsonIndented(size) {
    const items = records(size);
    return () => JSON.stringify(items, null, 2);
  },
});
