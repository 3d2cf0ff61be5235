const base = { x: "base" };
const middle = Object.create(base);
const object = Object.create(middle);
function read() {
  let value;
  for (let i = 0; i < 3; i++) value = `${object.x} ${object.y}`;
  return value;
}
print(read()); // expect: base undefined
base.x = "stored";
print(read()); // expect: stored undefined
middle.x = "shadowing";
base.y = "added";
print(read()); // expect: shadowing added
delete middle.x;
print(read()); // expect: stored added
Object.defineProperty(base, "x", { get: () => "getter" });
print(read()); // expect: getter added
Object.setPrototypeOf(middle, { x: "other" });
print(read()); // expect: other undefined
Object.setPrototypeOf(middle, new Proxy({}, { get: (_, key) => `trapped-${key}` }));
print(read()); // expect: trapped-x trapped-y
