const make = (x) => ({ b: x, a: [[1, 2], { c: [3] }], b: 2, 1: x, get g() { return 1; }, z: [], ...{ a2: x } });
const first = make(1);
first.a[0].push(9);
first.a[1].c[0] = 0;
first.z.push(1);
print(JSON.stringify(make(5)));
print(Object.keys([1, , first, ...[2], , 3]));
// expect: {"1":5,"b":2,"a":[[1,2],{"c":[3]}],"g":1,"z":[],"a2":5}
// expect: 0,2,3,5
