// Plans delivery rounds. For each order in a file, finds the cheapest way across a map from the depot.
// Usage: route.js FILE, where FILE has a map, an empty line, and then lines of `name column row`.
const fs = require("node:fs");

/** @typedef {{x: number, y: number, heading: number, cost: number, estimate: number}} State */

/** @type {Record<string, number>} */
const terrain = { "=": 1, ".": 3, '"': 5, "^": 9, "~": Infinity, D: 1 };
const headings = [
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
  { x: 0, y: -1 },
];
const TURN_COST = 2;

class Queue {
  /** @type {State[]} */
  items = [];

  /** @param {(one: State, other: State) => boolean} comesFirst */
  constructor(comesFirst) {
    this.comesFirst = comesFirst;
  }

  /** @param {State} item */
  add(item) {
    let index = this.items.length;
    for (
      let parent;
      index > 0 && this.comesFirst(item, this.items[(parent = (index - 1) >> 1)]);
      index = parent
    )
      this.items[index] = this.items[parent];
    this.items[index] = item;
  }

  take() {
    const { items } = this;
    const first = items[0];
    const last = /** @type {State} */ (items.pop());
    let index = 0;
    for (let child = 1; child < items.length; index = child, child = 2 * child + 1) {
      if (child + 1 < items.length && this.comesFirst(items[child + 1], items[child])) child++;
      if (!this.comesFirst(items[child], last)) break;
      items[index] = items[child];
    }
    if (items.length) items[index] = last;
    return first;
  }
}

class Town {
  /** @param {string[]} rows */
  constructor(rows) {
    this.rows = rows;
    const y = rows.findIndex((row) => row.includes("D"));
    if (y < 0) throw new Error("the map has no depot, D");
    this.depot = { x: rows[y].indexOf("D"), y };
    this.width = Math.max(...rows.map((row) => row.length));
  }

  /** @type {(x: number, y: number) => number} */
  costAt(x, y) {
    const isInside = y >= 0 && y < this.rows.length && x >= 0 && x < this.rows[y].length;
    return isInside ? terrain[this.rows[y][x]] : Infinity;
  }

  // A* search. Turning costs time, so a state is a place and a heading.
  /** @param {{x: number, y: number}} goal */
  cheapestTo(goal) {
    const queue = new Queue((one, other) => one.estimate < other.estimate);
    const best = new Map();
    /** @type {(x: number, y: number, heading: number, cost: number) => void} */
    const reach = (x, y, heading, cost) => {
      const key = (y * this.width + x) * headings.length + heading;
      if (cost >= (best.get(key) ?? Infinity)) return;
      best.set(key, cost);
      queue.add({ x, y, heading, cost, estimate: cost + Math.abs(goal.x - x) + Math.abs(goal.y - y) });
    };
    headings.forEach((_, heading) => reach(this.depot.x, this.depot.y, heading, 0));
    while (queue.items.length) {
      const { x, y, heading, cost } = queue.take();
      if (x === goal.x && y === goal.y) return cost;
      headings.forEach((step, next) => {
        const crossing = this.costAt(x + step.x, y + step.y);
        if (crossing < Infinity)
          reach(x + step.x, y + step.y, next, cost + crossing + (next === heading ? 0 : TURN_COST));
      });
    }
    return Infinity;
  }
}

if (process.argv.length !== 3) {
  console.error("Usage: route.js FILE");
  process.exit(2);
}
const lines = fs.readFileSync(process.argv[2], "utf8").trim().split(/\r?\n/);
const town = new Town(lines.slice(0, lines.indexOf("")));
const orders = lines.slice(lines.indexOf("") + 1).map((line) => {
  const [name, x, y] = line.split(" ");
  return { name, minutes: town.cheapestTo({ x: Number(x), y: Number(y) }) };
});
const served = orders
  .filter((order) => order.minutes < Infinity)
  .sort((one, other) => other.minutes - one.minutes);
const total = served.reduce((sum, order) => sum + 2 * order.minutes, 0);
console.log(
  `${served.length} of ${orders.length} orders can be delivered, in ${(total / 60).toFixed(1)} hours`,
);
for (const { name, minutes } of served.slice(0, 3)) console.log(`  ${name} is ${minutes} minutes away`);
