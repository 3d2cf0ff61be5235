// flags: --timeout 0.05
// tiers: interpreter default always-opt
function branch(depth) {
  return depth ? branch(depth - 1) + branch(depth - 1) : 0;
}
try {
  branch(100);
} catch {
  print("caught");
} finally {
  print("finally");
}
// expect error: timed out
