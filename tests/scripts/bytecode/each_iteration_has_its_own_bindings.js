const closures = [];
for (let i = 0, first = () => i; i < 3; i++) {
  if (i === 1) continue;
  { let j = i * 2; closures.push(first, () => i + j); }
}
for (const key in { a: 1, b: 2 }) closures.push(() => key);
for (const [value] of [[7], [8]]) closures.push(() => value);
print(closures.map((closure) => closure()));
// expect: 0,0,0,6,a,b,7,8
