// console.table.
"use strict";

const { inspect } = require("internal/inspect");
const { textWidth } = require("internal/layout");
const { kindOf, contentsOf } = require("binding:util");

/** @typedef {[string, (string | undefined)[]]} Column A heading and its cells. */

/** @type {(data: any, chosen: string[] | undefined, show: (value: unknown) => string) => Column[]} */
function columnsOf(data, chosen, show) {
  const kind = kindOf(data);
  if (/^(Map|Set)/.test(kind)) {
    const [source, hasEntries] = kind.endsWith("Iterator") ? contentsOf(data) : [data, kind === "Map"];
    const items = [...source];
    /** @type {(heading: string, pick: (item: any, index: number) => unknown) => Column} */
    const column = (heading, pick) => [heading, items.map(pick).map(show)];
    const index = column("(iteration index)", (_, i) => i);
    if (!hasEntries) return [index, column("Values", (item) => item)];
    return [index, column("Key", (item) => item[0]), column("Values", (item) => item[1])];
  }
  /** @type {Record<string, string[]>} */
  const cells = Object.create(null);
  /** @type {string[]} */
  const primitives = [];
  const rows = Object.keys(data);
  rows.forEach((row, index) => {
    const item = data[row];
    const isObject = Object(item) === item;
    if (!isObject && !chosen) primitives[index] = show(item);
    else
      for (const key of chosen ?? Object.keys(item))
        (cells[key] ??= [])[index] = isObject && Object.hasOwn(item, key) ? show(item[key]) : "";
  });
  /** @type {Column[]} */
  const columns = [["(index)", rows], ...Object.entries(cells)];
  return primitives.length ? [...columns, ["Values", primitives]] : columns;
}

/** @type {(data: object, chosen: string[] | undefined, options: object) => string} */
function drawTable(data, chosen, options) {
  if (chosen !== undefined && !Array.isArray(chosen))
    throw require("internal/errors").invalidType("properties", "an instance of Array", chosen);
  const columns = columnsOf(data, chosen, (value) => {
    const isBig =
      value &&
      typeof value === "object" &&
      !Array.isArray(value) &&
      !ArrayBuffer.isView(value) &&
      Object.keys(value).length > 2;
    return inspect(value, { depth: isBig ? -1 : 0, maxArrayLength: 3, breakLength: Infinity, ...options });
  });
  const widths = columns.map(([heading, cells]) =>
    cells.reduce((most, cell = "") => Math.max(most, textWidth(cell)), textWidth(heading)),
  );
  /** @type {(corners: string) => string} */
  const rule = (corners) =>
    corners[0] + widths.map((width) => "─".repeat(width + 2)).join(corners[1]) + corners[2];
  /** @type {(cells: (string | undefined)[]) => string} */
  const line = (cells) =>
    `│ ${cells.map((cell = "", i) => cell + " ".repeat(widths[i] - textWidth(cell))).join(" │ ")} │`;
  const body = columns[0][1].map((_, row) => line(columns.map(([, cells]) => cells[row])));
  return [rule("┌┬┐"), line(columns.map(([heading]) => heading)), rule("├┼┤"), ...body, rule("└┴┘")].join(
    "\n",
  );
}

module.exports = { drawTable };
