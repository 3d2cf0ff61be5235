const make = () => ({ list: [1, [2], { three: 3 }], inner: { 0: "zero" }, plain: { a: 1 } });
const table = () => [[0], 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17];
for (let round = 0; round < 3; round++) {
  const made = make();
  made.list[1].push(0);
  made.list[2].three++;
  made.inner[0] = made.plain.a = table()[0][0] = "changed";
}
print(JSON.stringify(make()), table()[0]); // expect: {"list":[1,[2],{"three":3}],"inner":{"0":"zero"},"plain":{"a":1}} 0
