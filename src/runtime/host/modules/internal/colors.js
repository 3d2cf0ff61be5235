// The codes of ECMA-48 that start and end each of a terminal's styles.
"use strict";

/** @type {Record<string, [number, number]>} */
const colors = Object.create(null);

"reset bold dim italic underline blink - inverse hidden strikethrough".split(" ").forEach((name, code) => {
  if (name !== "-") colors[name] = [code, code && 20 + Math.max(code, 2)];
});
"black red green yellow blue magenta cyan white".split(" ").forEach((name, index) => {
  const background = `bg${name[0].toUpperCase()}${name.slice(1)}`;
  colors[name] = [30 + index, 39];
  colors[background] = [40 + index, 49];
  colors[`${name}Bright`] = [90 + index, 39];
  colors[`${background}Bright`] = [100 + index, 49];
});
colors.gray = colors.grey = colors.blackBright;
colors.bgGray = colors.bgGrey = colors.bgBlackBright;

module.exports = Object.assign(colors, { doubleunderline: [21, 24], framed: [51, 54], overlined: [53, 55] });
