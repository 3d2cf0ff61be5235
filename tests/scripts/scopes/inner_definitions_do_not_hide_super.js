const parent = { key: "outer" };
const object = {
  __proto__: parent,
  method() {
    return {
      __proto__: { key: "inner" },
      [(() => super.key)()]() {
        return super.key;
      },
    };
  },
};
print(object.method().outer());

class Outer extends Object {
  own = "outer field";
  constructor() {
    class Inner {
      other = "inner field";
      [(() => super().own)()] = 1;
    }
    print(Object.keys(new Inner()).join());
  }
}
print(Object.keys(new Outer()).join());

// expect: inner
// expect: other,outer field
// expect: own
