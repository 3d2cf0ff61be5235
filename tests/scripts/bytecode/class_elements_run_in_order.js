const log = [];
const note = (text) => (log.push(text), text);
class Base { constructor() { note("base"); } greet() { return "hello"; } }
class Derived extends (note("heritage"), Base) {
  [note("key")] = note("field");
  static #count = note("static");
  static { note("block"); }
  #secret = 1;
  get #double() { return this.#secret * 2; }
  set #double(value) { this.#secret = value / 2; }
  constructor() { note("before"); super(); note("after"); }
  greet() { this.#double += 4; return `${super.greet()} ${this.#secret} ${#secret in this} ${#secret in {}}`; }
}
print(new Derived().greet());
print(log);
try { new (class extends Base { constructor() { try { return 1; } catch {} } })(); } catch (error) { print(error); }
// expect: hello 3 true false
// expect: heritage,key,static,block,before,base,field,after
// expect: TypeError: Derived constructors may only return object or undefined
