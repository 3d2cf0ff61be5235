function repeated(a, a) {
  a = "changed";
  return [].join.call(arguments);
}
print(repeated(1, 2));

function separate(a, read = () => a) {
  var a;
  const initial = a;
  a = "body";
  return [initial, a, read(), arguments[0]].join();
}
print(separate("parameter"));

// expect: 1,changed
// expect: parameter,body,parameter,parameter
