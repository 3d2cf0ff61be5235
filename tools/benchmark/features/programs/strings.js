"use strict";

const { words, prose, records, sum, main } = require("../harness");

main({
  append(size) {
    const items = words(size);
    return () => {
      let text = "";
      for (const word of items) text += word;
      return text.charCodeAt(size);
    };
  },
  template(size) {
    const items = records(size);
    return () => sum(size, (i) => `${items[i].name}: ${items[i].id}`.length);
  },
  charCodeAt(size) {
    const text = prose(size);
    return () => sum(text.length, (i) => text.charCodeAt(i));
  },
  index(size) {
    const text = prose(size);
    return () => sum(text.length, (i) => +(text[i] === " "));
  },
  iterate(size) {
    const text = prose(size);
    return () => {
      let total = 0;
      for (const c of text) total += c.codePointAt(0) ?? 0;
      return total;
    };
  },
  fromCharCode: (size) => () => {
    let text = "";
    for (let i = 0; i < size; i++) text += String.fromCharCode(97 + (i % 26));
    return text;
  },
  indexOf(size) {
    const text = prose(size);
    return () => text.indexOf("wzzzzzz") + text.lastIndexOf("!");
  },
  startsWith(size) {
    const items = words(size);
    return () =>
      sum(size, (i) => +items[i].startsWith("w1") + +items[i].endsWith("z") + +items[i].includes("a"));
  },
  slice(size) {
    const text = prose(size);
    return () => sum(size, (i) => text.slice(i, i + 5).length + text.substring(i, i + 20).length);
  },
  split(size) {
    const text = prose(size);
    return () => text.split(" ");
  },
  splitCharacters(size) {
    const text = prose(size);
    return () => text.split("");
  },
  replace(size) {
    const items = words(size);
    return () => sum(size, (i) => items[i].replace("w", "--").length);
  },
  replaceAll(size) {
    const text = prose(size);
    return () => text.replaceAll(" ", ", ");
  },
  changeCase(size) {
    const text = prose(size);
    return () => text.toUpperCase().toLowerCase();
  },
  trim(size) {
    const items = words(size).map((word) => ` ${word} `);
    return () => sum(size, (i) => items[i].trim().length);
  },
  pad(size) {
    const items = words(size);
    return () => sum(size, (i) => items[i].padStart(12).charCodeAt(8));
  },
  repeat: (size) => () => "ab".repeat(size).charCodeAt(size),
  compare(size) {
    const items = words(size);
    return () => sum(size - 1, (i) => +(items[i] < items[i + 1]));
  },
  normalize(size) {
    const text = `é${prose(size)}`;
    return () => text.normalize("NFD");
  },
  encodeURIComponent(size) {
    const text = prose(size);
    return () => decodeURIComponent(encodeURIComponent(text));
  },
});
