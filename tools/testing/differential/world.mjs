// What a hot program's subjects run in: their inputs, and the ways in which both change once they are hot.

// A `with` keeps a function in the interpreter, which leaves the time for compiling to the subjects.
export const INTERPRETED = "if (never) with (never);";

// Errors' messages and stacks are printed «like this», except by Node.
// The driver uses no built-in that a change may replace, and prints only once they are all back.
export const PRELUDE = `const { ownKeys, apply, defineProperty, deleteProperty, getOwnPropertyDescriptor, setPrototypeOf } = Reflect;
const { is } = Object, { replaceAll } = "", opaque = new WeakSet(), never = false;
const training = typeof process === "object" && process.argv[2] === "train";
let subjects = null, replaced = null, output = "", trace = "", fuel = 0;
function show(v, depth = 2) { ${INTERPRETED}
  if (typeof v === "string") return v.length > 40 ? "text" + v.length : "'" + v + "'";
  if (typeof v === "bigint") return BigInt.asIntN(64, v) + "n";
  if (typeof v === "symbol" || typeof v === "function") return typeof v;
  if (typeof v !== "object" || v === null) return is(v, -0) ? "-0" : "" + v;
  if (opaque.has(v)) return "proxy";
  if (v instanceof Error) return v.name + (typeof print === "function" ? "«" + apply(replaceAll, v.stack, ["\\n", ""]) + "»" : "");
  if (!depth) return "object";
  let text = "{";
  for (let keys = ownKeys(v), index = 0; index < keys.length && index < 12; index++) {
    const key = keys[index];
    text += (typeof key === "symbol" ? "@" : key) + ":" + show(getOwnPropertyDescriptor(v, key).value, depth - 1) + " ";
  }
  return text + "}";
}
function log(v) { ${INTERPRETED} trace += show(v) + ","; return v; }
function replace(object, key, description) { ${INTERPRETED}
  replaced = { next: replaced, object, key, old: getOwnPropertyDescriptor(object, key) };
  defineProperty(object, key, { configurable: true, ...description });
}
function method(object, key, value) { replace(object, key, { value, writable: true }); }
function restore() { ${INTERPRETED}
  for (; replaced; replaced = replaced.next)
    if (replaced.old) defineProperty(replaced.object, replaced.key, replaced.old);
    else deleteProperty(replaced.object, replaced.key);
}
function proxy(target, handler) { const made = new Proxy(target, handler); opaque.add(made); return made; }
function detach(buffer) { restore(); buffer.transfer ? buffer.transfer() : structuredClone(buffer, { transfer: [buffer] }); }
function oddNaNs() { const words = new Uint32Array(8).fill(0xffffffff); return new Float64Array(words.buffer); }
function add(name, round) { subjects = { next: subjects, name, round }; }
function runPhase(phase, rounds) { ${INTERPRETED}
  for (let subject = subjects; subject; subject = subject.next) {
    for (let round = 0; round < rounds; round++) {
      trace = "";
      try { subject.round(phase, round); } catch (error) { trace += "threw " + show(error); }
      output += subject.name + " " + phase + "." + round + " " + trace + "\\n";
    }
    restore();
  }
}`;

// Changes to built-ins come in the last phase, since the engine may never trust those again.
export const LAST_PHASE = 5;
export const EPILOGUE = `runPhase(0, 20); ${INTERPRETED}
for (let phase = 1; phase <= ${LAST_PHASE} && !training; phase++) runPhase(phase, 4);
console.log(output + "end");`;

// Each subject has its own copy of these.
export const FIXTURES = [
  `const K = 7, key = Symbol(); let g = 1, kept = null, change = null, view, list, object;`,
  `function poke() { ${INTERPRETED} const run = change; change = null; if (run) run(); return 2; }`,
  `function P(x, y) { this.x = x; this.y = y; }`,
  `P.prototype.m = function (v) { return this.x + v; }; P.prototype.k = 3;`,
  `defineProperty(P.prototype, "w", { get() { return this.y + 1; }, set(v) { this.y = v - 1; }, configurable: true });`,
  `class B { #p = 1; z = 0; constructor(x) { this.x = x; this.y = new.target === B ? 1 : 2; } m(v) { return (this.#p += v); } get w() { return this.x * 2; } set w(v) { this.z = v; } static s(v) { return v - 1; } }`,
  `class D extends B { constructor(x, y) { super(x); this.y = y; } m(v) { return super.m(v) + this.y; } }`,
  `class E extends D {}`,
  `let h = (x, y) => x + y;`,
  `function count() { let sum = 0; for (let i = 0; i < arguments.length; i++) sum += arguments[i]; return sum; }`,
  `function forward() { return h.apply(this, arguments); }`,
  `function rest(x, ...more) { return more.length > 1 ? more[1] : x; }`,
  `function alias(x, y) { arguments[0] = y; return x; }`,
  `function pair(x, y) { return { x, y }; }`,
  `function check(x) { if (!(x < 100000)) throw pair(x, 0); return x; }`,
  `function many(n) { const o = n & 1 ? new P(1, 2) : {}; for (let i = 0; i < n % 7; i++) o["abcdefg"[i]] = i; o.w ??= 1; o.m = h; o.y = n; o.x = 2; return o; }`,
  `function self() { return typeof this; }`,
  `function* steps(x) { try { for (let i = 0; i < 3; i++) x = (yield x + i) ?? x; } finally { g++; } }`,
];

const tricky = "{ valueOf() { return poke(); }, toString() { poke(); return 'x'; } }";
const numbers = [
  ...["0", "-0", "-1", "NaN", "0.5", "-2.5", "Infinity", "2147483647", "-2147483648", "2147483648"],
  ...["4294967295", "1073741824", "65536", "1e21", "9007199254740991", "0.5 + 0.5", "40", "-7"],
];
const scalars = [
  ...numbers,
  ...numbers,
  "'3'",
  "'x'",
  "''",
  "true",
  "null",
  "undefined",
  "5n",
  tricky,
  tricky,
];
const views = [
  "Int8",
  "Uint8",
  "Uint8Clamped",
  "Int16",
  "Uint16",
  "Int32",
  "Uint32",
  "Float32",
  "Float64",
].map((kind) => `new ${kind}Array([1, -2, 300, n])`);
const resizable = "new Int32Array(new ArrayBuffer(16, { maxByteLength: 64 })).fill(n)";
const objects = ["new P(n, 2)", "new D(n, 2)", "new E(1, n)", "new B(n)", "{ x: n, y: 1.5, w: 1, m: h }"];
const lists = ["[n, 2, 3, 4]", "[0.5, n, 2.5, 1]", "[n, , 3, 4]", "[1, 2, 3, 4, 5, 6, n]"];
const functions = ["h", "count", "forward", "rest", "(x, y) => x * n - y", "Math.max", "alias", "B.s"];

// By parameter: what it may be while the code gets hot (n is the round), and afterwards.
export const INPUTS = {
  a: { usual: ["n", "n + 1", "n * 1000", "n + 0.5", "n / 2", "n - 9"], odd: scalars },
  b: { usual: ["3", "n & 3", "n + 1", "1.25", "n % 6", "2147483000 + n"], odd: scalars },
  s: {
    usual: ["'abcd'", "'k' + n", "'x'", "n & 1 ? 'x' : 'y'"],
    odd: [
      "''",
      "'\\u20acb\\ud83d\\ude00'",
      "'a long enough string to be a rope ' + n",
      "new String('ab')",
      "7",
      "'y'",
      "'1'",
      "'length'",
      "null",
      tricky,
    ],
  },
  o: {
    usual: [
      ...objects,
      ...objects,
      "many(n)",
      "many(n)",
      "many(n)",
      "Object.assign(function () {}, { x: n, y: 1, w: 2, m: h })",
      "{ get x() { return poke(); }, y: 1, w: n, m: poke }",
      "n & 1 ? new P(n, 2) : new D(n, 2)",
      "[new P(1, n), new B(n), new E(n, n)][n % 3]",
    ],
    odd: [
      ...objects,
      ...[
        "{ y: 1, x: 2 }",
        "Object.create(new P(1, 2))",
        "Object.create(null)",
        "P.prototype",
        "null",
        "5",
        "'text'",
      ],
      ...[
        "Object.freeze(new P(1, 2))",
        "Object.preventExtensions(new D(1, 2))",
        "new P('s', -0)",
        "new P(2147483647, 0.5)",
      ],
      ...[
        `new P(${tricky}, 1)`,
        "{ get x() { return poke(); }, set y(v) { poke(); }, m: h }",
        "[1, 2]",
        "() => 1",
      ],
      "proxy(new P(1, 2), { get(t, k) { poke(); return t[k]; }, set(t, k, v) { poke(); t[k] = v; return true; } })",
    ],
  },
  r: {
    usual: lists,
    odd: [
      ...lists,
      ...[
        "[]",
        "[, , ,]",
        "[2147483647, -0, NaN]",
        "['a', null, undefined]",
        `[1, ${tricky}, 3]`,
        "new Array(5)",
        "'abc'",
      ],
      ...[
        "Object.freeze([1, 2, 3])",
        "Object.seal([1, 2, 3])",
        "Object.defineProperty([1, 2, 3], 1, { get: poke })",
        "new Set([1, 2])",
      ],
      ...[
        "Object.defineProperty([1, 2], 'length', { writable: false })",
        "Object.setPrototypeOf([1, , 3], [7, 8, 9, 10])",
      ],
      ...[
        "{ 0: 1, 1: 2, length: 2 }",
        "(function () { return arguments; })(1, 2)",
        "new (class extends Array {})(1, 2, 3)",
      ],
      ...[
        "new Uint8Array(3)",
        "Object.create([1, 2])",
        "proxy([1, 2, 3], { get(t, k) { poke(); return t[k]; } })",
      ],
    ],
  },
  t: {
    usual: [...views, resizable, resizable],
    odd: [
      ...views,
      resizable,
      "oddNaNs()",
      "new Int32Array(0)",
      "[1, 2]",
      "new BigInt64Array(4)",
      "new Int16Array(8).subarray(6)",
    ],
  },
  f: {
    usual: functions,
    odd: [
      ...functions,
      "poke",
      "check",
      "pair",
      "B",
      "P",
      "self",
      "h.bind(null, 1)",
      "undefined",
      "Math.min",
      "steps",
      "proxy(h, {})",
    ],
  },
};

// These run between calls, or in the middle of one from a getter, a trap or a conversion.
export const CHANGES = [
  ...[
    "h = (x, y) => x - y",
    "h = pair",
    "h = poke",
    "g = 0.5",
    "g = 'g'",
    "g = 2147483647",
    "count = rest",
    "pair = (y, x) => ({ y, x })",
  ],
  ...[
    "P.prototype.m = function () { return 'new'; }",
    "delete P.prototype.m",
    "P.prototype.k = 0.5",
    "delete P.prototype.k",
  ],
  ...[
    "B.prototype.m = h",
    "D.prototype.k = 9",
    "B.prototype.k = 'k'",
    "B.s = check",
    "delete B.prototype.w",
    "delete D.prototype.m",
  ],
  ...[
    "P.prototype = { m: h, k: 8 }",
    "setPrototypeOf(P.prototype, B.prototype)",
    "setPrototypeOf(D.prototype, P.prototype)",
  ],
  ...[
    "setPrototypeOf(D, P)",
    "Object.freeze(P.prototype)",
    "setPrototypeOf(B.prototype, proxy({}, { get: poke }))",
  ],
  ...["P", "B"].flatMap((name) => [
    `defineProperty(${name}.prototype, "x", { get: poke, set(v) { g = v; }, configurable: true })`,
    `defineProperty(${name}.prototype, "y", { value: 4, configurable: true })`,
    `defineProperty(${name}.prototype, "q", { get: poke, set: poke, configurable: true })`,
    `defineProperty(${name}.prototype, "w", { value: 5, writable: true })`,
    `defineProperty(${name}, Symbol.hasInstance, { value: (v) => !v })`,
  ]),
  ...[
    "delete object.x",
    "object.x = 'changed'",
    "object.m = h",
    "Object.freeze(object)",
    "setPrototypeOf(object, null)",
    "Object.create(object).x",
  ],
  ...[
    "defineProperty(object, 'y', { get: poke })",
    "object.a = object.b = object.c = object.d = 1",
    "object[0] = 1",
  ],
  ...[
    "list.length = 0",
    "list.length = 1",
    "list.push(1, 2, 3, 4, 5, 6, 7, 8, 9)",
    "list.shift()",
    "delete list[1]",
    "Object.freeze(list)",
  ],
  ...[
    "list[0] = 'x'",
    "defineProperty(list, 2, { get: poke })",
    "list[Symbol.iterator] = () => steps(1)",
    "list.push = h",
  ],
  ...[
    "detach(view.buffer)",
    "detach(view.buffer)",
    "view.buffer.resize(4)",
    "view.buffer.resize(64)",
    "defineProperty(view, 'length', { value: 1 })",
  ],
];

// Something that compiled code may remember, and what makes that wrong.
export const TRAPS = [
  ["P.prototype.k", "P.prototype.k += 1"],
  ["new P(1, b).k", "P.prototype.k += 1"],
  ["new P(1, b).m(1)", "P.prototype.m = h.bind(null, n)"],
  ["new P(1, b).w", "defineProperty(P.prototype, 'w', { value: n })"],
  ["new P(1, b).x", "defineProperty(P.prototype, 'x', { get: () => 9, set() {} })"],
  ["(new D(1, b).q ?? 0)", "B.prototype.q = n + 1"],
  ["(o instanceof P) + (o instanceof B)", "setPrototypeOf(object, n & 1 ? P.prototype : B.prototype)"],
  ["shared", "shared += 1"],
  ["g", "g += 1"],
  ["h(1, 2)", "h = () => n"],
  ["o.x", "object.x = 'changed'"],
  ["o.y", "delete object.x; object.y = 77"],
  ["(o.k ?? 0)", "object.k = 77"],
  ["r.length + r[0]", "list.length = n"],
  ["r[2]", "list.unshift(9, 8, 7, 6, 5, 4, 3, 2, 1)"],
  ["t.length + t[2]", "detach(view.buffer)"],
  ["t[1]", "view[1] += 1"],
];

export const BUILTIN_CHANGES = [
  ...["floor", "abs", "max", "imul", "round", "sqrt"].map(
    (name) => `method(Math, "${name}", (x) => "${name}")`,
  ),
  ...["push", "pop", "map", "forEach", "indexOf"].map((name) => `method(Array.prototype, "${name}", poke)`),
  ...[
    "method(Array.prototype, 1, 'inherited')",
    "method(Object.prototype, 5, 55)",
    "method(Object.prototype, -1, 11)",
  ],
  ...["replace(Array.prototype, 4, { get: poke, set(v) { g = v; } })", "method(String.prototype, 4, 'z')"],
  ...[
    "method(Object.prototype, 'q', 6)",
    "replace(Object.prototype, 'x', { get: poke, set: poke })",
    "method(Number.prototype, 'q', 1)",
  ],
  ...[
    "method(String.prototype, 'charCodeAt', poke)",
    "method(Function.prototype, 'call', poke)",
    "method(Function.prototype, 'apply', poke)",
  ],
  ...[
    "method(globalThis, 'isNaN', poke)",
    "method(globalThis, 'Math', { floor: h, abs: h })",
    "replace(globalThis, 'shared', { get: poke })",
  ],
  ...["method(globalThis, 'shared', 0.5)"],
  // Node's default constructors wrongly iterate over their arguments, so these leave most lists alone.
  "{ const { values } = []; method(Array.prototype, Symbol.iterator, function () { return this.length === 2 ? apply(values, this, []) : steps(1); }); }",
  "{ const { next } = [].values(); method(Object.getPrototypeOf([].values()), 'next', function () { const step = apply(next, this, []); return step.value === 4 ? { value: 44 } : step; }); }",
  "method(Object.getPrototypeOf([].values()), 'return', () => (g = 'closed', {}))",
  "replace(Object.getPrototypeOf(Int8Array.prototype), 'length', { get: poke })",
];
