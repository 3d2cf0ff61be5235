const array = Int32Array.of(1, 2);
new DataView(array.buffer).setInt32(4, -7, true);
print(array, array.buffer === array.subarray(1).buffer); // expect: 1,-7 true
array.buffer.transfer();
print(array.length); // expect: 0
