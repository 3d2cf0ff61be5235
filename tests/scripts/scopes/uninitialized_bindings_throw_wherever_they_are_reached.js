function attempt(action) {
  try {
    print(action());
  } catch (error) {
    print(error.name, error.message);
  }
}

attempt(() => {
  const early = hoisted();
  let a = 1;
  function hoisted() {
    return () => a;
  }
  return early();
});
attempt(() => {
  hoisted()();
  let b = 1;
  function hoisted() {
    return () => b;
  }
});
attempt(() => {
  for (let round = 0; round < 2; round++) {
    if (round) return c;
    let c = round;
  }
});
attempt(() => {
  switch (1) {
    case 0:
      let d = 1;
    case 1:
      return (() => d)();
  }
});
attempt(() => {
  for (const e of [e]);
});
attempt((f = g, g) => f);
attempt(() => {
  eval("h");
  let h;
});
attempt(() => class I extends I {});
attempt(() => class J { static self = J.name; }.self);

// expect: 1
// expect: ReferenceError Cannot access 'b' before initialization
// expect: ReferenceError Cannot access 'c' before initialization
// expect: ReferenceError Cannot access 'd' before initialization
// expect: ReferenceError Cannot access 'e' before initialization
// expect: ReferenceError Cannot access 'g' before initialization
// expect: ReferenceError Cannot access 'h' before initialization
// expect: ReferenceError Cannot access 'I' before initialization
// expect: J
