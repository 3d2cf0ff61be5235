const assert = require("assert");
const strict = require("assert/strict");
const bad = () => {
  throw new TypeError("bad");
};
const check = (action) => {
  try {
    action();
    console.log("holds");
  } catch (error) {
    console.log(
      error.name,
      error.code,
      error.operator,
      error.generatedMessage,
      JSON.stringify(error.message),
    );
  }
};
check(() => {
  assert.equal(1, "1");
  assert.deepEqual({ a: [1] }, { a: ["1"] });
  assert.notDeepStrictEqual({ a: 1 }, { a: "1" });
  assert.throws(bad, TypeError);
  assert.throws(bad, { message: /ba/ });
  assert.ifError(null);
  strict.ok(1);
});
check(() => assert.ok(1 === 2));
check(() => assert(0, "own"));
check(() => assert.equal(1, 2));
check(() => strict.equal(1, "1"));
check(() => assert.strictEqual("a long string", "a long strong"));
check(() => assert.strictEqual({}, {}));
check(() => assert.notStrictEqual(1, 1));
check(() => assert.deepStrictEqual({ a: 1, b: [1, 2] }, { a: 1, b: [1, 3] }));
check(() => assert.deepStrictEqual([1, 2, 3], [1, 2]));
check(() => assert.deepEqual({ a: 1 }, { a: 2 }));
check(() => assert.notDeepStrictEqual({ a: 1 }, { a: 1 }));
check(() => assert.match("abc", /z/));
check(() => assert.fail());
check(() => assert.throws(() => {}, TypeError));
check(() => assert.throws(bad, RangeError));
check(() => assert.throws(bad, /good/));
check(() => assert.throws(bad, { message: "good" }));
check(() => assert.throws(bad, () => false));
check(() => assert.doesNotThrow(bad));
check(() => assert.ifError(new Error("e")));
check(() => assert.equal(1, 2, new RangeError("mine")));
assert
  .rejects(async () => bad(), TypeError)
  .then(() => assert.rejects(Promise.resolve()))
  .catch((error) => console.log(error instanceof assert.AssertionError, error.message));

// expect: holds
// expect: AssertionError ERR_ASSERTION == true "The expression evaluated to a falsy value:\n\n  assert.ok(1 === 2)\n"
// expect: AssertionError ERR_ASSERTION == false "own"
// expect: AssertionError ERR_ASSERTION == true "1 == 2"
// expect: AssertionError ERR_ASSERTION strictEqual true "Expected values to be strictly equal:\n\n1 !== '1'\n"
// expect: AssertionError ERR_ASSERTION strictEqual true "Expected values to be strictly equal:\n+ actual - expected\n\n+ 'a long string'\n- 'a long strong'\n             ^"
// expect: AssertionError ERR_ASSERTION strictEqual true "Values have same structure but are not reference-equal:\n\n{}\n"
// expect: AssertionError ERR_ASSERTION notStrictEqual true "Expected \"actual\" to be strictly unequal to: 1"
// expect: AssertionError ERR_ASSERTION deepStrictEqual true "Expected values to be strictly deep-equal:\n+ actual - expected\n\n  {\n    a: 1,\n    b: [\n      1,\n+     2\n-     3\n    ]\n  }"
// expect: AssertionError ERR_ASSERTION deepStrictEqual true "Expected values to be strictly deep-equal:\n+ actual - expected\n\n  [\n    1,\n    2,\n+   3\n  ]"
// expect: AssertionError ERR_ASSERTION deepEqual true "Expected values to be loosely deep-equal:\n\n{\n  a: 1\n}\n\nshould loosely deep-equal\n\n{\n  a: 2\n}"
// expect: AssertionError ERR_ASSERTION notDeepStrictEqual true "Expected \"actual\" not to be strictly deep-equal to:\n\n{\n  a: 1\n}\n"
// expect: AssertionError ERR_ASSERTION match true "The input did not match the regular expression /z/. Input:\n\n'abc'\n"
// expect: AssertionError ERR_ASSERTION fail true "Failed"
// expect: AssertionError ERR_ASSERTION throws false "Missing expected exception (TypeError)."
// expect: AssertionError ERR_ASSERTION throws true "The error is expected to be an instance of \"RangeError\". Received \"TypeError\"\n\nError message:\n\nbad"
// expect: AssertionError ERR_ASSERTION throws true "The input did not match the regular expression /good/. Input:\n\n'TypeError: bad'\n"
// expect: AssertionError ERR_ASSERTION throws true "Expected values to be strictly deep-equal:\n+ actual - expected\n\n  Comparison {\n+   message: 'bad'\n-   message: 'good'\n  }"
// expect: AssertionError ERR_ASSERTION throws true "The validation function is expected to return \"true\". Received false\n\nCaught error:\n\nTypeError: bad"
// expect: AssertionError ERR_ASSERTION doesNotThrow false "Got unwanted exception.\nActual message: \"bad\""
// expect: AssertionError ERR_ASSERTION ifError false "ifError got unwanted exception: e"
// expect: RangeError undefined undefined undefined "mine"
// expect: true Missing expected rejection.
