function none() {
  return arguments.length;
}
function many(a, b, c, d, e, f, g, h, i) {
  return [a, b, c, h, i].join();
}
function Many(a, b, c, d, e, f, g, h, i) {
  this.last = i;
}
let line;
for (let round = 0; round < 4; round++)
  line = [none(), none(1, 2), none(1, 2, 3), many(), many(1), many(1, 2), many(1, 2, 3, 4, 5, 6, 7, 8, 9, 10),
    new Many(1, 2, 3, 4, 5, 6, 7, 8, 9).last, new Many().last].join(" ");
print(line + "."); // expect: 0 2 3 ,,,, 1,,,, 1,2,,, 1,2,3,8,9 9 .
