const bytes = new Uint8Array([1, 2, 3]);
const original = {
  date: new Date(0),
  pattern: /a/g,
  map: new Map([[{}, new Set([1n])]]),
  holes: [1, , 3],
  bytes,
  part: bytes.subarray(1),
  point: new (class {
    x = 1;
  })(),
  get seven() {
    return 7;
  },
};
original.self = original;
const copy = structuredClone(original);
console.log(copy, copy.part.buffer === copy.bytes.buffer, copy.bytes.buffer !== bytes.buffer);
const error = structuredClone(new RangeError("far", { cause: 1 }));
console.log(
  error instanceof RangeError,
  error.message,
  error.cause,
  Object.keys(error),
  Object.keys(structuredClone(JSON.parse('{"__proto__":1}'))),
);
console.log(structuredClone(bytes, { transfer: [bytes.buffer] }), bytes.length);
for (const value of [{ f() {} }, Symbol("s"), new WeakMap()])
  try {
    structuredClone(value);
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }

// expect: <ref *1> {
// expect:   date: 1970-01-01T00:00:00.000Z,
// expect:   pattern: /a/g,
// expect:   map: Map(1) { {} => Set(1) { 1n } },
// expect:   holes: [ 1, <1 empty item>, 3 ],
// expect:   bytes: Uint8Array(3) [ 1, 2, 3 ],
// expect:   part: Uint8Array(2) [ 2, 3 ],
// expect:   point: { x: 1 },
// expect:   seven: 7,
// expect:   self: [Circular *1]
// expect: } true true
// expect: true far 1 [] [ '__proto__' ]
// expect: Uint8Array(3) [ 1, 2, 3 ] 0
// expect: DataCloneError 25 f() {} could not be cloned.
// expect: DataCloneError 25 Symbol(s) could not be cloned.
// expect: DataCloneError 25 #<WeakMap> could not be cloned.
