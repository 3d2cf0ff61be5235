// The same seeded steps run on an array and on an array-like object, which takes only the generic paths.
let seed = 7;
const random = (n) => (seed = (seed * 48271) % 2147483647) % n;
const show = (o) => o.length + ":" + Object.keys(o).filter((k) => k !== "length").map((k) => k + "=" + o[k]);
const steps = [
  () => ["push", random(99), random(99)],
  () => ["push", random(99)],
  () => ["pop"],
  () => ["shift"],
  () => ["unshift", random(99)],
  () => ["unshift", random(99), undefined, random(99)],
  (n) => ["splice", random(n + 1), random(4)],
  (n) => ["splice", random(n + 1), random(2), 1, 2, 3],
  () => ["reverse"],
  (n) => ["copyWithin", random(n + 1), random(n + 1)],
  (n) => ["fill", random(99), n - 2],
  () => ["indexOf", random(99)],
  () => ["lastIndexOf", random(99)],
  () => ["includes", undefined],
  (n) => ["slice", random(n + 1)],
  () => ["reduceRight", (text, value, index) => text + index, ""],
  () => ["join", ""],
  () => ["sort"],
];
let differences = 0;
for (let round = 0; round < 12; round++) {
  const array = [], object = { length: 0 };
  for (let i = 0; i < 40; i++) {
    const index = round % 3 ? random(60) : random(3) * 1500 + random(20);
    array[index] = object[index] = random(99);
    object.length = array.length;
  }
  for (let i = 0; i < 30; i++) {
    const [name, ...values] = steps[random(steps.length)](array.length);
    const results = [array, object].map((target) => {
      const result = Array.prototype[name].apply(target, values);
      return (typeof result === "object" ? show(result) : result) + " " + show(target);
    });
    if (results[0] !== results[1]) differences++;
  }
}
print(differences); // expect: 0
