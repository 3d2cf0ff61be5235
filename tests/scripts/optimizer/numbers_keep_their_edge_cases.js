const warm = require("./fixtures/warm.js");

{
  const u = new Uint32Array(2),
    f64 = new Float64Array(u.buffer);
  const id = (x) => x;
  warm((round, variant) => {
    u[0] = u[1] = variant ? 0xffffffff : 1;
    const x = f64[0];
    return (
      typeof [x][0] + typeof id(-x) + (x % 2) + Math.pow(x, 1) + Math.min(x, 1) + new Map([[x, 1]]).get(NaN)
    );
  });
}
// expect: numbernumber2.1219957915e-3142.1219957915e-3142.1219957915e-314undefined | numbernumberNaNNaNNaN1 | numbernumberNaNNaNNaN1 | numbernumberNaNNaNNaN1

{
  const f = (x) => {
    switch (x) {
      case 0:
        return "z";
      case 1:
        return "a";
      case 2:
        return "b";
      case 3:
        return "c";
      case 4:
        return "d";
    }
  };
  warm((round, variant) => f([round % 5, -0, "1", 1.5][variant]));
}
// expect: d | z | undefined | undefined

{
  const f = (a, b) => (a % b) + "," + 1 / (a % b) + "," + 1 / (a * b) + "," + a / b + "," + 1 / -a;
  warm((round, variant) =>
    f(
      ...[
        [8, 4],
        [-4, 2],
        [0, -1],
        [-2147483648, -1],
      ][variant],
    ),
  );
}
// expect: 0,Infinity,0.03125,2,-0.125 | 0,-Infinity,-0.125,-2,0.25 | 0,Infinity,-Infinity,0,-Infinity | 0,-Infinity,4.656612873077393e-10,2147483648,4.656612873077393e-10

{
  const f = (o, k) => o[k];
  const t = new Int8Array(2);
  warm((round, variant) => f(t, [0, -0, 1.5, "-0"][variant]));
}
// expect: 0 | 0 | undefined | undefined

{
  const ab = new ArrayBuffer(8, { maxByteLength: 32 });
  const t = new Uint8Array(ab, 4, 4),
    l = new Uint8Array(ab);
  const f = () => {
    let s = 0;
    for (let k = 0; k < t.length; k++) s += t[k] + 1;
    return s + "," + l.length + l[7];
  };
  warm((round, variant) => {
    if (variant) ab.resize([0, 6, 16, 0][variant]);
    return f();
  });
}
// expect: 4,80 | 0,6undefined | 4,160 | 0,0undefined

{
  const f = (t, v) => {
    t[0] = v;
    return t[0];
  };
  warm(
    (round, variant) =>
      f(new Uint8ClampedArray(1), [1.5, 2.5, NaN, 1e10][variant]) +
      "," +
      f(new Int32Array(1), [1.5, 2 ** 63, -(2 ** 53), Infinity][variant]),
  );
}
// expect: 2,1 | 2,0 | 0,0 | 255,0
