// Long numbers are printed by halves, whose leading zeros and sign must survive.
const digits = "9" + "0".repeat(3000) + "1234567890".repeat(200) + "0".repeat(999);
print(String(BigInt(digits)) === digits, String(-BigInt(digits)) === "-" + digits); // expect: true true
print((7n ** 5000n).toString(7) === "1" + "0".repeat(5000)); // expect: true
print((36n ** 3000n - 1n).toString(36) === "z".repeat(3000)); // expect: true
