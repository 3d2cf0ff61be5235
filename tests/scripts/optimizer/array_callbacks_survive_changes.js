// Each method is inlined with its callback, and then meets other types, holes and an array that changes.
let meddle = () => {};
const weigh = (value, index, array) => (index === 1 && array.touchy && meddle(array), value + 1);
function all(array) {
  const copy = () => Object.assign(array.slice(), array.touchy ? { touchy: true } : {});
  const seen = [];
  copy().forEach((value, index, whole) => seen.push(weigh(value, index, whole)));
  return JSON.stringify([
    seen,
    copy().map((value, index, whole) => weigh(value, index, whole)),
    copy().filter((value, index, whole) => weigh(value, index, whole) > 2),
    copy().some((value, index, whole) => weigh(value, index, whole) > 3),
    copy().every((value, index, whole) => weigh(value, index, whole) < 4),
    copy().find((value, index, whole) => weigh(value, index, whole) > 3),
    copy().findIndex((value, index, whole) => weigh(value, index, whole) > 3),
    copy().reduce((total, value, index, whole) => total + weigh(value, index, whole), 0),
  ]);
}
for (let round = 0; round < 3000; round++) all([1, 2, 3]);
print(all([1, 2, 3])); // expect: [[2,3,4],[2,3,4],[2,3],true,false,3,2,9]
print(all([])); // expect: [[],[],[],false,true,null,-1,0]
print(all([1, 2.5, "3", 4])); // expect: [[2,3.5,"31",5],[2,3.5,"31",5],[2.5,"3",4],true,false,2.5,1,"5.5315"]
print(all([1, , 3, 4])); // expect: [[2,4,5],[2,null,4,5],[3,4],true,false,3,2,11]
meddle = (array) => array.pop();
print(all(Object.assign([1, 2, 3, 4], { touchy: true }))); // expect: [[2,3,4],[2,3,4,null],[2,3],true,false,3,2,9]
meddle = (array) => Object.freeze(array);
print(all(Object.assign([1, 2, 3, 4], { touchy: true }))); // expect: [[2,3,4,5],[2,3,4,5],[2,3,4],true,false,3,2,14]
try {
  all([1, 2n]);
} catch (error) {
  print(error.name); // expect: TypeError
}
