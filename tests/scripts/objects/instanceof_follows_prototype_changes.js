// Each answer is asked for twice, because the first test of a shape prepares for the later ones.
const twice = (value, constructor) => [value instanceof constructor, value instanceof constructor].join();
class A {}
class B extends A {}
class C extends B {}
class Other {}
const c = new C();
print(twice(c, A), twice(c, Other), twice(new A(), C)); // expect: true,true false,false false,false

Object.setPrototypeOf(B.prototype, Other.prototype);
print(twice(c, A), twice(c, Other), twice(c, B)); // expect: false,false true,true true,true

Object.setPrototypeOf(Other.prototype, A.prototype);
print(twice(c, A), twice(c, C), twice(C.prototype, A)); // expect: true,true true,true true,true

let above = A.prototype;
Object.setPrototypeOf(B.prototype, new Proxy({}, { getPrototypeOf: () => above }));
print(twice(c, A)); // expect: true,true
above = null;
print(twice(c, A), twice(c, B)); // expect: false,false true,true

const classes = [class {}];
while (classes.length < 40) classes.push(class extends classes.at(-1) {});
const wrong = classes.flatMap((made, i) =>
  classes.filter((asked, j) => twice(new made(), asked) !== `${j <= i},${j <= i}`));
print(wrong.length); // expect: 0
