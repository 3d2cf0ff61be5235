function conversions(action) {
  let count = 0;
  action({ x: 1 }, { toString: () => (count++, "x") });
  return count;
}
print(conversions((object, key) => { object[key] += 1; }));
print(conversions((object, key) => { object[key]++; }));
print(conversions((object, key) => { object[key] &&= 2; }));
print(conversions((object, key) => { let name = "x"; for (let i = 0; i < 2; i++) { object[name]++; name = key; } }));
// expect: 1
// expect: 1
// expect: 1
// expect: 1
