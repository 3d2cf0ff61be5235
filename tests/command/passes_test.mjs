// What each pass leaves of a graph. The script tests check the answers.
import assert from "node:assert/strict";
import { test } from "node:test";
import { glowplug, outputOf, write } from "./helpers.mjs";

const file = write(
  "passes.js",
  `class Point { constructor(x, y) { this.x = x; this.y = y; } }
function squared(x, y) { const point = new Point(x, y); return point.x * point.x + point.y * point.y; }
function kept(x) { return new Point(x, x); }
function total(box) { let sum = 0; for (let i = 0; i < box.items.length; i++) sum += box.items[i]; return sum; }
function wrapped(a, b) { return (a + b) | 0; }
function exact(a, b) { return a + b; }
function twice(point) { return point.x + point.x + point.y; }
function doubled(items, by) { return items.map((item) => item * by); }
function count() { return arguments.length; }
for (let round = 0; round < 100; round++) {
  squared(round, 2), kept(round), total({ items: [1, 2, 3] }), wrapped(round, 1), exact(round, 1);
  twice(kept(1)), doubled([1, 2], 2), count(1, 2);
}
`,
);
outputOf(glowplug("record", file));

/** @type {(name: string, pass?: string) => string} */
const graph = (name, pass = "cleanup") =>
  outputOf(glowplug("dump", "graph", "--after", pass, "--function", name, file));
/** @type {(text: string, pattern: RegExp) => number} */
const occurrences = (text, pattern) => text.match(new RegExp(pattern, "g"))?.length ?? 0;
/** @type {(text: string) => string} */
const loopOf = (text) => text.slice(text.search(/^b\d+: loop/m));

test("an object that stays in the function is not made, and one that leaves is", () => {
  assert.equal(occurrences(graph("squared"), /Allocate\[\d+\]/), 0);
  assert.equal(occurrences(graph("kept"), /Allocate\[\d+\]/), 1);
});

test("a new object needs no write barrier", () => {
  assert.match(graph("kept", "phis"), /Barrier/);
  assert.doesNotMatch(graph("kept"), /Barrier/);
});

test("a loop checks an unchanging object's shape once, outside, and holds its sum unboxed", () => {
  assert.match(loopOf(graph("total", "phis")), /Load\[SHAPE/);
  assert.doesNotMatch(loopOf(graph("total")), /Load\[(SHAPE|KIND|LENGTH)/);
  assert.equal(occurrences(loopOf(graph("total")).split("\nb")[0], /:i32 = Phi/), 2);
});

test("a sum is checked for overflow unless it is only truncated", () => {
  assert.doesNotMatch(graph("wrapped"), /Overflowed/);
  assert.match(graph("exact"), /Overflowed/);
});

test("a shape is checked once, and a property loaded once", () => {
  assert.equal(occurrences(graph("twice"), /Guard\[unexpected shape/), 1);
  assert.equal(occurrences(graph("twice"), /Load\[PROPERTY/), 2);
});

test("map becomes a loop with its callback inside", () => {
  assert.match(loopOf(graph("doubled")), /CheckedMul/);
  assert.doesNotMatch(graph("doubled"), /= Call/);
});

test("an arguments object that is only measured is never made", () => {
  assert.doesNotMatch(graph("count"), /Helper|Allocate/);
});
