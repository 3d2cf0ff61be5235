const warm = require("./fixtures/warm.js");

{
  warm((round, variant) => {
    const g = () => c;
    if (variant == 2) g();
    const c = round;
    return g();
  });
}
// expect: 29 | 1 | ReferenceError | 3

{
  warm((round, variant) => {
    let s = 0;
    for (let k = 0; k < 3; k++) {
      const g = () => c;
      if (variant == 2 && k == 2) g();
      const c = k;
      s += g();
    }
    return s;
  });
}
// expect: 3 | 3 | ReferenceError | 3

{
  warm(function (round, variant) {
    const g = () => typeof a;
    const r = g();
    if (variant != 2) {
      function a() {}
    }
    return r + g();
  });
}
// expect: undefinedfunction | undefinedfunction | undefinedundefined | undefinedfunction

{
  warm(function (round, variant) {
    const g = () => v;
    let r = g();
    for (let k = 0; k < 2; k++) {
      r += "" + g();
      var v = k;
    }
    return r + g();
  });
}
// expect: undefinedundefined01 | undefinedundefined01 | undefinedundefined01 | undefinedundefined01

{
  warm(function (round, variant) {
    let v;
    const g = () => v;
    let r = "" + g();
    v = 3;
    return r + g();
  });
}
// expect: undefined3 | undefined3 | undefined3 | undefined3

{
  function o(a) {
    function a() {}
    const g = () => typeof a;
    arguments[0] = 1;
    return g();
  }
  warm((round, variant) => o(1));
}
// expect: number | number | number | number

{
  warm(function (round, variant) {
    function a() {
      return 1;
    }
    const g = () => a();
    let r = g();
    if (variant) eval("a=()=>2");
    return r + g();
  });
}
// expect: 2 | 3 | 3 | 3

{
  function w(variant) {
    function a() {
      return 1;
    }
    const g = () => a();
    const h = () => eval("a=()=>2");
    let r = g();
    if (variant) h();
    return r + g();
  }
  warm((round, variant) => w(variant));
}
// expect: 2 | 3 | 3 | 3

{
  function f(a) {
    const x = arguments;
    a = 5;
    return x[0];
  }
  warm((round, variant) => f(variant));
}
// expect: 5 | 5 | 5 | 5

{
  function f(a) {
    "use strict";
    return arguments;
  }
  const g = (x) => x[0];
  warm((round, variant) => {
    const a = f(1);
    if (variant == 1) delete a[0];
    if (variant == 2)
      Object.defineProperty(a, 0, {
        get() {
          return 7;
        },
      });
    if (variant == 3) Object.freeze(a);
    return g(a);
  });
}
// expect: 1 | undefined | 7 | 1
