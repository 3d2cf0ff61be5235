// An instruction runs in a general step once and in a specialized one afterwards. A new function is cold.
const values = [0, -0, 1, -1, 7, 31, 2 ** 31 - 1, -(2 ** 31), 2 ** 32 + 5, 1e21, 0.5, -2.5, NaN, Infinity, "", "7", "a",
  true, false, null, undefined, 0n, 3n, [], { valueOf: () => 2 }];
const operators = "+ - * / % | ^ & << >> >>> == != === < > <= >=".split(" ");
const bodies = ["return -a", "return ~a", "return +a", "a++; return a", "let c = a--; return c", "return a ? 1 : 2"];
for (const operator of operators)
  for (const right of ["b", "0", "5", "300", "70000"])
    bodies.push(`let c = a ${operator} ${right}; return c`, `if (a ${operator} ${right}) return 1; return 2`);
function outcome(f, a, b) {
  try {
    return f(a, b);
  } catch (error) {
    return error.name;
  }
}
let seed = 1;
const pick = () => values[(seed = (seed * 48271) % 2147483647) % values.length];
let compared = 0;
for (const body of bodies) {
  const warm = Function("a", "b", body);
  for (const a of [1, 1, 9, 9, 0, 0]) warm(a, 5);
  for (let round = 0; round < 12; round++, compared++) {
    const [a, b] = [pick(), pick()];
    if (!Object.is(outcome(warm, a, b), outcome(Function("a", "b", body), a, b))) print("differs:", body, a, b);
  }
}
print(compared); // expect: 2232
