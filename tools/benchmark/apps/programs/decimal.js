// Roots, logarithms and powers to 120 digits.
import Decimal from "decimal.js";

const Precise = Decimal.clone({ precision: 120 });

export default (json) =>
  JSON.parse(json)
    .map((number) => Precise.exp(Precise.ln(number).plus(Precise.sqrt(number)).dividedBy(9)))
    .join("\n");
