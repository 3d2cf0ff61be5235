"use strict";

const { words, prose, sum, main } = require("../harness");

main({
  test(size) {
    const items = words(size);
    return () => sum(size, (i) => +/^word\d+[a-f]/.test(items[i]));
  },
  exec(size) {
    const text = prose(size);
    return () => {
      const p = /w(\w)(\w*)/g;
      let total = 0;
      for (let m; (m = p.exec(text));) total += m[2].length;
      return total;
    };
  },
  sticky(size) {
    const text = prose(size);
    return () => {
      const p = /\s*\w+/y;
      let total = 0;
      while (p.test(text)) total++;
      return total;
    };
  },
  match(size) {
    const text = prose(size);
    return () => text.match(/\d+/g);
  },
  matchAll(size) {
    const text = prose(size);
    return () => [...text.matchAll(/(?<digit>\d)[a-z]/g)];
  },
  replace(size) {
    const text = prose(size);
    return () => text.replace(/(\d)(\w)/g, "$2$1");
  },
  replaceWithFunction(size) {
    const text = prose(size);
    return () => text.replace(/\b\w/g, (c) => c.toUpperCase());
  },
  split(size) {
    const text = prose(size);
    return () => text.split(/\s+/);
  },
  ignoreCase(size) {
    const text = prose(size);
    return () => text.search(/wzzzz|missing/i);
  },
  construct(size) {
    const items = words(Math.min(size, 200));
    return () => sum(items.length, (i) => +new RegExp(`^${items[i]}$`).test(items[i]));
  },
});
