const warm = require("./fixtures/warm.js");

{
  class A {
    constructor(variant) {
      if (variant == 1) return 1;
      if (variant == 2) return { z: 1 };
    }
  }
  class B extends A {
    constructor(variant) {
      if (variant != 3) super(variant);
      if (variant == 1) return 5;
    }
  }
  warm((round, variant) => new B(variant).z);
}
// expect: undefined | TypeError | 1 | ReferenceError

{
  class A {
    #x = 1;
    static g(o) {
      return o.#x;
    }
    static s(o) {
      o.#x = 2;
    }
    #m() {}
    static m(o) {
      o.#m();
    }
    static h(o) {
      return #x in o;
    }
  }
  warm((round, variant) => {
    const o =
      variant == 1
        ? Object.create(new A())
        : variant == 2
          ? new Proxy(new A(), {})
          : variant == 3
            ? Object.freeze(new A())
            : new A();
    A.s(o);
    A.m(o);
    return A.g(o) + "" + A.h(o);
  });
}
// expect: 2true | TypeError | TypeError | 2true

{
  class R {
    constructor(o) {
      return o;
    }
  }
  class A extends R {
    #x = 1;
    y = 2;
  }
  const o = {};
  warm((round, variant) => new A(variant == 1 || variant == 2 ? o : variant == 3 ? Object.freeze({}) : {}).y);
}
// expect: 2 | 2 | TypeError | TypeError

{
  const mk = () =>
    class {
      #x = 1;
      g(o) {
        return o.#x;
      }
    };
  const A = mk();
  warm((round, variant) => new A().g(variant ? new (mk())() : new A()));
}
// expect: 1 | TypeError | TypeError | TypeError

{
  const mk = (v) => {
    function F() {}
    F.prototype.v = v;
    return F;
  };
  const A = mk(1);
  const f = (C) => {
    const o = new C();
    return o.v + "" + (o instanceof A);
  };
  warm((round, variant) => f(variant ? mk(variant + 1) : A));
}
// expect: 1true | 2false | 3false | 4false

{
  function F() {
    this.a = 1;
  }
  const f = () => new F();
  warm((round, variant) => {
    if (variant == 1) F.prototype = 5;
    if (variant == 2) F.prototype = [1];
    if (variant == 3) F.prototype = function () {};
    const o = f();
    return o.length + "" + (Object.getPrototypeOf(o) === Object.prototype);
  });
}
// expect: undefinedfalse | undefinedtrue | 1false | 0false
