const array = Array.from({ length: 200 }, (_, i) => i);
const mapped = array.map((value) => ((array.length = 2), value));
print(mapped.length, Object.keys(mapped)); // expect: 200 0,1
const other = [1, 2, 3, 4];
print(other.slice({ valueOf: () => (other.length = 1) }).length, other.fill(0, { valueOf: () => (other.length = 0) }));
// expect: 3 0
