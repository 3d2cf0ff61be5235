// tiers: interpreter default
// Each either works or throws the fitting error, according to the size of the stack.
const nest = (open, middle, close = "") => open.repeat(100000) + middle + close.repeat(100000);
const sources = [
  ...[nest("(", "1", ")"), nest("[", "", "]"), nest("{", "", "}"), nest("({a:", "1", "})"), nest("!", "1")],
  ...[nest("x=>", "1"), nest("function f(){", "", "}"), nest("if(1)", ";"), nest("`${", "1", "}`"), nest("1+", "1")],
  ...[nest("", "Object", ".constructor"), nest("1?1:", "1"), nest("class A extends ", "null", "{}"), nest("new ", "Object")],
  ...["var" + nest("[", "a", "]") + "=0", nest("", "1", "&&1"), nest("", "null", "?.a"), nest("try{", "", "}finally{}")],
];
const runs = [
  ...sources.map((source) => () => (0, eval)(source)),
  ...[nest("[", "", "]"), nest('{"a":', "1", "}")].flatMap((text) => [
    () => JSON.stringify(JSON.parse(text)),
    () => JSON.parse(text, (key, value) => value),
  ]),
  ...[nest("(", "a", ")"), nest("(?:", "a", ")*"), nest("(?=", "a", ")"), nest("[", "a", "]")].map(
    (pattern) => () => new RegExp(pattern, "v").test("a"),
  ),
];
let survived = 0;
for (const run of runs) {
  try {
    run();
  } catch (error) {
    if (!(error instanceof RangeError || error instanceof SyntaxError)) print(survived, error);
  }
  survived++;
}
print(survived); // expect: 26
