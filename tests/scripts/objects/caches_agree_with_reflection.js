// Random changes to a few objects and their prototypes. Each cached access must do what Reflect does to a twin.
let seed = 1;
const random = (bound) => (seed = (seed * 48271) % 2147483647) % bound;
const keys = ["a", "b", "c", "d", "e", "f", "g", "h"];
const loads = [(o) => o.a, (o) => o.b, (o) => o.c, (o) => o.d];
const stores = [(o, v) => (o.a = v), (o, v) => (o.b = v), (o, v) => (o.c = v), (o, v) => (o.d = v)];
const count = 8;
const cached = [];
const twins = [];
let calls = 0;

function change(objects, at, kind, key, other, value) {
  const object = objects[at];
  const [writable, enumerable] = [value % 2 === 0, value % 3 !== 0];
  if (kind < 3) objects[at] = {};
  else if (kind < 6) objects[at] = Object.create(objects[other]);
  else if (kind < 10) Reflect.deleteProperty(object, key);
  else if (kind < 12) Reflect.setPrototypeOf(object, objects[other]);
  else if (kind < 16) Reflect.defineProperty(object, key, { value, writable, enumerable, configurable: true });
  else if (kind < 19) Reflect.defineProperty(object, key, { get: () => -value, set: () => calls++, configurable: true });
  else (writable ? Object.freeze : Object.preventExtensions)(object);
}

for (let i = 0; i < count; i++) {
  cached.push({});
  twins.push({});
}
let wrong = 0;
for (let step = 0; step < 6000; step++) {
  const [at, number, kind, other] = [random(count), random(keys.length), random(120), random(count)];
  const key = keys[number];
  if (kind < 20) {
    change(cached, at, kind, key, other, step);
    change(twins, at, kind, key, other, step);
  } else if (kind < 50) {
    if (number < stores.length) stores[number](cached[at], step);
    else cached[at][key] = step;
    calls = -calls;
    Reflect.set(twins[at], key, step);
    if (calls) wrong++;
    calls = 0;
  }
  const value = number < loads.length ? loads[number](cached[at]) : cached[at][key];
  if (value !== Reflect.get(twins[at], key)) wrong++;
  if (kind % 8 === 0 && Reflect.ownKeys(cached[at]).join() !== Reflect.ownKeys(twins[at]).join()) wrong++;
}
print(wrong); // expect: 0
