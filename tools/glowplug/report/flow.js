// Draws a control-flow graph. The page has this file and page.js as one module.
/* exported drawFlow */

const BLOCK = { width: 84, height: 22, column: 102, layer: 42, lane: 7 };

/** @type {(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]) => SVGElement} */
function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, `${value}`);
  node.append(...children);
  return node;
}

// Blocks come after all that reach them, back edges aside. Each goes below its predecessors, in the column of
// the heaviest if that is free, so the hot path reads straight down.
/** @type {(blocks: Block[]) => Map<number, Place>} */
function placeBlocks(blocks) {
  const places = new Map(
    blocks.map((block, order) => [block.id, { block, order, layer: 0, weight: -1, column: 0, x: 0, y: 0 }]),
  );
  /** @type {Place[][]} */
  const layers = [];
  for (const place of places.values()) {
    (layers[place.layer] ??= []).push(place);
    for (const { block, weight } of place.block.successors) {
      const next = /** @type {Place} */ (places.get(block));
      if (next.order <= place.order) continue;
      next.layer = Math.max(next.layer, place.layer + 1);
      if (weight > next.weight) Object.assign(next, { weight, parent: place });
    }
  }
  for (const layer of layers) {
    const taken = new Set();
    for (const place of layer.sort((left, right) => right.block.weight - left.block.weight)) {
      place.column = place.parent && place.block.weight < place.parent.block.weight ? place.parent.column : 0;
      while (taken.has(place.column)) place.column++;
      taken.add(place.column);
      place.x = place.column * BLOCK.column;
      place.y = place.layer * BLOCK.layer;
    }
  }
  return places;
}

// An edge that passes other layers runs in the gap beside a column: down on the right, and up on the left.
/** @type {(from: Place, to: Place) => string} */
function edgePath(from, to) {
  const [x1, y1] = [from.x + BLOCK.width / 2, from.y + BLOCK.height];
  const [x2, y2] = [to.x + BLOCK.width / 2, to.y];
  if (to.layer === from.layer + 1) return `M${x1} ${y1}C${x1} ${y1 + 12} ${x2} ${y2 - 16} ${x2} ${y2}`;
  const spread = (to.order % 3) * 3;
  if (to.layer > from.layer)
    return `M${x1 + 20} ${y1}v6H${from.x + BLOCK.width + 6 + spread}V${y2 - 12}H${x2 + 20}V${y2}`;
  return `M${x1} ${y1}v7H${to.x - 2 * BLOCK.lane - spread}V${y2 + BLOCK.height / 2}H${to.x}`;
}

// `decorate` gets each block's element.
/**
 * @param {Block[]} blocks
 * @param {(weight: number) => string} describeWeight
 * @param {(node: SVGElement, block: Block) => void} decorate
 */
function drawFlow(blocks, describeWeight, decorate) {
  const places = placeBlocks(blocks);
  const hottest = blocks.reduce((most, block) => Math.max(most, block.weight), Number.MIN_VALUE);
  const edges = svg("g", {});
  const nodes = svg("g", {});
  let [width, height] = [0, 0];
  for (const place of places.values()) {
    const { id, weight, successors } = place.block;
    const total = successors.reduce((sum, successor) => sum + successor.weight, 0);
    for (const successor of successors) {
      const flow =
        weight * (total && successors.length > 1 ? successor.weight / total : 1 / successors.length);
      const d = edgePath(place, /** @type {Place} */ (places.get(successor.block)));
      edges.append(
        svg("path", { d, class: flow ? "edge" : "edge never", "stroke-width": 1 + (1.5 * flow) / hottest }),
      );
    }
    const node = svg(
      "g",
      {
        class: "block",
        transform: `translate(${place.x} ${place.y})`,
        style: `--share: ${weight / hottest}`,
      },
      svg("rect", { width: BLOCK.width, height: BLOCK.height, rx: 4 }),
      svg("text", { x: BLOCK.width / 2, y: 15 }, `b${id} ×${describeWeight(weight)}`),
    );
    decorate(node, place.block);
    nodes.append(node);
    width = Math.max(width, place.x + BLOCK.column + 30);
    height = Math.max(height, place.y + BLOCK.layer + 8);
  }
  const arrow = svg(
    "marker",
    {
      id: "arrow",
      refX: 6,
      refY: 4,
      markerWidth: 8,
      markerHeight: 8,
      orient: "auto",
      markerUnits: "userSpaceOnUse",
    },
    svg("path", { d: "M0 0L7 4L0 8z" }),
  );
  return svg(
    "svg",
    { width, height, viewBox: `-26 -8 ${width} ${height}`, role: "img", "aria-label": "Control flow" },
    arrow,
    edges,
    nodes,
  );
}
