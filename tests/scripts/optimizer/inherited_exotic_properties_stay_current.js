const warm = require("./fixtures/warm.js");

{
  const f = (o) => o.length;
  const a = Object.create([1, 2, 3]);
  warm((round, variant) => {
    if (variant) Object.getPrototypeOf(a).push(1);
    return f(a);
  });
}
// expect: 3 | 4 | 5 | 6

{
  const f = (o) => o.name + o.length;
  function g(a) {}
  const a = Object.create(g);
  warm((round, variant) => {
    if (variant == 2) Object.defineProperty(g, "name", { value: "zz" });
    if (variant == 3) delete g.length;
    return f(a);
  });
}
// expect: g1 | g1 | zz1 | zz0

{
  function g() {}
  const a = Object.create(g);
  const f = (o) => o.prototype.v;
  warm((round, variant) => {
    if (variant) g.prototype = { v: variant };
    return f(a);
  });
}
// expect: undefined | 1 | 2 | 3

{
  const re = /a/g;
  const a = Object.create(re);
  const f = (o) => o.lastIndex;
  warm((round, variant) => {
    if (variant) re.exec("aaaa");
    return f(a);
  });
}
// expect: 0 | 1 | 2 | 3

{
  const a = {};
  const b = Object.create(a);
  const f = (o) => o.v;
  const w = (o, v) => {
    o.v = v;
  };
  warm((round, variant) => {
    w(a, round);
    w({ v: 1 }, 2);
    return f(b);
  });
}
// expect: 29 | 1 | 2 | 3

{
  const w = (o, v) => {
    o.v = v;
  };
  const f = (o) => o.v;
  let P = { v: 1 };
  const c = Object.create(P);
  warm((round, variant) => {
    const q = { v: 1 };
    w(q, 2);
    if (variant) Object.setPrototypeOf(c, q);
    const r = f(c);
    w(q, variant + 5);
    return r + "," + f(c);
  });
}
// expect: 1,1 | 2,6 | 2,7 | 2,8

{
  const f = () => (typeof zork === "undefined" ? 0 : zork);
  warm((round, variant) => {
    if (variant == 1) globalThis.zork = 1;
    if (variant == 2)
      Object.defineProperty(globalThis, "zork", {
        get() {
          return 2;
        },
      });
    if (variant == 3) delete globalThis.zork;
    return f();
  });
}
// expect: 0 | 1 | 2 | 0

{
  const s = new String("ab");
  const f = (o) => o.length + o[0] + o[3];
  warm((round, variant) => f(variant ? s : "abc"));
}
// expect: 3aundefined | 2aundefined | 2aundefined | 2aundefined
