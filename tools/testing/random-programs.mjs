// Makes seeded programs that mix control flow, scopes and assignments, and print all that they observe.
// They keep to what Node does as the specification says, so its output is the expected one.
import { Random } from "./random.mjs";

const PRELUDE = `
let trace, fuel;
const show = (v) => v instanceof Error ? v.name : typeof v === "object" || typeof v === "function" ? typeof v : Object.is(v, -0) ? "-0" : String(v);
const log = (v) => (trace.push(show(v)), typeof v === "string" ? v.length : v);
const more = () => fuel-- > 0;
const list = (...values) => (values.forEach(log), values[0]);
const two = (a, b) => (log(a), log(b));
const later = [];
function* inner() { try { log(yield 1); return 2; } catch (error) { yield error; } }
const range = (count) => ({
  [Symbol.iterator]() { return this; },
  next: () => ({ value: count, done: count-- <= 0 }),
  return: () => (log("closed"), {}),
});
async function drive(name, subject, kind) {
  for (let round = 0; round < 6; round++) {
    trace = [];
    fuel = 12;
    try {
      const result = subject(round % 3, [1, "2", null, 0.5, undefined, -1][round], { p: 1, 0: 2, m: two });
      for (let step = 0; kind.includes("*") && step < 8; step++) {
        const method = step === round ? ["next", "throw", "return"][round % 3] : "next";
        const answer = await result[method](step);
        log(answer.value);
        if (answer.done) break;
      }
      log(await result);
    } catch (error) { log("threw"); log(error); }
    for (const closure of later.splice(0)) try { log(closure()); } catch (error) { log(error); }
    console.log(name, trace.join(" "));
  }
}`;

class Writer extends Random {
  /** @param {number} seed */
  constructor(seed) {
    super(seed);
    this.kind = "";
    this.names = 0;
    /** @type {string[]} */
    this.variables = [];
    /** @type {string[]} */
    this.jumps = [];
  }

  /**
   * Writes with more variables and jumps in reach.
   * @param {string[]} variables
   * @param {string[]} jumps
   * @param {() => string} write
   */
  within(variables, jumps, write) {
    const saved = { variables: this.variables, jumps: this.jumps };
    this.variables = [...this.variables, ...variables, ...variables];
    this.jumps = [...this.jumps, ...jumps];
    const text = write();
    Object.assign(this, saved);
    return text;
  }

  target() {
    return this.below(5) ? this.pick(this.variables) : this.pick(["o.p", "o[0]", "o[a]", "o[a++]"]);
  }

  /**
   * @param {number} depth
   * @returns {string}
   */
  expression(depth) {
    if (depth <= 0)
      return this.below(3)
        ? this.target()
        : this.pick(["0", "1", "2", "300", "1.5", "'s'", "null", "undefined", "true"]);
    const e = () => this.expression(depth - 1 - this.below(2));
    const t = () => this.target();
    return this.pick([
      () => `(${e()} ${this.pick(["+", "-", "*", "/", "%", "|", "&", "^", "<<", ">>", ">>>"])} ${e()})`,
      () => `(${e()} ${this.pick(["==", "!=", "===", "!==", "<", ">=", "&&", "||", "??", ","])} ${e()})`,
      () => `(${this.pick(["-", "+", "~", "!", "typeof", "void"])} ${e()})`,
      () => `(${t()} ${this.pick(["=", "=", "+=", "-=", "|=", "&&=", "||=", "??="])} ${e()})`,
      () => this.pick([`(${t()}++)`, `(--${t()})`]),
      () => `(${e()} ? ${e()} : ${e()})`,
      () => `log(${e()})`,
      () => `${this.pick(["two", "o.m", "o?.m", "o.none?."])}(${e()}, ${e()})`,
      () => `list(${e()}, ${this.pick(["", "...range(2), "])}${e()}, ${e()})`,
      () => `[${e()}, ${e()}][${this.below(2)}]`,
      () => `({ x: ${e()}, [${e()}]: 1, y: ${e()} }).${this.pick(["x", "y"])}`,
      () => `\`\${${e()}}-\${${e()}}\`.length`,
      () => `(typeof ${e()} ${this.pick(["===", "!="])} "number")`,
      () => `([${t()}${this.pick(["", ` = ${e()}`])}, , ${t()}] = range(${this.below(5)}), 0)`,
      () => `({ p: ${t()}, q: ${t()} = ${e()} } = o, 1)`,
      () => `(() => ${t()} ${this.pick(["", "+= 1"])})()`,
      () => (this.kind.includes("async") ? `(await ${e()})` : e()),
      () => (this.kind.includes("*") ? this.pick([`(yield ${e()})`, "(yield* inner())"]) : e()),
    ])();
  }

  /** @param {number} depth */
  block(depth) {
    const name = `v${this.names++}`;
    const declaration = `${this.pick(["let", "let", "let", "const"])} ${name} = ${this.expression(1)};`;
    const list = () => Array.from({ length: 1 + this.below(2) }, () => this.statement(depth - 1)).join("\n");
    if (this.below(2)) return `{ ${list()} }`;
    return this.within([name], [], () => `{ ${this.below(12) ? "" : list()} ${declaration} ${list()} }`);
  }

  /** @param {number} depth */
  loop(depth) {
    const [name, label] = [`v${this.names++}`, `l${this.names++}`];
    const declared = `${this.pick(["var", "let"])} ${name}`;
    const jumps = ["break", "continue", `break ${label}`, `continue ${label}`];
    const body = this.within([name], jumps, () => this.block(depth));
    const test = `more() && (${this.expression(1)} || ${this.below(2)})`;
    return `${label}: ${this.pick([
      `for (${declared} = 0; ${test}; ${name}++) ${body}`,
      `for (${declared} in { x: 1, y: 2 }) ${body}`,
      `for ${this.kind.includes("async") ? this.pick(["await", ""]) : ""} (${declared} of [1, 2]) ${body}`,
      `for (${declared} of range(2)) ${body}`,
      `while (${test}) { var ${name}; ${body} }`,
      `do { var ${name}; ${body} } while (${test});`,
    ])}`;
  }

  /**
   * @param {number} depth
   * @returns {string}
   */
  statement(depth) {
    const e = () => this.expression(this.below(4));
    const block = () => this.block(depth);
    const name = `v${this.names++}`;
    const simple = [
      () => `${e()};`,
      () => `log(${e()});`,
      () => `log(${e()});`,
      () => `later.push(() => ${this.target()});`,
      () => `if (${e()}) ${this.pick([...this.jumps, ...this.jumps, `return ${e()}`, `throw ${e()}`])};`,
    ];
    if (depth <= 0) return this.pick(simple)();
    const clauses = () =>
      ["case 0", "case 1", "default", "case 2", this.pick(["case 4", `case ${e()}`])]
        .map((clause) => `${clause}: ${this.statement(depth - 2)} ${this.pick(["", "break;"])}`)
        .join("\n");
    const handler = () =>
      `catch (${name}) { ${name} = log(show(${name})); ${this.within([name], [], block)} }`;
    return this.pick([
      this.pick(simple),
      () => `if (${e()}) ${block()} ${this.below(2) ? `else ${block()}` : ""}`,
      () => this.loop(depth),
      () => this.loop(depth),
      () => `${name}: ${this.within([], [`break ${name}`], block)}`,
      () => `switch (${e()}) { ${this.within([], ["break"], clauses)} }`,
      () => `try ${block()} ${handler()}`,
      () => `try ${block()} ${this.below(2) ? handler() : ""} finally ${block()}`,
    ])();
  }

  /** @param {number} index */
  subject(index) {
    this.kind = this.pick([
      "function",
      "function",
      "function",
      "function*",
      "async function",
      "async function*",
    ]);
    const body = this.within(["a", "b", "c", "d"], [], () => `${this.statement(3)}\n${this.statement(3)}`);
    const start = `${this.pick(["", '"use strict";'])} var c = 1; let d = 2;`;
    return `await drive(${index}, ${this.kind} (a, b, o) { ${start}\n${body}\nlist(a, b, c, d, o.p); }, "${this.kind}");`;
  }
}

/**
 * @param {number} seed
 * @param {number} count How many functions the program has.
 */
export function randomProgram(seed, count) {
  const writer = new Writer(seed);
  const subjects = Array.from({ length: count }, (_, index) => writer.subject(index));
  return `${PRELUDE}\n(async () => {\n${subjects.join("\n\n")}\n})();\n`;
}
