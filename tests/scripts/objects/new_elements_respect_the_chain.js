const sparse = [];
sparse[1e6] = 1;
sparse[2e6] = 2;
print(sparse.length, sparse[1e6], sparse[5]); // expect: 2000001 1 undefined
Object.defineProperty(sparse, "length", { writable: false });
sparse[3e6] = 3;
print(sparse[3e6]); // expect: undefined

const closed = Object.preventExtensions({});
closed[0] = 1;
print(closed[0]); // expect: undefined

const heir = Object.create({ set 7(value) { print("setter", value); } });
heir[7] = 1; // expect: setter 1
heir[8] = 2;
print(Object.keys(heir).join()); // expect: 8

Object.setPrototypeOf(sparse, { 5: "inherited" });
print(sparse[5]); // expect: inherited
