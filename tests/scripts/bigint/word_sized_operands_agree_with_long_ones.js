// Adding a high bit, or negating, takes the same operation out of the range of machine words.
const edges = [0n, 1n, 63n, 64n, 2n ** 63n, 2n ** 64n - 1n, 2n ** 64n, 2n ** 128n - 1n], high = 2n ** 200n;
let wrong = 0;
for (const a of edges) {
  for (const b of edges) {
    wrong += (a ^ b) !== ((a + high) ^ b) - high;
    wrong += (a | b) !== ((a + high) | b) - high;
    wrong += (a & b) !== ((a + high) & b);
    wrong += a + b !== -(-a - b);
    wrong += a - b !== a + high - b - high;
    wrong += a * b !== -(-a * b);
  }
  for (const count of [0n, 1n, 63n, 64n, 65n, 127n, 128n]) {
    wrong += a << count !== -(-a << count);
    wrong += a >> count !== a / 2n ** count;
  }
}
print(wrong); // expect: 0
