// Prices a day's parcels. It has two faults for docs/walk-through.md to find, which fast.js mends.
/** @type {((weight: number) => number)[]} */
const tariffs = [
  (weight) => 300 + 12 * weight,
  (weight) => 350 + 11 * weight,
  (weight) => 420 + 10 * weight,
  (weight) => 500 + 9 * weight,
  (weight) => 610 + 8 * weight,
  (weight) => 750 + 7 * weight,
  (weight) => 900 + 6 * weight,
  (weight) => 1100 + 5 * weight,
];

/** @type {(amount: number, percent: any) => number} */
function withTax(amount, percent) {
  return amount + Math.floor((amount * percent) / 100);
}

/** @type {(parcels: {zone: number, weight: number}[], taxPercent: string | number) => number} */
function priceAll(parcels, taxPercent) {
  let total = 0;
  for (const parcel of parcels) {
    let amount = tariffs[parcel.zone](parcel.weight);
    if (parcel.weight > 38) amount += 500;
    total += withTax(amount, taxPercent);
  }
  return total;
}

const parcels = Array.from({ length: 1000 }, (_, id) => ({ zone: ((id * id) % 1009) % 8, weight: id % 40 }));
const rounds = Number(process.argv[2]);
const taxPercent = process.argv[3] ?? 20;
let total = 0;
for (let round = 0; round < rounds; round++) total = priceAll(parcels, taxPercent);
console.log(total);
