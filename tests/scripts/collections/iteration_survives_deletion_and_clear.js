// A list that never compacts is the model of a Map and its live iterators.
let seed = 1;
const random = n => (seed = seed * 48271 % 2147483647) % n;
const map = new Map(), model = [], cursors = [];
let mismatches = 0, steps = 0;
for (let round = 0; round < 6000; round++) {
  const key = random(2) ? random(60) : "k" + random(60), action = random(400);
  const entry = model.find(entry => entry && entry[0] === key);
  if (action < (round % 2000 < 1000 ? 220 : 30)) {
    map.set(key, round);
    if (entry) entry[1] = round; else model.push([key, round]);
  } else if (action < 300) {
    if (map.delete(key) !== !!entry) mismatches++;
    if (entry) model[model.indexOf(entry)] = null;
  } else if (action === 300) {
    map.clear();
    model.fill(null);
  } else {
    const which = random(4), cursor = cursors[which] ??= {iterator: map.entries(), at: 0};
    while (model[cursor.at] === null) cursor.at++;
    const expected = model[cursor.at++];
    if (String(cursor.iterator.next().value) !== String(expected)) mismatches++;
    if (expected) steps++; else cursors[which] = undefined;
  }
}
print(mismatches, steps > 1000); // expect: 0 true
