// Typical use of pricing.mjs, to record a profile from.
import { price } from "./pricing.mjs";

for (let order = 0; order < 1000; order++) price([{ cents: 100 + order, quantity: order % 40 }]);
