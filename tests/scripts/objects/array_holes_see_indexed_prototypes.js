const read = (object, index) => object[index];
let scope = { 1: "outer" };
scope = Object.create(scope);
print(read(scope, 1), read([0], 1)); // expect: outer undefined
Object.setPrototypeOf(Array.prototype, scope);
print(read([0], 1)); // expect: outer
