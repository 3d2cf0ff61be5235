const circle = { b: { c: { d: [{ e: {} }] } } };
circle.b.c.d[0].e.f = circle.b;
class Secret {
  #x;
  static read(object) {
    return object.#x;
  }
}
for (const mistake of [
  () => new Set(1),
  () => new Map({}),
  () => Array.from(undefined),
  () => (([a]) => a)(),
  () => JSON.stringify(circle),
  () => Secret.read(),
  () => Object.freeze([1]).push(2),
])
  try {
    mistake();
  } catch (error) {
    console.log(error.message);
  }
(async (source) => {
  for await (const item of source);
})({}).catch((error) => console.log(error.message));

// expect: number 1 is not iterable (cannot read property Symbol(Symbol.iterator))
// expect: object is not iterable (cannot read property Symbol(Symbol.iterator))
// expect: undefined is not iterable (cannot read property Symbol(Symbol.iterator))
// expect: undefined is not iterable (cannot read property Symbol(Symbol.iterator))
// expect: Converting circular structure to JSON
// expect:     --> starting at object with constructor 'Object'
// expect:     |     property 'c' -> object with constructor 'Object'
// expect:     |     property 'd' -> object with constructor 'Array'
// expect:     |     ...
// expect:     |     property 'e' -> object with constructor 'Object'
// expect:     --- property 'f' closes the circle
// expect: Cannot read properties of undefined (reading '#x')
// expect: Cannot add property 1, object is not extensible
// expect: source is not async iterable
