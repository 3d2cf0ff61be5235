const array = Object.freeze([1, , 3]);
array[0] = 9;
array[1] = 9;
array.length = 0;
print(array, delete array[2], Object.isFrozen(array)); // expect: 1,,3 false true
const sealed = Object.seal([1, 2]);
sealed[0] = 9;
sealed.length = 0;
print(sealed, Object.isFrozen(sealed)); // expect: 9,2 false
try {
  array.push(4);
} catch (error) {
  print(error.name); // expect: TypeError
}
