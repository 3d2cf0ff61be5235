// Roots, logarithms and powers to 120 digits.
import Decimal from "decimal.js";

const Precise = Decimal.clone({ precision: 120 });

/** @param {string} json */
export default (json) =>
  JSON.parse(json)
    .map((/** @type {string | number} */ number) =>
      Precise.exp(Precise.ln(number).plus(Precise.sqrt(number)).dividedBy(9)),
    )
    .join("\n");
