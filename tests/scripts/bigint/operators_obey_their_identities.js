let seed = 1;
const random = n => (seed = seed * 48271 % 2147483647) % n;
function operand() {
  let value = 0n;
  for (let words = random(20) ? random(7) : 250; words--;) value = value << 32n | BigInt([0, 0xffffffff, random(2 ** 31)][random(3)]);
  return random(2) ? value : -value;
}
let failures = 0;
for (let round = 0; round < 400; round++) {
  const a = operand(), b = operand() || 1n, bits = random(200), power = 2n ** BigInt(bits);
  const low = (a % power + power) % power;
  failures += [
    a + b - b === a, a / b * b + a % b === a, (a & b) + (a | b) === a + b, (a ^ b) === (a | b) - (a & b),
    a << BigInt(bits) === a * power, a >> BigInt(bits) === (a - low) / power, BigInt.asUintN(bits, a) === low,
    BigInt.asIntN(bits, a) === (low * 2n >= power ? low - power : low), BigInt(String(a)) === a, Number(a) === Number(String(a)),
  ].filter(holds => !holds).length;
}
print(failures); // expect: 0
print(2n ** 64n > 2 ** 64, 2n ** 64n + 1n > 2 ** 64, 1n < 1.5); // expect: false true true
try { 1n << 2n ** 40n; } catch (error) { print(error); } // expect: RangeError: Maximum BigInt size exceeded
