const { inspect } = require("util");
const log = console.log;
log(["it's", "a\"b'", "`'\"", "\n\t\x01\x7f\\", "\ud800", "é😀"], -0, [-0, 1n, Symbol("s"), null, undefined]);
log({ a: { b: { c: { d: 1 } } }, e: [[[[1]]]], f: [[[[]]]], "g-h": 1, 2: 3, [Symbol("k")]: 1, $: 1 });
class Point {
  x = 1;
  static z = 2;
}
class Space extends Point {}
log(new Point(), Point, Space, class {}, [
  function f() {},
  () => {},
  async function g() {},
  function* h() {},
  async function* i() {},
  log.bind(),
]);
log(
  Object.assign(function f() {}, { a: 1 }),
  Object.create(null),
  Object.assign(Object.create(null), { a: 1 }),
  Object.create({ a: 1 }),
);
log(
  new Map([
    ["a", { b: 1 }],
    [{}, 2],
  ]),
  new Set([1, "a"]),
  new Map(),
  new WeakMap(),
  new WeakSet(),
  new WeakRef({ a: 1 }),
);
log(
  new Map([[1, 2]]).entries(),
  new Map([[1, 2]]).keys(),
  new Set([1]).values(),
  new Set([1]).entries(),
  new Set().values(),
  [].values(),
  (function* () {})(),
);
log(
  [1, , , 4],
  new Array(5),
  [, 1],
  Object.assign([1], { a: 2 }),
  new (class List extends Array {})(2),
  Object.assign([], { 1e9: 1 }),
);
log(
  new Uint8Array(3),
  new Float64Array([1.5, -0]),
  new BigInt64Array(1),
  new Int8Array(0),
  new ArrayBuffer(2),
  new DataView(new ArrayBuffer(1)),
);
log(
  new Date(0),
  new Date(NaN),
  /a/g,
  Object.assign(/a/, { b: 1 }),
  Object(1),
  Object("ab"),
  Object(true),
  Object(1n),
  Object(Symbol("a")),
  Object.assign(Object(1), { a: 1 }),
);
const rejected = Promise.reject(1);
rejected.catch(() => {});
log(Promise.resolve({ a: 1 }), new Promise(() => {}), rejected);
log(
  new Proxy({ a: 1 }, {}),
  new Proxy([1], {}),
  inspect(new Proxy({ a: 1 }, { get() {} }), { showProxy: true }),
);
const loop = { name: "loop", list: [] };
loop.self = loop;
loop.list.push(loop.list, loop);
log(loop);
const accessors = {
  get a() {
    return 1;
  },
  set b(_) {},
  get c() {
    return { d: 1 };
  },
  set c(_) {},
};
log(accessors, inspect(accessors, { getters: true }));
log(
  (function () {
    return arguments;
  })(1, 2),
  Math,
  JSON,
  { [Symbol.toStringTag]: "T" },
  new (class A {
    get [Symbol.toStringTag]() {
      return "B";
    }
  })(),
);
log({ a: { [inspect.custom]: (depth) => `two\nlines ${depth}` } }, { [inspect.custom]: () => ({ b: 1 }) });
log(
  JSON.stringify(
    inspect([1, "a", null, undefined, /a/, new Date(0), log, { k: Symbol.iterator }], { colors: true }),
  ),
);
log(
  inspect({ a: { b: { c: { d: { e: 1 } } } } }, { depth: null }),
  inspect({ a: {}, b: [1] }, { depth: 0 }),
  inspect([1], true),
  inspect({ a: 1 }, { depth: -1 }),
);
log(
  inspect({ b: [1, { c: 2 }], a: 1 }, { compact: false, sorted: true }),
  inspect(1234567.1234, { numericSeparator: true }),
  inspect("abcdef", { maxStringLength: 2 }),
);
log(inspect({ a: "x".repeat(40), b: { c: "y".repeat(40), d: "z".repeat(40) } }, { compact: true }));
log({ text: "a line of some length\n".repeat(4) }, Point.prototype, Space.prototype, [new Space()]);
log(
  Object.setPrototypeOf([1], null),
  Object.setPrototypeOf(new Map([[1, 2]]), null),
  Object.create(Object.create(null)),
  { __proto__: null, a: { b: { c: { __proto__: null, d: 1 } } } },
);
log(
  inspect(
    new (class Sized {
      get size() {
        return 1;
      }
      method() {}
    })(),
    { showHidden: true },
  ),
  inspect(new Uint8Array(1), { showHidden: true }),
);
let deep = {};
for (let i = 0; i < 1e5; i++) deep = { deep };
log(inspect(deep, { depth: null }).includes("Inspection interrupted"));

// expect: [ "it's", `a"b'`, '`\'"', '\n\t\x01\x7F\\', '\ud800', 'é😀' ] -0 [ -0, 1n, Symbol(s), null, undefined ]
// expect: {
// expect:   '2': 3,
// expect:   a: { b: { c: [Object] } },
// expect:   e: [ [ [Array] ] ],
// expect:   f: [ [ [Array] ] ],
// expect:   'g-h': 1,
// expect:   '$': 1,
// expect:   [Symbol(k)]: 1
// expect: }
// expect: Point { x: 1 } [class Point] { z: 2 } [class Space extends Point] [class (anonymous)] [
// expect:   [Function: f],
// expect:   [Function (anonymous)],
// expect:   [AsyncFunction: g],
// expect:   [GeneratorFunction: h],
// expect:   [AsyncGeneratorFunction: i],
// expect:   [Function: bound log]
// expect: ]
// expect: [Function: f] { a: 1 } [Object: null prototype] {} [Object: null prototype] { a: 1 } {}
// expect: Map(2) { 'a' => { b: 1 }, {} => 2 } Set(2) { 1, 'a' } Map(0) {} WeakMap { <items unknown> } WeakSet { <items unknown> } WeakRef {}
// expect: [Map Entries] { [ 1, 2 ] } [Map Iterator] { 1 } [Set Iterator] { 1 } [Set Entries] { [ 1, 1 ] } [Set Iterator] {  } Object [Array Iterator] {} Object [Generator] {}
// expect: [ 1, <2 empty items>, 4 ] [ <5 empty items> ] [ <1 empty item>, 1 ] [ 1, a: 2 ] List(2) [ <2 empty items> ] [ <1000000000 empty items>, 1 ]
// expect: Uint8Array(3) [ 0, 0, 0 ] Float64Array(2) [ 1.5, -0 ] BigInt64Array(1) [ 0n ] Int8Array(0) [] ArrayBuffer { [Uint8Contents]: <00 00>, byteLength: 2 } DataView {
// expect:   byteLength: 1,
// expect:   byteOffset: 0,
// expect:   buffer: ArrayBuffer { [Uint8Contents]: <00>, byteLength: 1 }
// expect: }
// expect: 1970-01-01T00:00:00.000Z Invalid Date /a/g /a/ { b: 1 } [Number: 1] [String: 'ab'] [Boolean: true] [BigInt: 1n] [Symbol: Symbol(a)] [Number: 1] { a: 1 }
// expect: Promise { { a: 1 } } Promise { <pending> } Promise { <rejected> 1 }
// expect: { a: 1 } [ 1 ] Proxy [ { a: 1 }, { get: [Function: get] } ]
// expect: <ref *2> {
// expect:   name: 'loop',
// expect:   list: <ref *1> [ [Circular *1], [Circular *2] ],
// expect:   self: [Circular *2]
// expect: }
// expect: { a: [Getter], b: [Setter], c: [Getter/Setter] } { a: [Getter: 1], b: [Setter], c: [Getter/Setter] { d: 1 } }
// expect: [Arguments] { '0': 1, '1': 2 } Object [Math] {} Object [JSON] {} { [Symbol(Symbol.toStringTag)]: 'T' } A [B] {}
// expect: {
// expect:   a: two
// expect:   lines 1
// expect: } { b: 1 }
// expect: "[\n  \u001b[33m1\u001b[39m,\n  \u001b[32m'a'\u001b[39m,\n  \u001b[1mnull\u001b[22m,\n  \u001b[90mundefined\u001b[39m,\n  \u001b[31m/a/\u001b[39m,\n  \u001b[35m1970-01-01T00:00:00.000Z\u001b[39m,\n  \u001b[36m[Function: log]\u001b[39m,\n  { k: \u001b[32mSymbol(Symbol.iterator)\u001b[39m }\n]"
// expect: {
// expect:   a: {
// expect:     b: { c: { d: { e: 1 } } }
// expect:   }
// expect: } { a: {}, b: [Array] } [ 1, [length]: 1 ] [Object]
// expect: {
// expect:   a: 1,
// expect:   b: [
// expect:     1,
// expect:     {
// expect:       c: 2
// expect:     }
// expect:   ]
// expect: } 1_234_567.123_4 'ab'... 4 more characters
// expect: { a: 'xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx',
// expect:   b:
// expect:    { c: 'yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy',
// expect:      d: 'zzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzz' } }
// expect: {
// expect:   text: 'a line of some length\n' +
// expect:     'a line of some length\n' +
// expect:     'a line of some length\n' +
// expect:     'a line of some length\n'
// expect: } {} Point {} [ Space { x: 1 } ]
// expect: [Array(1): null prototype] [ 1 ] [Map(1): null prototype] { 1 => 2 } Object <[Object: null prototype] {}> {} [Object: null prototype] { a: { b: { c: [Object: null prototype] } } }
// expect: Sized { [size]: [Getter] } Uint8Array(1) [
// expect:   0,
// expect:   [BYTES_PER_ELEMENT]: 1,
// expect:   [length]: 1,
// expect:   [byteLength]: 1,
// expect:   [byteOffset]: 0,
// expect:   [buffer]: ArrayBuffer { byteLength: 1 }
// expect: ]
// expect: true
