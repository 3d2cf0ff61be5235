function counts(a) {
  a = 0;
  return arguments.length;
}
print(counts(1, 2, 3)); // expect: 3

function escapesThroughLength(a) {
  arguments.length = function () {
    this[0] = "aliased";
  };
  arguments.length();
  return a;
}
print(escapesThroughLength(1)); // expect: aliased

function throughArrow(a) {
  (() => (arguments[arguments.length - 1] = "aliased"))();
  return a;
}
print(throughArrow(1)); // expect: aliased
