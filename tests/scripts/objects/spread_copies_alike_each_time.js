const tag = Symbol("tag");
let reads = 0;
const sources = [
  { a: 1, b: 2, c: 3, d: 4, e: 5, f: 6, g: 7 },
  { [tag]: 1, a: 2 },
  { first: 0, a: 1 },
  Object.freeze({ a: 1 }),
  Object.defineProperty({ a: 1 }, "hidden", { value: 2 }),
  { get a() { return ++reads && 1; } },
];
const show = (object) => Reflect.ownKeys(object).map((key) => `${String(key)}=${object[key]}`).join();
const copy = (source) => show({ first: true, ...source, last: true });
for (const source of sources) print(copy(source) === copy(source) && copy(source));
// expect: first=true,a=1,b=2,c=3,d=4,e=5,f=6,g=7,last=true
// expect: first=true,a=2,last=true,Symbol(tag)=1
// expect: first=0,a=1,last=true
// expect: first=true,a=1,last=true
// expect: first=true,a=1,last=true
// expect: first=true,a=1,last=true
print(reads); // expect: 3
