// For each program, the input that it is trained on and the different, larger one that it is timed on.
import fs from "node:fs";
import path from "node:path";
import { Random } from "../../testing/random.mjs";

/** @type {(seed: number, count: number) => Record<string, unknown>[]} */
function orders(seed, count) {
  const random = new Random(seed);
  const syllable = () => random.pick([..."bcdfhjlmnprstw"]) + random.pick([..."aeiou"]);
  const word = () => Array.from({ length: 2 + random.below(3) }, syllable).join("");
  const words = (/** @type {number} */ length) => Array.from({ length }, word);
  const towns = words(40);
  const articles = words(60);
  return Array.from({ length: count }, (_, number) => ({
    number,
    buyer: word(),
    town: random.pick(towns),
    article: random.pick(articles),
    price: random.below(20000) / 100,
    count: 1 + random.below(9),
    sent: random.below(5) > 0,
    labels: words(random.below(4)),
    remark: random.below(3) ? null : { author: word(), text: words(3 + random.below(20)).join(" ") },
  }));
}

/** @type {(seed: number, count: number) => string} */
function table(seed, count) {
  const columns = ["buyer", "town", "article", "price", "count", "sent"];
  const rows = orders(seed, count).map((order) => columns.map((column) => order[column]));
  return [columns, ...rows].join("\n");
}

/** @type {(seed: number, count: number) => number[]} */
function numbers(seed, count) {
  const random = new Random(seed);
  return Array.from({ length: count }, () => (1000 + random.below(900000)) / 1000);
}

// The usual test positions for move generators: https://www.chessprogramming.org/Perft_Results
const games = [
  { moves: 3, position: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1" },
  { moves: 2, position: "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1" },
  { moves: 3, position: "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1" },
  { moves: 4, position: "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1" },
];

/**
 * What is not text is to be written as JSON.
 * @param {string} modules The node_modules folder, whose files serve as real texts.
 * @returns {Record<string, () => [unknown, unknown]>}
 */
export function inputMakers(modules) {
  const text = (/** @type {string[]} */ ...files) =>
    files.map((file) => fs.readFileSync(path.join(modules, file), "utf8")).join("");
  const [d3, jquery] = ["d3/dist/d3.js", "jquery/dist/jquery.js"];
  const [es5, dom] = ["typescript/lib/lib.es5.d.ts", "typescript/lib/lib.dom.d.ts"];
  return {
    acorn: () => [text(jquery), text(d3, "lodash/lodash.js")],
    chess: () => [games.slice(0, 2), games.slice(2)],
    csv: () => [table(1, 4000), table(2, 50000)],
    decimal: () => [numbers(1, 20), numbers(2, 200)],
    diff: () => [
      ["js", "mjs"].map((extension) => text(`acorn/dist/acorn.${extension}`).slice(0, 30000)),
      [text("jquery/dist/jquery.slim.js"), text(jquery)],
    ],
    gzip: () => [text(es5), text(dom, d3)],
    hashes: () => [text(es5), text(dom)],
    marked: () => [
      text("terser/README.md", "diff/README.md"),
      text("commonmark-spec/spec.txt", "diff/release-notes.md"),
    ],
    terser: () => [text("papaparse/papaparse.js", "decimal.js/decimal.js"), text(jquery)],
    typescript() {
      const folder = "@noble/hashes/src";
      const names = fs.readdirSync(path.join(modules, folder)).filter((name) => name.endsWith(".ts"));
      const files = names.sort().map((name) => text(`${folder}/${name}`));
      return [files.filter((_, index) => index % 3 === 0), files.filter((_, index) => index % 3)];
    },
    yaml: () => [orders(1, 600), orders(2, 5000)],
  };
}
