const array = [];
array[4000000000] = "z";
array[7] = "a";
print(array.indexOf("z"), array.lastIndexOf("a"), array.join("")); // expect: 4000000000 7 az
print(Object.keys(array.map((x) => x + x))); // expect: 7,4000000000
array.unshift("first");
print(Object.keys(array)); // expect: 0,8,4000000001
print(Object.keys(array.reverse())); // expect: 0,3999999993,4000000001
print(array.sort().slice(0, 4)); // expect: a,first,z,
array.length = 1;
print(array); // expect: a
