const array = [1, [2]];
array[1].push(array);
print(array.join("-")); // expect: 1-2,
