const array = [];
for (let i = 20000; i--; ) array[i] = i;
print(array.length, array.every((value, index) => value === index), Object.keys(array).length);
// expect: 20000 true 20000
