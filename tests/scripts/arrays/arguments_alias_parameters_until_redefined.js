function f(a, b) {
  a = 5;
  arguments[1] = 6;
  print(arguments[0], b, Math.max.apply(null, arguments));
  Object.defineProperty(arguments, 0, { writable: false });
  delete arguments[1];
  a = b = 7;
  print(arguments[0], arguments[1], Object.keys(arguments));
}
f(1, 2, 3);
// expect: 5 6 6
// expect: 5 undefined 0,2
