// The entry of every bundle, in which "program" stands for one of the files beside this one.
// Usage: BUNDLE INPUT [ROUNDS]. Prints a digest of the result, then with ROUNDS each round's milliseconds.
import { readFileSync } from "node:fs";
import program from "program";

const [file, rounds] = process.argv.slice(2);
const input = readFileSync(file, "utf8");
let result = "";
const times = Array.from({ length: Number(rounds ?? 1) }, () => {
  const start = performance.now();
  result = program(input);
  return performance.now() - start;
});
let digest = 0x811c9dc5;
for (let index = 0; index < result.length; index++)
  digest = Math.imul(digest ^ result.charCodeAt(index), 0x01000193);
console.log(`${result.length} ${digest}`);
if (rounds) console.log(times.join(" "));
