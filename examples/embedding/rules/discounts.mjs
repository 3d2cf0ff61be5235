export const discounts = [
  { name: "bulk", from: 20, rate: 0.1 },
  { name: "none", from: 0, rate: 0 },
];
