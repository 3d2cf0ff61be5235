// flags: --allow-natives-syntax
// tiers: default gc
const { status } = require("./_status.js");

function twice(x) {
  return x * 2;
}
%PrepareFunctionForOptimization(twice);
print(twice(1), twice(2), status(twice)); // expect: 2 4 function interpreted
%OptimizeFunctionOnNextCall(twice);
print(status(twice)); // expect: function interpreted marked
print(twice(3), %GetOptimizationStatus(twice)); // expect: 6 81
%DeoptimizeFunction(twice);
print(twice(4), %GetOptimizationStatus(twice)); // expect: 8 129

function never(x) {
  return x + 1;
}
%NeverOptimizeFunction(never);
for (let round = 0; round < 3; round++) never(round);
%OptimizeFunctionOnNextCall(never);
print(never(1), status(never)); // expect: 2 function interpreted

function leaves() {
  const before = status(leaves);
  %DeoptimizeNow();
  return before + ", then " + status(leaves);
}
%PrepareFunctionForOptimization(leaves);
leaves();
%OptimizeFunctionOnNextCall(leaves);
print(leaves()); // expect: function optimized executing inNative, then function interpreted executing

function loops() {
  let sum = 0;
  let inNative = 0;
  for (let round = 0; round < 10; round++) {
    sum += round;
    inNative += (%GetOptimizationStatus(loops) >> 12) & 1;
    if (round === 5) %OptimizeOsr();
  }
  return [sum, inNative];
}
%PrepareFunctionForOptimization(loops);
print(...loops()); // expect: 45 4
