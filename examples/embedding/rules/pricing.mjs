import { discounts } from "./discounts.mjs";

/** @param {{cents: number, quantity: number}[]} lines */
export function price(lines) {
  let cents = 0;
  let quantity = 0;
  for (const line of lines) {
    cents += line.cents * line.quantity;
    quantity += line.quantity;
  }
  const discount = discounts.find(({ from }) => quantity >= from) ?? discounts[1];
  return { total: Math.round(cents * (1 - discount.rate)), discount: discount.name };
}
