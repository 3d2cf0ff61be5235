// Prices a day's parcels. This is slow.js, mended as docs/walk-through.md describes.
const tariffs = [
  { base: 300, perKilo: 12 },
  { base: 350, perKilo: 11 },
  { base: 420, perKilo: 10 },
  { base: 500, perKilo: 9 },
  { base: 610, perKilo: 8 },
  { base: 750, perKilo: 7 },
  { base: 900, perKilo: 6 },
  { base: 1100, perKilo: 5 },
];

/** @type {(amount: number, percent: number) => number} */
function withTax(amount, percent) {
  return amount + Math.floor((amount * percent) / 100);
}

/** @type {(parcels: {zone: number, weight: number}[], taxPercent: number) => number} */
function priceAll(parcels, taxPercent) {
  let total = 0;
  for (const parcel of parcels) {
    const tariff = tariffs[parcel.zone];
    let amount = tariff.base + tariff.perKilo * parcel.weight;
    if (parcel.weight > 38) amount += 500;
    total += withTax(amount, taxPercent);
  }
  return total;
}

const parcels = Array.from({ length: 1000 }, (_, id) => ({ zone: ((id * id) % 1009) % 8, weight: id % 40 }));
const rounds = Number(process.argv[2]);
const taxPercent = Number(process.argv[3] ?? 20);
let total = 0;
for (let round = 0; round < rounds; round++) total = priceAll(parcels, taxPercent);
console.log(total);
