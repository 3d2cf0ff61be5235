const warm = require("./fixtures/warm.js");

{
  const f = (r) => {
    r.exec = () => null;
    return r;
  };
  warm((round, variant) => "a".replace(f(/a/), "b"));
}
// expect: a | a | a | a

{
  const f = (r) => {
    r.constructor = {
      [Symbol.species]: function () {
        return { k: 1 };
      },
    };
    return r;
  };
  warm((round, variant) => f([1]).map((x) => x).k);
}
// expect: 1 | 1 | 1 | 1

{
  const f = (a) => {
    a[Symbol.iterator] = function* () {
      yield 9;
    };
    return a;
  };
  warm((round, variant) => {
    let s = 0;
    for (const x of f([1, 2])) s += x;
    return s + [...f([1])].length;
  });
}
// expect: 10 | 10 | 10 | 10

{
  const f = (a) => {
    a[Symbol.isConcatSpreadable] = false;
    return a;
  };
  warm((round, variant) => [].concat(f([1, 2])).length);
}
// expect: 1 | 1 | 1 | 1

{
  const o = {};
  for (let k = 0; k < 2; k++) o["variant" + k] = k;
  const f = (o) => {
    o.a = 1;
    o.b = 2;
    o.c = 3;
    o.d = 4;
    o.e = 5;
    o.f = 6;
    o.g = 7;
    return o;
  };
  warm((round, variant) => {
    const o = {};
    if (variant == 1) o[0] = 1;
    if (variant == 2) {
      o.q = 1;
      delete o.q;
    }
    if (variant == 3) {
      f(o);
      delete o.g;
      delete o.f;
      delete o.e;
      delete o.d;
      delete o.c;
      delete o.b;
      delete o.a;
    }
    return JSON.stringify(f(o));
  });
}
// expect: {"a":1,"b":2,"c":3,"d":4,"e":5,"f":6,"g":7} | {"0":1,"a":1,"b":2,"c":3,"d":4,"e":5,"f":6,"g":7} | {"a":1,"b":2,"c":3,"d":4,"e":5,"f":6,"g":7} | {"a":1,"b":2,"c":3,"d":4,"e":5,"f":6,"g":7}

{
  const f = (g) => {
    g.a = 1;
    g.b = 2;
    return g.a + g.name + typeof g.prototype;
  };
  warm((round, variant) => {
    const g =
      variant == 1
        ? () => 1
        : variant == 2
          ? class {
              static name = 1;
            }
          : function () {};
    if (variant == 3) delete g.name;
    return f(g);
  });
}
// expect: 1object | 1undefined | 2object | 1object

{
  const f = (g) => g.prototype;
  warm((round, variant) => {
    let g = variant == 1 ? () => 1 : function () {};
    if (variant == 2) {
      g = () => 1;
      g.prototype = 4;
    }
    if (variant == 3) {
      g = () => 1;
      Object.defineProperty(g, "prototype", {
        get() {
          return 3;
        },
      });
    }
    return typeof f(g);
  });
}
// expect: object | undefined | number | number
