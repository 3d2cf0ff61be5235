function all() {
  var x = 1;
  let y = 1;
  const pair = (a, b) => `${a}${b}`;
  var object = { key: 1 }, first = object, key = "key";
  object[key] = (object = {}, key = "other", 5);
  return [x + (x = 10) + x, y + y++ + y, pair(x, (x = 3)), (x += (x = 4)), x < (x = 100), first.key];
}
print(all());
// expect: 21,4,103,7,true,5
