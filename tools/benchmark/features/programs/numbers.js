"use strict";

const { numbers, sum, main } = require("../harness");

main({
  rounding(size) {
    const items = numbers(size);
    return () => sum(size, (i) => Math.floor(items[i] / 3) + Math.round(items[i] / 7) + Math.abs(-items[i]));
  },
  extremes(size) {
    const items = numbers(size);
    return () => sum(size, (i) => Math.min(items[i], i) + Math.max(items[i], i));
  },
  functions: (size) => () =>
    Math.round(sum(size, (i) => Math.sin(i) + Math.log(i + 1) + Math.sqrt(i) + Math.pow(i, 0.3))),
  random: (size) => () => sum(size, () => +(Math.random() < 1)),
  integerToString(size) {
    const items = numbers(size);
    return () => sum(size, (i) => String(items[i]).length + items[i].toString(16).length);
  },
  fractionToString(size) {
    const items = numbers(size);
    return () => sum(size, (i) => String(items[i] / 7).length);
  },
  toFixed(size) {
    const items = numbers(size);
    return () => sum(size, (i) => (items[i] / 7).toFixed(2).length);
  },
  toPrecision(size) {
    const items = numbers(size);
    return () => sum(size, (i) => (items[i] / 7).toPrecision(4).length);
  },
  parse(size) {
    const items = numbers(size).map((x) => `${x / 8}`);
    return () => sum(size, (i) => parseFloat(items[i]) + parseInt(items[i]) + Number(items[i]));
  },
  bigIntSmall: (size) => () => {
    let hash = 1n;
    for (let i = 0; i < size; i++) hash = (hash * 31n + BigInt(i)) % 1000000007n;
    return Number(hash);
  },
  bigIntHash: (size) => () => {
    let hash = 1n;
    for (let i = 0; i < size; i++) hash = BigInt.asUintN(64, (hash ^ BigInt(i)) * 1099511628211n);
    return Number(hash & 255n);
  },
  bigIntLarge: (size) => () => (3n ** BigInt(size) * 7n ** BigInt(size)).toString(),
  dateFields: (size) => () =>
    sum(size, (i) => new Date(i * 1e8).getFullYear() + new Date(2000, 1, i).getDay()),
  dateText: (size) => () => sum(size, (i) => Date.parse(new Date(i * 1e8).toISOString()) / 1e8),
  typedLoop(size) {
    const items = Float64Array.from(numbers(size));
    return () => {
      let total = 0;
      for (let i = 0; i < items.length; i++) total += items[i] * items[i];
      return total;
    };
  },
  typedCreate: (size) => () => sum(size, () => new Int32Array(8).length),
  typedSet(size) {
    const items = new Uint8Array(size);
    return () => {
      const b = new Uint8Array(size).fill(1);
      items.set(b.subarray(1));
      return items.slice();
    };
  },
  typedSort(size) {
    const items = Int32Array.from(numbers(size));
    return () => items.slice().sort()[size >> 1];
  },
  dataView(size) {
    const v = new DataView(new ArrayBuffer(size * 4));
    return () => sum(size, (i) => (v.setUint32(i * 4, i), v.getUint16(i * 4 + 2)));
  },
});
