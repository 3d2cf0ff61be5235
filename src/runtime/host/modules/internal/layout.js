// Arranges the entries of an inspected object on lines, and measures text for a terminal.
"use strict";

const { widthOf } = require("binding:util");

/* eslint-disable no-control-regex */
/** @type {(text: string) => string} */
const stripControls = (text) =>
  text.replace(
    /[\x1b\x9b](?:\][^\x07\x1b\x9c]*(?:\x07|\x1b\\|\x9c)|[[()#;?]*(?:\d{1,4}(?:;\d{0,4})*)?[\dA-PR-TZcf-nq-uy=><~])/g,
    "",
  );
/* eslint-enable no-control-regex */

/** @type {(text: string) => number} */
const textWidth = (text) => (/^[ -~]*$/.test(text) ? text.length : widthOf(stripControls(text).normalize()));

/**
 * Puts the short entries of a long list in columns, aiming at a square. Gives `entries` if they do not suit.
 * @type {(state: any, entries: string[], list: any) => string[]}
 */
function inColumns(state, entries, list) {
  const count = entries.length - (entries.length > state.maxArrayLength ? 1 : 0);
  const widths = entries.slice(0, count).map(textWidth);
  const total = widths.reduce((sum, width) => sum + width + 2, 0);
  const widest = widths.reduce((most, width) => Math.max(most, width), 0);
  const cell = widest + 2;
  if (cell * 3 + state.indent >= state.breakLength || (total / cell <= 5 && widest > 6)) return entries;
  // A character is about 2.5 times as high as it is wide. Where widths differ, the typical cell is narrower.
  const typical = Math.max(cell - 3 - Math.sqrt(cell - total / entries.length), 1);
  const columns = Math.min(
    Math.round(Math.sqrt(2.5 * typical * count) / typical),
    Math.floor((state.breakLength - state.indent) / cell),
    state.compact * 4,
    15,
  );
  if (columns <= 1) return entries;

  const columnWidths = new Array(columns).fill(0);
  widths.forEach((width, i) => (columnWidths[i % columns] = Math.max(columnWidths[i % columns], width)));
  const isNumeric = entries.every((_, i) => typeof list[i] === "number" || typeof list[i] === "bigint");
  const rows = [];
  for (let i = 0, row = ""; i < count; i++) {
    const padding = " ".repeat(columnWidths[i % columns] - widths[i]);
    row += isNumeric ? padding + entries[i] : entries[i];
    if ((i + 1) % columns && i + 1 < count) {
      row += isNumeric ? ", " : `, ${padding}`;
    } else {
      rows.push(row);
      row = "";
    }
  }
  return rows.concat(entries.slice(count));
}

/** @type {(state: any, entries: string[], taken: number) => boolean} */
function fitsOnLine(state, entries, taken) {
  for (const entry of entries) taken += 1 + (state.colors ? stripControls(entry) : entry).length;
  return taken <= state.breakLength;
}

/**
 * `base` is what a function, date or error shows before its braces. `list` is the object if it has elements.
 * @typedef {{base: string, open: string, close: string, list?: any}} Frame
 */

/** @type {(state: any, frame: Frame, entries: string[]) => string} */
function layOutCompactly(state, { base, open, close }, entries) {
  const head = base ? `${open} ${base}` : open;
  if (fitsOnLine(state, entries, 0) && !base.includes("\n")) return `${head} ${entries.join(", ")} ${close}`;
  const line = `\n${" ".repeat(state.indent + 2)}`;
  return `${head}${head.length === 1 ? " " : line}${entries.join(`,${line}`)} ${close}`;
}

/**
 * `height` is the number of levels down to the object that was entered last.
 * @type {(state: any, frame: Frame, entries: string[], height: number) => string}
 */
function layOut(state, frame, entries, height) {
  if (state.compact === true) return layOutCompactly(state, frame, entries);
  const { base, open, close, list } = frame;
  const head = base ? `${base} ${open}` : open;
  const rows = state.compact >= 1 && list && entries.length > 6 ? inColumns(state, entries, list) : entries;
  if (state.compact >= 1 && height < state.compact && rows.length === entries.length) {
    if (fitsOnLine(state, rows, rows.length + state.indent + open.length + base.length + 10)) {
      const line = `${head} ${rows.join(", ")} ${close}`;
      if (!line.includes("\n")) return line;
    }
  }
  const line = `\n${" ".repeat(state.indent)}`;
  return `${head}${line}  ${rows.join(`,${line}  `)}${line}${close}`;
}

module.exports = { layOut, stripControls, textWidth };
