// flags: --max-heap 4
// tiers: interpreter default always-opt deopt gc
const map = new Map();
try {
  for (let key = 0; ; key++) map.set(key, key);
} catch {
  print("caught");
}
// expect error: JavaScript heap out of memory
