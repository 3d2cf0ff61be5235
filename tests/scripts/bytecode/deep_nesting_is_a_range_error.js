// tiers: interpreter
const depth = 200000;
for (const source of [
  "for (let x of [1]) {".repeat(depth) + "}".repeat(depth),
  "var a = {}; a.b = a; return a" + ".b".repeat(depth),
  "var a = 1; return a" + " == a".repeat(depth),
]) {
  try { new Function(source)(); } catch (error) { print(error.name); }
}
// expect: RangeError
// expect: RangeError
// expect: RangeError
