const show = (x) => (Object.is(x, -0) ? "-0" : String(x));
function all(a, b) {
  return [a + b, a - b, a * b, a / b, a % b, a >>> b].map(show).join(" ");
}
for (let round = 0; round < 3; round++) all(6, 3);
print(all(2147483647, 1)); // expect: 2147483648 2147483646 2147483647 2147483647 0 1073741823
print(all(-2147483648, -1)); // expect: -2147483649 -2147483647 2147483648 2147483648 -0 1
print(all(0, -5)); // expect: -5 5 -0 -0 0 0
print(all(-4, 0)); // expect: -4 -4 -0 -Infinity NaN 4294967292
print(all(-4, 2)); // expect: -2 -6 -8 -2 -0 1073741823
