const warm = require("./fixtures/warm.js");

{
  const f = (o) => {
    let s = "";
    for (const k in o) {
      s += k;
      if (o.z) delete o.c;
    }
    return s;
  };
  warm((round, variant) => f({ a: 1, z: variant, c: 3 }));
}
// expect: azc | az | az | az

{
  const f = (o) => {
    let s = "";
    for (const k in o) {
      s += k;
      if (o.z) delete o[2];
    }
    return s;
  };
  warm((round, variant) => f({ 0: 1, 1: 1, 2: 1, z: variant }));
}
// expect: 012z | 01z | 01z | 01z

{
  const f = (o) => {
    let s = "";
    for (const k in o) {
      s += k;
      if (o.z) o.length = 1;
    }
    return s;
  };
  warm((round, variant) => {
    const a = [1, 2, 3];
    a.z = variant;
    return f(a);
  });
}
// expect: 012z | 0z | 0z | 0z

{
  const f = (a) => {
    const [x, y, ...z] = a;
    return x + "" + y + z;
  };
  warm((round, variant) => f(variant == 1 ? [1] : variant == 2 ? [, , ,] : [1, 2, 3]));
}
// expect: 123 | 1undefined | undefinedundefined | 123

{
  const f = (a) => {
    const [x = a.push(5, 6), y] = a;
    return x + "," + y;
  };
  warm((round, variant) => f(variant ? [] : [1, 2]));
}
// expect: 1,2 | 2,undefined | 2,undefined | 2,undefined
