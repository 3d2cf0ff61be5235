const object = {a: {toJSON() { delete object.b; object.c = 4; object.d = 5; return 1; }}, b: 2, c: 3};
print(JSON.stringify(object)); // expect: {"a":1,"c":4}
const array = [{toJSON() { array.length = 1; }}, 2, 3];
print(JSON.stringify(array)); // expect: [null,null,null]
