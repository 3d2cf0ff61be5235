class Through {
  constructor(object) {
    return object;
  }
}
class Counter extends Through {
  #count = 0;
  static next = (object) => ++object.#count;
  static has = (object) => #count in object;
}
const frozen = Object.freeze(new Counter({}));
print(Counter.next(frozen), Counter.next(frozen), Object.isFrozen(frozen)); // expect: 1 2 true
print(Counter.has(Object.create(frozen)), Counter.has(new Proxy(frozen, {}))); // expect: false false
print(Counter.next(frozen), Reflect.ownKeys(frozen).length); // expect: 3 0
Counter.next({}); // expect error: Cannot read private member #count from an object whose class did not declare it
