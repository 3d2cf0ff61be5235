// Taking a resource can throw before the body starts, to a handler that is inside the loop.
const disposed = [];
const resource = (name) => ({ [Symbol.dispose]: () => disposed.push(name) });
function useAll(resources) {
  for (using each of resources) disposed.push("used");
}
for (let round = 0; round < 20; round++) useAll([resource(round), null]);
disposed.length = 0;
try {
  useAll([resource("first"), 1]);
} catch (error) {
  disposed.push(error.name);
}
print(disposed.join()); // expect: used,first,TypeError
