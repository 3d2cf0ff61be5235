var outer = "global";
function shadows(code) {
  const read = () => outer;
  const before = read();
  eval(code);
  const during = read();
  delete outer;
  return [before, during, read()].join();
}
print(shadows("var outer = 'local'"));
print(shadows("function outer() {}"));

print((function self() {
  eval("var self = 1");
  return self;
})());

function inParameters(a = eval("var hidden = 1"), read = () => hidden) {
  var hidden = 2;
  return [read(), hidden].join();
}
print(inParameters());

function conflicts() {
  let taken;
  {
    try {
      eval("var taken");
    } catch (error) {
      print(error.name, error.message);
    }
    eval("{ function taken() {} }");
  }
  return taken;
}
print(conflicts());

function nested(a) {
  eval("eval('var b = a + arguments.length'); let c = 1");
  return [b, typeof c].join();
}
print(nested(1, 2));

// expect: global,local,global
// expect: global,function outer() {},global
// expect: 1
// expect: 1,2
// expect: SyntaxError Identifier 'taken' has already been declared
// expect: undefined
// expect: 3,undefined
