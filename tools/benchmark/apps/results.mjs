// The figures, as Markdown tables and as a chart.
import { peers } from "./engines.mjs";

/** @typedef {Record<string, number | null>} Row By column. Null is a failure. */
/** @typedef {Record<string, Row>} Table By program. */
/** @typedef {{machine: string, tables: Record<string, Table>}} Results */

/** @type {Record<string, string>} */
const titles = {
  cold: "From a cold start: milliseconds for the whole process",
  warm: "Warm: milliseconds for a late round in one process",
  memory: "Peak memory from a cold start: megabytes",
  hello: "Hello world",
  compiling: "Compiling, with no cache",
};

/** @param {number[]} values */
export const geometricMean = (values) =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

/**
 * The best peer's figure over the compiled program's: above 1, Glowplug wins.
 * @param {Row} row
 */
function advantage(row) {
  const figures = peers.flatMap((peer) => row[peer] ?? []);
  return row.compiled && figures.length ? Math.min(...figures) / row.compiled : undefined;
}

const formatFigure = (/** @type {number | null | undefined} */ value) =>
  value === null ? "failed" : (value?.toFixed(value < 10 ? 2 : value < 100 ? 1 : 0) ?? "");
const formatRatio = (/** @type {number | undefined} */ ratio) => (ratio ? `${ratio.toFixed(2)}x` : "");

/** @type {(table: Table, hasMean: boolean) => string} */
function formatTable(table, hasMean) {
  const rows = Object.values(table);
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const ratios = rows.map(advantage);
  const lines = [
    ["", ...columns, "best peer / compiled"],
    ...Object.entries(table).map(([name, row], index) => [
      name,
      ...columns.map((column) => formatFigure(row[column])),
      formatRatio(ratios[index]),
    ]),
  ];
  // A mean that left out a failure would flatter its column.
  const mean = (/** @type {(number | null | undefined)[]} */ values) =>
    values.every(Boolean) ? geometricMean(values.map(Number)) : undefined;
  if (hasMean && rows.length > 1) {
    const means = columns.map((column) => formatFigure(mean(rows.map((row) => row[column]))));
    lines.push(["geometric mean", ...means, formatRatio(mean(ratios))]);
  }
  if (!ratios.some(Boolean)) for (const line of lines) line.pop();
  const widths = lines[0].map((_, index) => Math.max(4, ...lines.map((line) => line[index].length)));
  const rule = widths.map((width, index) => (index ? ":" : "").padStart(width, "-"));
  const pad = (/** @type {string} */ cell, /** @type {number} */ index) =>
    index ? cell.padStart(widths[index]) : cell.padEnd(widths[index]);
  return [lines[0], rule, ...lines.slice(1)].map((line) => `| ${line.map(pad).join(" | ")} |`).join("\n");
}

/** @param {Results} results */
export function formatResults({ machine, tables }) {
  const sections = Object.keys(titles)
    .filter((name) => tables[name])
    .map((name) => `${titles[name]}\n\n${formatTable(tables[name], name !== "hello")}`);
  return [...sections, machine].join("\n\n");
}

/** @type {Record<string, [label: string, color: string]>} */
const series = {
  compiled: ["Glowplug, compiled", "#e8590c"],
  bun: ["Bun", "#1c5d99"],
  node: ["Node", "#4c9f70"],
  jsc: ["jsc", "#9aa5b1"],
};
const layout = { width: 760, left: 100, longestBar: 570, top: 66, bar: 12, gap: 12 };

/**
 * The cold times as bars. Each program has its own scale, since they differ by far more than the engines do.
 * @param {Table} cold
 */
export function drawChart(cold) {
  const { width, left, longestBar, bar, gap } = layout;
  const shown = Object.keys(series).filter((name) => Object.values(cold).some((row) => name in row));
  /** @type {(x: number, y: number, words: string, attributes?: string) => string} */
  const text = (x, y, words, attributes = "") =>
    `<text x="${x}" y="${y}"${attributes}>${words.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</text>`;
  /** @type {(x: number, y: number, length: number, name: string) => string} */
  const box = (x, y, length, name) =>
    `<rect x="${x}" y="${y}" width="${length}" height="${bar - 1}" fill="${series[name][1]}"/>`;
  const title = "Time from a cold start, each program to its own scale. Shorter is better.";
  const parts = [text(left, 24, title, ' font-size="14" font-weight="bold"')];
  shown.forEach((name, index) => {
    const x = left + index * 150;
    parts.push(box(x, 38, bar, name), text(x + bar + 5, 48, series[name][0]));
  });
  let y = layout.top;
  for (const [program, row] of Object.entries(cold)) {
    const slowest = Math.max(...shown.map((name) => row[name] ?? 0)) || 1;
    parts.push(
      text(left - 8, y + (shown.length * bar) / 2 + 4, program, ' text-anchor="end" font-size="13"'),
    );
    for (const name of shown) {
      const length = Math.round(((row[name] ?? 0) / slowest) * longestBar);
      const figure = formatFigure(row[name]) + (row[name] ? " ms" : "");
      parts.push(box(left, y, length, name), text(left + length + 5, y + bar - 2, figure));
      y += bar;
    }
    y += gap;
  }
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${y}" viewBox="0 0 ${width} ${y}" role="img" font-family="sans-serif" font-size="11" fill="#212529">
<title>${title}</title>
<rect width="100%" height="100%" fill="#fff"/>
${parts.join("\n")}
</svg>
`;
}
