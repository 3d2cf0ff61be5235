// flags: --max-heap 32
// tiers: interpreter default always-opt deopt gc
const spaced = [];
for (let i = 0; i < 20000; i++) spaced[i * 1000] = i;
print(spaced.length, spaced[5000], spaced[19999000], 5001 in spaced); // expect: 19999001 5 19999 false
