function leave(how) {
  const log = [];
  const result = (() => {
    for (let round = 0; round < 2; round++) {
      try {
        try {
          if (how === "break") break;
          if (how === "continue") continue;
          if (how === "return") return "returned";
          if (how === "throw") throw "thrown";
        } finally {
          log.push("inner" + round);
        }
      } catch (error) {
        log.push(error);
      } finally {
        log.push("outer" + round);
      }
      log.push("after");
    }
  })();
  return `${log} ${result}`;
}
print(leave("break"));
print(leave("continue"));
print(leave("return"));
print(leave("throw"));
print((() => { try { throw 1; } finally { return 2; } })());
print((() => { let x = 1; try { return x; } finally { x = 2; } })());
// expect: inner0,outer0 undefined
// expect: inner0,outer0,inner1,outer1 undefined
// expect: inner0,outer0 returned
// expect: inner0,thrown,outer0,after,inner1,thrown,outer1,after undefined
// expect: 2
// expect: 1
