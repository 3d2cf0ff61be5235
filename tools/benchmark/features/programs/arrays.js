"use strict";

const { list, numbers, words, records, sum, main } = require("../harness");

main({
  push: (size) => () => {
    const items = [];
    for (let i = 0; i < size; i++) items.push(i);
    return items;
  },
  pop(size) {
    const items = numbers(size);
    return () => {
      const b = items.slice();
      let total = 0;
      while (b.length) total += b.pop() ?? 0;
      return total;
    };
  },
  shift(size) {
    const items = numbers(size);
    return () => {
      const b = items.slice();
      let total = 0;
      while (b.length) total += b.shift() ?? 0;
      return total;
    };
  },
  unshift: (size) => () => {
    const items = [0];
    for (let i = 0; i < Math.min(size, 5000); i++) items.unshift(i);
    return items;
  },
  splice(size) {
    const items = numbers(size);
    return () => sum(50, (i) => items.splice(i, 1, 7, 8).length + items.splice(i, 1).length);
  },
  slice(size) {
    const items = numbers(size);
    return () => items.slice(1);
  },
  concat(size) {
    const items = numbers(size);
    return () => items.concat(items, [1]);
  },
  map(size) {
    const items = numbers(size);
    return () => items.map((x) => x + 1);
  },
  filter(size) {
    const items = numbers(size);
    return () => items.filter((x) => x & 1);
  },
  reduce(size) {
    const items = numbers(size);
    return () => items.reduce((total, x) => total + x, 0);
  },
  forEach(size) {
    const items = numbers(size);
    return () => {
      let total = 0;
      items.forEach((x) => (total += x));
      return total;
    };
  },
  find(size) {
    const items = records(size);
    return () =>
      items.findIndex((record) => record.id === size - 1) + (items.find((record) => record.id < 0)?.id ?? 0);
  },
  some(size) {
    const items = numbers(size);
    return () => +items.some((x) => x < 0) + +items.every((x) => x >= 0);
  },
  indexOf(size) {
    const items = numbers(size);
    return () => items.indexOf(-1) + items.lastIndexOf(-1);
  },
  includes(size) {
    const items = words(size);
    return () => items.includes("missing");
  },
  join(size) {
    const items = words(size);
    return () => items.join(",");
  },
  joinNumbers(size) {
    const items = numbers(size);
    return () => items.join();
  },
  reverse(size) {
    const items = numbers(size);
    return () => items.reverse();
  },
  sortNumbers(size) {
    const items = numbers(size);
    return () => items.slice().sort((x, y) => x - y)[size >> 1];
  },
  sortStrings(size) {
    const items = words(size);
    return () => items.slice().sort()[size >> 1];
  },
  sortByLocale(size) {
    const items = words(size);
    return () => items.slice().sort((x, y) => x.localeCompare(y))[size >> 1];
  },
  flat(size) {
    const items = list(size, (i) => [i, i]);
    return () => items.flat();
  },
  flatMap(size) {
    const items = numbers(size);
    return () => items.flatMap((x) => [x, x]);
  },
  fill: (size) => () => new Array(size).fill(1),
  from: (size) => () => Array.from({ length: size }, (_, i) => i),
  at(size) {
    const items = numbers(size);
    return () => sum(size, (i) => items.at(-i) ?? 0);
  },
  entries(size) {
    const items = numbers(size);
    return () => {
      let total = 0;
      for (const [i, x] of items.entries()) total += i ^ x;
      return total;
    };
  },
  sparse: (size) => () => {
    const items = [0];
    for (let i = 0; i < size; i++) items[i * 1000] = i;
    return items;
  },
});
