// A census of a file's syntax tree.
import { parse } from "acorn";

/** @param {string} source */
export default function census(source) {
  /** @type {Record<string, number>} */
  const totals = {};
  const pending = [parse(source, { ecmaVersion: "latest", locations: true })];
  while (pending.length) {
    const node = pending.pop();
    totals[node.type] = (totals[node.type] ?? 0) + 1;
    for (const value of Object.values(node)) {
      if (Array.isArray(value)) pending.push(...value.filter((item) => item?.type));
      else if (value?.type) pending.push(value);
    }
  }
  return JSON.stringify(totals);
}
