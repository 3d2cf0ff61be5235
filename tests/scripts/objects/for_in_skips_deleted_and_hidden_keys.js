function visit(object, during) {
  const seen = [];
  for (const key in object) {
    seen.push(key);
    during?.(object);
  }
  return seen.join();
}
print(visit({ a: 1, b: 2, c: 3 })); // expect: a,b,c
print(visit({ a: 1, b: 2, c: 3 }, (object) => delete object.c)); // expect: a,b

const parent = {};
const child = Object.create(parent, { hidden: { value: 1 }, own: { value: 1, enumerable: true } });
print(visit(child)); // expect: own
parent.hidden = parent.inherited = 1;
print(visit(child)); // expect: own,inherited
