const { format } = require("util");
console.log(
  "%s|%d|%i|%f|%j|%O|%c|%%|%z",
  "a",
  "4.5",
  "4.5x",
  "4.5x",
  { a: 1 },
  { b: [1] },
  "css",
  "rest",
  [1],
);
console.log(
  "%s %s %s %s %s %s",
  -0,
  1n,
  null,
  { a: { b: 1 } },
  [1, [2]],
  { toString: () => "own" },
  Symbol("s"),
);
console.log("%d %d %d %i %s", 1n, {}, -0, Symbol(), new Date(0), "%s");
console.log("100%");
console.log("%% %s");
console.log("%s %s", 1);
console.log("%", 1);
console.log();
console.log(1, "%s", 2);
console.log("%o", [1, { a: 2 }]);
const loop = {};
loop.loop = loop;
console.log(
  format("%j", loop),
  format(),
  format("%s", class A {}),
  format("%s", new URL("http://a/")),
  format("%s", Buffer.from("hi")),
);
console.group("outer");
console.log("a\nb");
console.group();
console.info({ a: 1 });
console.groupEnd();
console.groupEnd();
console.groupEnd();
console.count();
console.count();
console.count("x");
console.countReset();
console.count();
console.dir({ a: { b: { c: 1 } } }, { depth: 0 });
console.dir("s");
console.table([{ a: 1, b: "x" }, { a: 22, c: { d: 1 } }, 3]);
console.table({ row: [1, 2], other: { z: [1, 2, 3, 4] } });
console.table([{ a: 1, b: 2 }], ["b", "q"]);
console.table(new Map([["漢", 1]]));
console.table(new Set(["a"]));
console.table([]);
console.table("text");
const lines = [];
const own = new console.Console({ stdout: { write: (text) => lines.push(text) }, ignoreErrors: false });
own.assert(false, "no %s", "luck");
own.assert(true);
own.assert(0);
own.time("t");
own.timeEnd("t");
own.trace("here %d", 1);
console.log(lines.map((line) => line.split("\n")[0].replace(/[\d.]+ms/, "TIME")));

// expect: a|4.5|4|4.5|{"a":1}|{ b: [ 1 ] }||%|%z rest [ 1 ]
// expect: -0 1n null { a: [Object] } [ 1, [Array] ] own Symbol(s)
// expect: 1n NaN -0 NaN 1970-01-01T00:00:00.000Z %s
// expect: 100%
// expect: %% %s
// expect: 1 %s
// expect: % 1
// expect:
// expect: 1 %s 2
// expect: [ 1, { a: 2 }, [length]: 2 ]
// expect: [Circular]  class A {} http://a/ hi
// expect: outer
// expect:   a
// expect:   b
// expect:     { a: 1 }
// expect: default: 1
// expect: default: 2
// expect: x: 1
// expect: default: 1
// expect: { a: [Object] }
// expect: 's'
// expect: ┌─────────┬────┬─────┬──────────┬────────┐
// expect: │ (index) │ a  │ b   │ c        │ Values │
// expect: ├─────────┼────┼─────┼──────────┼────────┤
// expect: │ 0       │ 1  │ 'x' │          │        │
// expect: │ 1       │ 22 │     │ { d: 1 } │        │
// expect: │ 2       │    │     │          │ 3      │
// expect: └─────────┴────┴─────┴──────────┴────────┘
// expect: ┌─────────┬───┬───┬──────────────────────────────┐
// expect: │ (index) │ 0 │ 1 │ z                            │
// expect: ├─────────┼───┼───┼──────────────────────────────┤
// expect: │ row     │ 1 │ 2 │                              │
// expect: │ other   │   │   │ [ 1, 2, 3, ... 1 more item ] │
// expect: └─────────┴───┴───┴──────────────────────────────┘
// expect: ┌─────────┬───┬───┐
// expect: │ (index) │ b │ q │
// expect: ├─────────┼───┼───┤
// expect: │ 0       │ 2 │   │
// expect: └─────────┴───┴───┘
// expect: ┌───────────────────┬──────┬────────┐
// expect: │ (iteration index) │ Key  │ Values │
// expect: ├───────────────────┼──────┼────────┤
// expect: │ 0                 │ '漢' │ 1      │
// expect: └───────────────────┴──────┴────────┘
// expect: ┌───────────────────┬────────┐
// expect: │ (iteration index) │ Values │
// expect: ├───────────────────┼────────┤
// expect: │ 0                 │ 'a'    │
// expect: └───────────────────┴────────┘
// expect: ┌─────────┐
// expect: │ (index) │
// expect: ├─────────┤
// expect: └─────────┘
// expect: text
// expect: [
// expect:   'Assertion failed: no luck',
// expect:   'Assertion failed',
// expect:   't: TIME',
// expect:   'Trace: here 1'
// expect: ]
