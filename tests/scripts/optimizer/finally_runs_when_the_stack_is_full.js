// The handler never ran while the code got hot, so it is entered by an exit with no room left for a frame.
let depth = 0;
function enter(count) {
  depth++;
  try {
    if (count) interpreted(count - 1);
  } catch (error) {
    depth--;
    throw error;
  }
  depth--;
}
// Its frames fill the interpreter's stack before the machine's.
const interpreted = new Function(
  "enter",
  `return function (count) { with ({}) return count < 0 ? Math.max(${"count,".repeat(300)}) : enter(count); }`,
)(enter);
for (let round = 0; round < 30000; round++) enter(3);
function pad(levels) {
  with ({}) return levels ? pad(levels - 1) + 1 : enter(1e9);
}
let lost = 0;
for (let levels = 0; levels < 32; levels++) {
  try {
    depth = 0;
    pad(levels);
  } catch (error) {
    lost += depth;
  }
}
print(lost); // expect: 0
