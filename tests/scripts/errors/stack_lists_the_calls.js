const lines = (error) => error.stack.replace(/[^ (]*\.js/g, "file").replace(/\n +/g, " | ");
class Late extends Error {
  constructor() {
    super("text");
    this.name = "Late";
  }
}
function inner() { return new Late(); }
function outer() { return inner(); }
Error.stackTraceLimit = 2;
print(lines(outer())); // expect: Late: text | at inner (file:8:27) | at outer (file:9:27)

function hidden(target) { Error.captureStackTrace(target, hidden); return target; }
function shown() { return hidden({ message: "plain" }); }
Error.stackTraceLimit = 1;
print(lines(shown())); // expect: Error: plain | at shown (file:14:27)

Error.prepareStackTrace = (error, sites) => sites.map((site) => `${site.getFunctionName()}@${site.getLineNumber()}`);
print(outer().stack); // expect: inner@8
const replaced = outer();
replaced.stack = "mine";
print(replaced.stack, Object.keys(replaced)); // expect: mine name
