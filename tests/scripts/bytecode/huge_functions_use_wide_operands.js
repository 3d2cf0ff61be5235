// tiers: interpreter default
const repeat = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join("\n");
const locals = repeat(70000, (index) => `let x${index} = n;`);
print(new Function("n", `${locals} for (const y of [1, 2]) x69999 += y; return x69999 + x300 + x0;`)(5));
const constants = repeat(70000, (index) => `x = ${index}.5;`);
print(new Function(`var x; ${constants} try { throw { last: x }; } catch ({ last }) { return last; }`)());
const filler = repeat(9000, (index) => `x = ${100000 + index};`);
print(new Function(`for (var x, sum = 0, i = 0; i < 3; i++) { x = 1; if (i == 1) { ${filler} } sum += x; } return sum;`)());
// expect: 18
// expect: 69999.5
// expect: 109001
