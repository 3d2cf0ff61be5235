// A sales report from a table of orders.
import _ from "lodash";
import Papa from "papaparse";

/** @typedef {{town: string, article: string, buyer: string, price: number, count: number}} Order */

/** @param {string} table */
export default function report(table) {
  const { data } = Papa.parse(table, { header: true, dynamicTyping: true });
  const rows = Object.values(
    _.groupBy(data, (/** @type {Order} */ { town, article }) => `${town} ${article}`),
  ).map((orders) => ({
    ..._.pick(orders[0], "town", "article"),
    buyers: _.uniqBy(orders, "buyer").length,
    takings: _.round(
      _.sumBy(orders, (/** @type {Order} */ { price, count }) => price * count),
      2,
    ),
  }));
  return Papa.unparse(_.sortBy(rows, "takings", "town", "article"));
}
