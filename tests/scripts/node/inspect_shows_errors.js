Error.stackTraceLimit = 0;
class Custom extends Error {}
class ParseError extends SyntaxError {}
class Named extends Error {
  constructor(m) {
    super(m);
    this.name = "Named";
  }
}
console.log(new Error("plain"), new Custom("a"), new ParseError("b"), new Named("c"), new TypeError());
console.log(
  Object.assign(new Error("coded"), { code: 1 }),
  new Error("outer", { cause: new Error("inner") }),
);
console.log(new AggregateError([new Error("one")], "many"));
const framed = Object.assign(new RangeError("framed"), { detail: { a: 1 } });
framed.stack = "RangeError: framed\n    at first (a.js:1:1)";
console.log(framed, { inside: [framed] }, [[[framed]]]);

// expect: [Error: plain] [Custom [Error]: a] [ParseError [SyntaxError]: b] [Named: c] [TypeError]
// expect: [Error: coded] { code: 1 } [Error: outer] { [cause]: [Error: inner] }
// expect: [AggregateError: many] { [errors]: [ [Error: one] ] }
// expect: RangeError: framed
// expect:     at first (a.js:1:1) {
// expect:   detail: { a: 1 }
// expect: } {
// expect:   inside: [
// expect:     RangeError: framed
// expect:         at first (a.js:1:1) {
// expect:       detail: [Object]
// expect:     }
// expect:   ]
// expect: } [ [ [ [RangeError] ] ] ]
