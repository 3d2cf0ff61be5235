function sum(keys, values) {
  let text = "";
  for (const key in keys) {
    text += key + "=" + values[key] + " ";
    if (key === "drop") delete values.b;
    if (key === "bump") values.b++;
  }
  return text.trim();
}
const wide = {};
for (const key of "abcdefgh") wide[key] = key.toUpperCase();
for (let round = 0; round < 50; round++) sum(wide, wide);
const same = (object) => sum(object, object);
print(same(wide)); // expect: a=A b=B c=C d=D e=E f=F g=G h=H
print(sum({ a: 1, b: 2 }, { a: 3, b: 4 })); // expect: a=3 b=4
print(sum({ a: 1, b: 2 }, { b: 3, a: 4 })); // expect: a=4 b=3
print(same({ bump: 0, b: 1 })); // expect: bump=0 b=2
print(same({ drop: 0, b: 1, c: 2 })); // expect: drop=0 c=2
print(same({ a: 1, get b() { return "got"; } })); // expect: a=1 b=got
print(same(Object.defineProperty({ hidden: 1, b: 2 }, "hidden", { enumerable: false }))); // expect: b=2
print(sum({ length: 1 }, "abc")); // expect: length=3
