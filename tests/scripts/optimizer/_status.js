// V8's OptimizationStatus bits, by name.
const bits = { function: 0, never: 1, optimized: 4, interpreted: 7, marked: 8, executing: 11, inNative: 12 };
exports.status = (f) =>
  Object.keys(bits)
    .filter((name) => (%GetOptimizationStatus(f) >> bits[name]) & 1)
    .join(" ");

// Compiles `f` for the usual arguments, and prints its answer and status for those and then for the others.
exports.surprise = (f, usual, others) => {
  %PrepareFunctionForOptimization(f);
  f(...usual);
  f(...usual);
  %OptimizeFunctionOnNextCall(f);
  print(f(...usual), exports.status(f));
  print(f(...others()), exports.status(f));
};
