print([10, 9, -1, -20, 0, 100, 1, 2147483647, -2147483648, undefined, , 21].sort());
// expect: -1,-20,-2147483648,0,1,10,100,21,2147483647,9,,
print([2.5, "b", 10, null, [3]].sort()); // expect: 10,2.5,3,b,
let seed = 1;
const records = Array.from({ length: 3000 }, (_, id) => ({ id, key: (seed = (seed * 48271) % 2147483647) % 50 }));
records.sort((a, b) => a.key - b.key);
print(records.every((b, i, all) => !i || (all[i - 1].key - b.key || all[i - 1].id - b.id) < 0)); // expect: true
// An order that makes no sense loses nothing.
print(new Set(records.sort(() => ((seed = (seed * 48271) % 2147483647) % 3) - 1)).size); // expect: 3000
