function counter(name, log) {
  let count = 0;
  return {
    [Symbol.iterator]() { return this; },
    next: () => ({ value: count, done: count++ > 2 }),
    return() {
      log.push(name);
      if (name === "faulty") throw "from return";
      return {};
    },
  };
}
function logOf(action) {
  const log = [];
  try { action(log); } catch (error) { log.push(error); }
  return log.join() || "nothing";
}
print(logOf((log) => { for (const x of counter("a", log)); }));
print(logOf((log) => { outer: for (const x of counter("a", log)) for (const y of counter("b", log)) break outer; }));
print(logOf((log) => { outer: for (const x of counter("a", log)) for (const y of counter("b", log)) continue outer; }));
print(logOf((log) => { for (const x of counter("faulty", log)) throw "from body"; }));
print(logOf((log) => { for (const x of counter("faulty", log)) try { return; } catch { log.push("caught"); } }));
print(logOf((log) => { const [x] = counter("a", log); }));
print(logOf((log) => { const [x, y, z, w] = counter("a", log); }));
print(logOf((log) => { const [...rest] = counter("a", log); }));
// expect: nothing
// expect: b,a
// expect: b,b,b
// expect: faulty,from body
// expect: faulty,from return
// expect: a
// expect: nothing
// expect: nothing
