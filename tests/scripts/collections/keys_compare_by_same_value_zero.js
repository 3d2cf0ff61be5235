const long = "x".repeat(40);
const set = new Set([0, -0, NaN, 0 / 0, 1, 0.5 + 0.5, 2n ** 70n, 2n ** 70n, -(2n ** 70n), long + "y", "x" + long.slice(1) + "y"]);
print(set.size); // expect: 6
print(Object.is([...new Set([-0])][0], 0)); // expect: true
print(set.has("\u20ac".concat(long, "y").slice(1))); // expect: true
const copy = new Set(set);
copy.delete(NaN);
print(set.size, copy.size); // expect: 6 5
