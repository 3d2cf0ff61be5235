const a = { b: {}, f: () => ({}), n: 1 };
const key = "x";
for (const fail of [() => a.b.c(1), () => a.f(")").g(), () => a[key](), () => a["q"](), () => a.n?.(), () => (0, a.c)(),
  () => new a.b(), () => a
    .b
    .c()]) {
  try {
    fail();
  } catch (error) {
    print(error.message);
  }
}
// expect: a.b.c is not a function
// expect: a.f(...).g is not a function
// expect: a[key] is not a function
// expect: a.q is not a function
// expect: a.n is not a function
// expect: (0 , a.c) is not a function
// expect: a.b is not a constructor
// expect: a.b.c is not a function
