class Base {}
class Other {}
class Derived extends Base {
  static field = 1;
}
const object = new Derived();
const test = () => `${object instanceof Base} ${object instanceof Other} ${1 instanceof Derived}`;
print(test()); // expect: true false false
Object.setPrototypeOf(Derived.prototype, Other.prototype);
print(test()); // expect: false true false
Object.setPrototypeOf(Other.prototype, new Proxy({}, { getPrototypeOf: () => Base.prototype }));
print(test()); // expect: true true false
Object.defineProperty(Base, Symbol.hasInstance, { value: (value) => value === 1 });
print(test()); // expect: false true true
