// Makes seeded programs whose functions get hot, and then meet other types, shapes, prototypes and targets.
//
// A program is a tree of lines, so that it can be shrunk. Given the argument `train`, it stops before
// anything changes. It keeps to what Node does as the specification says.
import { Random } from "../random.mjs";
import {
  BUILTIN_CHANGES,
  CHANGES,
  EPILOGUE,
  FIXTURES,
  INPUTS,
  INTERPRETED,
  LAST_PHASE,
  PRELUDE,
  TRAPS,
} from "./world.mjs";

/** @typedef {string | {open: string, body: Part[], close: string}} Part */

// In a pattern, %e is an expression, %v a variable, %o an object, %O a new one, %i a small index, %c a
// condition, %k a constant and %p a property's name. ⟨a¦b⟩ is a choice.
const lines = (/** @type {string} */ text) => text.trim().split(/\s*\n\s*/);

const NUMBERS = lines(`
  (%e ⟨+¦-⟩ %e)
  (%e ⟨+¦-¦*⟩ %e)
  (%e ⟨+¦-¦*¦/¦%⟩ %e)
  (%e ⟨+¦*¦/¦%⟩ %k)
  (%e ⟨&¦|¦^¦<<¦>>¦>>>⟩ %e)
  (%e ⟨+¦-¦*⟩ %e ⟨|¦>>>⟩ 0)
  (%e + %e - %e & %k)
  (⟨-¦+¦~⟩%e)
  (⟨%v++¦%v--¦++%v¦--%v⟩)
  (%v ⟨=¦+=¦-=¦*=¦|=⟩ %e)
  (%c ? %e : %e)
  (%e ⟨&&¦||¦??¦,⟩ %e)
  (%c + 1)
  Math.⟨floor¦ceil¦round¦trunc¦abs¦sqrt¦fround¦clz32¦sign⟩(%e)
  Math.⟨min¦max¦imul⟩(%e, %e)
  %o.⟨x¦y¦w⟩
  %o⟨.x¦.y¦?.x⟩
  (⟨%o.%p¦o[s]¦o[key]¦o['x']¦s.q¦o.name¦o.length¦o.prototype?.k¦a.q¦kept?.x⟩ ?? 1)
  ⟨%o.m(%e)¦%o.m(%e)¦o.m.call(%o, %e)⟩
  (o.⟨x¦y¦w⟩ ⟨+=¦=⟩ %e)
  ⟨r[%i]¦r[%i]¦(r[%e] ?? 0)⟩
  r.⟨length¦length¦pop()¦push(%e)¦indexOf(%e)¦at(%i)⟩
  ⟨t[%i]¦t[%i]¦(t[%e] ?? 0)¦t.length⟩
  ⟨s.charCodeAt(%i)¦s.codePointAt(%i)¦s.length¦(s + %e).length¦\`\${%e}:\${s}\`.length⟩
  ⟨f¦f¦h¦count¦forward¦rest¦alias⟩(%e, %e)
  ⟨⟨count¦rest¦forward⟩(%e, %e, %e)¦⟨check¦B.s¦rest¦count⟩(%e)⟩
  f⟨(...r)¦.call(o, %e, %e)¦.apply(o, [%e, %e])⟩
  ⟨[%e, %e, %e, 1][%i]¦((x) => x + %v)(%e)¦(() => %v⟨++¦⟩)()⟩
  ⟨poke()¦log(%e)¦steps(%e).next().value⟩
  r.⟨reduce((x, y) => x + y * %v, 0)¦map((x) => x + %v).length¦findIndex((x) => x > %v)¦filter((x) => x < %v).length⟩
  (r.⟨find¦findIndex¦some¦every¦forEach⟩((x, i) => x + ⟨poke()¦o.x¦i¦f(x, i)⟩ > %v) ?? 0)
  ⟨log(r.⟨map¦filter⟩((x, i) => x * %v - ⟨poke()¦check(x)¦i⟩)).length¦r.reduce((x, y) => h(x, y) + poke(), %e)⟩
  bytes.⟨getInt8(%i)¦get⟨Int16¦Uint16¦Int32¦Uint32⟩(%i⟨¦, true¦, %c⟩)¦getUint8(%e & 31)⟩
  ⟨(table.get(⟨%e¦s¦o⟩) ?? 0)¦+table.has(%e)⟩
  ⟨arguments.length¦arguments[⟨0¦1¦9⟩]¦shared¦P.prototype.k⟩
  ⟨(([x, y = 1]) => x - y)(⟨r¦[%e]⟩)¦(({ x, q = 2 }) => x * q)(%o)⟩`);

const CONDITIONS = lines(`
  (%e ⟨<¦<=¦>¦>=⟩ %e)
  (%e ⟨<¦>=¦===¦!==¦==¦!=⟩ %e)
  (⟨!¦!!⟩%e)
  (⟨%o¦%o¦%v⟩ instanceof ⟨P¦B¦D¦E¦Object⟩)
  ⟨('%p' in %o)¦(typeof %v === '⟨number¦string¦object¦undefined⟩')⟩
  ⟨(s ⟨===¦==¦<¦!==⟩ ⟨'x'¦'abcd'¦%v⟩)¦(s⟨[%i]¦.charAt(%i)⟩ === '⟨a¦x¦⟩')⟩
  ⟨⟨isNaN¦isFinite¦Number.isInteger⟩(%e)¦Array.isArray(r)¦Object.is(%e, -0)⟩
  ⟨(%v ⟨==¦===⟩ ⟨null¦undefined¦true⟩)¦(%o ⟨===¦==⟩ ⟨kept¦o¦u⟩)¦(self⟨()¦.call(%v)⟩ === 'object')⟩
  (%c ⟨&&¦||⟩ %c)`);

const OBJECTS = lines(`
  new ⟨P¦P¦D¦B⟩(%e, %e)
  new ⟨P(%e, %e)¦D(%e, %e)¦E(%e + 0.25, 1)⟩
  pair(%e, %e)
  { x: %e, y: %e, m: h }
  { x: %e, y: 1, w: [%e, u], m(v) { return v + %v; } }`);

const STATEMENTS = lines(`
  %v = %e;
  %v ⟨=¦+=⟩ %e;
  ⟨c¦d⟩ ⟨+=¦=⟩ %e;
  ⟨c¦d⟩ += %e;
  log(⟨%e¦%e¦%c¦u¦r¦s⟩);
  %o.%p = %e;
  ⟨%o.⟨x¦y⟩⟨++¦--⟩¦o[⟨s¦key⟩] = %e¦delete u.%p¦o.q = u; o.z = [%e]⟩;
  ⟨r[⟨%i¦%i¦r.length⟩] = %e¦r.push(⟨%e¦u¦s + a⟩)¦r.length = %i⟩;
  ⟨table.set(⟨%e¦s⟩, %e)¦bytes.set⟨Int8¦Int16¦Uint16¦Uint32⟩(%i, %e⟨¦, true¦, %c⟩)⟩;
  ⟨t[%i] = %e¦t[⟨0¦1¦3⟩] += %e⟩;
  ⟨u = %O¦u = %O¦u = { ...u, y: %e }¦kept = ⟨u¦%O¦() => %v⟩⟩;
  ⟨old.⟨x¦y⟩ = ⟨%O¦[%e]¦s + %e⟩¦old.list[%i] = %O¦old.list.push([%e])⟩;
  ⟨s = ⟨s + %e¦s[%i] ?? s¦String.fromCharCode(%e & 63 | 64)¦typeof %v⟩¦⟨shared¦g⟩ = %e⟩;
  ⟨r.forEach((x) => { %v += x; });¦[c, d] = [d, %e];¦{ const [x, y] = r; c += x; d = y; }⟩
  if (%c) ⟨return [c, d, u]¦throw u¦%v = %e¦%v = %e⟩;`);

// Long in training, so that it gets a unit of its own; and in use long enough for code to be given up.
const LONG_LOOP = `for (let i = 0, end = training ? 2100 : 40; i < end; i++) {
  const p = ⟨pair(i, c)¦new P(i, a)¦o⟩; c = (c + ⟨r[i & 3]¦t[i & 3]¦a * i¦g⟩ + (i === 20 ? poke() : ⟨p.x¦o.w¦shared⟩)
  - ⟨f(i, b)¦o.m(1)¦h(p.y, 1)¦r.length¦s.length⟩ + p.y) ⟨| 0¦% 1000⟩; }`.replaceAll("\n ", "");

class Writer extends Random {
  names = 0;
  variables = ["a", "b", "c", "d"];
  /** @type {string[]} */
  counters = [];
  objects = ["o", "o", "u"];
  isGenerator = false;

  /**
   * @param {string} pattern
   * @param {number} depth
   * @returns {string}
   */
  expand(pattern, depth) {
    return this.choose(pattern).replace(/%([evoOickp])/g, (_, letter) => this.hole(letter, depth - 1));
  }

  /**
   * @param {string} pattern
   * @returns {string}
   */
  choose(pattern) {
    const choice = /⟨([^⟨⟩]*)⟩/;
    while (choice.test(pattern))
      pattern = pattern.replace(choice, (_, options) => this.pick(options.split("¦")));
    return pattern;
  }

  /**
   * @param {string} letter
   * @param {number} depth
   * @returns {string}
   */
  hole(letter, depth) {
    const from = (/** @type {string[]} */ patterns) =>
      this.expand(this.pick(patterns), depth - this.below(2));
    switch (letter) {
      case "e":
        if (depth > 0)
          return this.isGenerator && !this.below(12) ? `(yield ${this.hole("e", 0)})` : from(NUMBERS);
        return this.below(4) ? this.pick([...this.variables, ...this.counters, "g", "K"]) : this.hole("k", 0);
      case "c":
        return from(CONDITIONS);
      case "v":
        return this.pick(this.variables);
      case "o":
        return depth > 0 && !this.below(5) ? `(${from(OBJECTS)})` : this.pick(this.objects);
      case "O":
        return `(${from(OBJECTS)})`;
      case "i":
        return from([
          ...this.counters,
          ...this.counters,
          "0",
          "1",
          "2",
          "3",
          "(%e & 3)",
          "(%e & 7)",
          "b % 9",
          "a % 5",
        ]);
      case "k":
        return this.pick([
          "0",
          "1",
          "1",
          "2",
          "3",
          "5",
          "(-1)",
          "0.5",
          "31",
          "255",
          "65536",
          "1073741824",
          "2147483647",
        ]);
      default:
        return this.pick(["x", "y", "w", "q", "k", "z"]);
    }
  }

  /**
   * @param {string} open
   * @param {number} depth
   * @param {{variables?: string[], counters?: string[], objects?: string[]}} [added] Names that the body may use.
   * @returns {Part}
   */
  block(open, depth, added = {}, close = "}") {
    const { variables, counters, objects } = this;
    const opening = this.expand(open, 2);
    this.variables = [...variables, ...(added.variables ?? [])];
    this.counters = [...counters, ...(added.counters ?? [])];
    this.objects = [...objects, ...(added.objects ?? [])];
    const body = Array.from({ length: 1 + this.below(3) }, () => this.statement(depth - 1));
    Object.assign(this, { variables, counters, objects });
    return { open: opening, body, close: this.expand(close, 2) };
  }

  /**
   * @param {string} open
   * @param {number} depth
   * @param {string} name
   * @param {string} close
   */
  closure(open, depth, name, close) {
    const { isGenerator } = this;
    this.isGenerator = false;
    const part = this.block(open, depth, { variables: [name] }, close);
    this.isGenerator = isGenerator;
    return part;
  }

  /**
   * @param {number} depth
   * @returns {Part}
   */
  statement(depth) {
    if (depth === 2 && !this.below(10)) return this.choose(LONG_LOOP);
    if (depth <= 0 || this.below(5) < 2) return this.expand(this.pick(STATEMENTS), 1 + this.below(3));
    const name = `v${this.names++}`;
    const stop = "if (--fuel < 0) break;";
    const end = "⟨¦¦if (%c) ⟨break¦continue⟩; c++; ⟩}";
    const counted = () =>
      this.block(
        `for (⟨let¦var⟩ ${name} = 0; ${name} < ⟨3¦4¦r.length¦t.length¦b⟩; ${name}++) { ${stop}`,
        depth,
        { counters: [name] },
        end,
      );
    return this.pick([
      counted,
      counted,
      counted,
      () =>
        this.block(
          `for (let ${name} of ⟨r¦r¦t¦steps(%e)¦[%e, %e]⟩) { ${stop}`,
          depth,
          { variables: [name] },
          end,
        ),
      () => this.block(`for (const ${name} in %o) { ${stop} log(⟨${name}¦o[${name}]¦u[${name}]⟩);`, depth),
      () =>
        this.block(`for (let ${name} = 0; ${name} < 3; ${name}++) { kept = () => ${name} + %v;`, depth, {
          counters: [name],
        }),
      () => this.block("if (%c) {", depth, {}, "}⟨¦ else %v = %e;⟩"),
      () => this.block("try {", depth, {}, "} catch (error) { ⟨log(error);¦%v = %e;¦⟩ }"),
      () => this.block("try {", depth, {}, "} finally { %v = %e; }"),
      () => this.block(`{ const ${name} = %O;`, depth, { objects: [name, name, name] }, `%v += ${name}.x; }`),
      () => this.block(`{ let ${name} = %e;`, depth, { variables: [name, name] }),
      () =>
        this.block(
          "switch (⟨%i¦%v⟩) { case 0: c++; case 1: d--; break; case 2: case 3: c = %e; case 5: break; default:",
          depth,
        ),
      () => this.closure(`d = ((${name}) => {`, depth, name, `return ${name}; })(%e);`),
    ])();
  }

  /** @param {number} phase */
  disturbance(phase) {
    const change = () => this.pick(phase === LAST_PHASE ? BUILTIN_CHANGES : CHANGES);
    const input = () => {
      const [name, { odd }] = this.pick([...Object.entries(INPUTS), ...Object.entries(INPUTS).slice(0, 2)]);
      return `${name} = ${this.pick(odd)};`;
    };
    const when = () => `if (phase === ${phase}${this.pick(["", "", " && n > 1", " && n & 1"])})`;
    const inputs = Array.from({ length: this.below(3) }, () => `${when()} ${input()}`);
    const changes = Array.from({ length: phase === LAST_PHASE ? 3 : this.below(3) }, () =>
      this.below(2)
        ? `${when()} change = () => { ${change()}; };`
        : `${when()} try { ${change()}; } catch {}`,
    );
    return { inputs, changes };
  }

  /**
   * @param {number} index
   * @returns {Part}
   */
  subject(index) {
    this.isGenerator = !this.below(6);
    const parameters = Object.keys(INPUTS).join(", ");
    const usual = Object.entries(INPUTS).map(([name, input]) => `${name} = ${this.pick(input.usual)}`);
    const phases = Array.from({ length: LAST_PHASE }, (_, phase) => this.disturbance(phase + 1));
    const [remembered, spoiler] = this.pick(TRAPS);
    const trap = `⟨¦for (let i = 0; i < 3; i++)⟩ d += ${remembered} + poke() + (${remembered});`;
    const armed = this.below(3)
      ? []
      : [`if (phase === ${1 + this.below(3)}) change = () => { ${spoiler}; };`];
    const subject = {
      open: `function${this.isGenerator ? "*" : ""} subject(${parameters}) { ${this.pick(["", '"use strict";'])} let c = 1, d = b, u = ${this.pick(["o", "pair(a, b)", "new P(a, b)"])};`,
      body: [
        ...armed.map(() => this.choose(trap)),
        ...Array.from({ length: 2 + this.below(3) }, () => this.statement(2)),
      ],
      close: `return ${this.pick(["[a, b, c, d, s]", "[a, c, d, u]", "c + d"])}; }`,
    };
    const call = `subject(${parameters})`;
    const run = this.isGenerator
      ? `const it = ${call}; for (let i = 0; i < 6 && !log(i === 2 && n === 3 ? it.${this.pick(["throw", "return"])}(n) : it.next(i)).done; i++);`
      : `log(${call});`;
    const round = {
      open: `add(${index}, (phase, n) => { ${INTERPRETED} fuel = 14; change = null; shared = 2; old.list.length = 2; table.clear(); table.set(1, n).set("x", 2); if (typeof g !== "number" && !n) g = 1; let ${usual.join(", ")};`,
      body: [
        ...phases.flatMap((phase) => phase.inputs),
        "object = o; list = r; view = t;",
        ...phases.flatMap((phase) => phase.changes),
        ...armed,
      ],
      close: `try { ${run} } finally { log(o); log(r); log(t); log(g); log(old); log(typeof kept === "function" ? kept() : kept); } });`,
    };
    return {
      open: "(function () { const old = { x: 0, y: 0, list: [] }, table = new Map(), bytes = new DataView(new ArrayBuffer(24));",
      body: [...FIXTURES, subject, round],
      close: "})();",
    };
  }
}

/**
 * @param {number} seed
 * @param {number} count How many subjects the program has.
 * @returns {Part[]}
 */
export function hotProgram(seed, count) {
  const writer = new Writer(Math.imul(seed, 0x9e3779b1) >>> 0);
  return Array.from({ length: count }, (_, index) => writer.subject(index));
}

/**
 * @param {Part[]} parts
 * @returns {string}
 */
function render(parts, indent = "") {
  const text = (/** @type {Part} */ part) =>
    typeof part === "string"
      ? part
      : `${part.open}\n${render(part.body, `${indent}  `)}${indent}${part.close}`;
  return parts.map((part) => `${indent}${text(part)}\n`).join("");
}

/** @param {Part[]} parts */
export const programText = (parts) => `${PRELUDE}\nglobalThis.shared = 2;\n${render(parts)}${EPILOGUE}\n`;
