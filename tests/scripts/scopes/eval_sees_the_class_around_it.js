class Base {
  describe() {
    return "base";
  }
}
class Derived extends Base {
  #secret = 7;
  field = eval("() => this.#secret + super.describe() + new.target");
  get #double() {
    return this.#secret * 2;
  }
  set #double(value) {
    this.#secret = value / 2;
  }
  constructor() {
    (() => eval("(() => super())()"))();
  }
  run(code) {
    try {
      return eval(code);
    } catch (error) {
      return error.name;
    }
  }
}
const object = new Derived();
print(object.field());
print(object.run("this.#double += 2, this.#secret"));
print(object.run("super.describe()"));
print(object.run("this.#missing"));
print(object.run("super()"));
print(object.run("class Inner { x = arguments }"));

// expect: 7baseundefined
// expect: 8
// expect: base
// expect: SyntaxError
// expect: SyntaxError
// expect: SyntaxError
