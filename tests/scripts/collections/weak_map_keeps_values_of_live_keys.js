const map = new WeakMap(), first = {};
let key = first;
for (let index = 0; index < 2000; index++) {
  map.set(key, key = {index});
  map.set({}, new Array(1000).fill(index));
}
key = first;
let length = 0;
while (map.has(key) && (key = map.get(key)).index === length) length++;
print(length); // expect: 2000
