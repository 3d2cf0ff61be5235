function attempt(action) {
  try { action(); } catch (error) { print(error); }
}
attempt(() => JSON.parse('{"a":1,}')); // expect: SyntaxError: Expected double-quoted property name in JSON at position 7
attempt(() => JSON.parse("[1,]")); // expect: SyntaxError: Unexpected token ']', "[1,]" is not valid JSON
attempt(() => JSON.parse("")); // expect: SyntaxError: Unexpected end of JSON input
attempt(() => JSON.parse("[".repeat(1e6))); // expect: RangeError: Maximum call stack size exceeded
const ring = [];
let last = ring;
for (let depth = 0; depth < 100; depth++) last.push(last = []);
last.push(last);
attempt(() => JSON.stringify(ring)); // expect: TypeError: Converting circular structure to JSON
// expect:     --> starting at object with constructor 'Array'
// expect:     --- index 0 closes the circle
