const odd = [NaN, 0, -0, -Infinity, 2.5, -3, Infinity];
print(Array.from(new Float32Array(odd).sort(), (x) => (Object.is(x, -0) ? "-0" : x)));
// expect: -Infinity,-3,-0,0,2.5,Infinity,NaN
let seed = 3;
const numbers = Array.from({ length: 300 }, () => ((seed = (seed * 48271) % 2147483647) - 1e9) / 7);
print([Int8Array, Uint16Array, Int32Array, Uint32Array, Float32Array, Float64Array].every((Type) =>
  String(new Type(numbers).sort()) === String([...new Type(numbers)].sort((a, b) => a - b)))); // expect: true
