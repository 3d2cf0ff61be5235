// flags: --allow-natives-syntax
// tiers: interpreter
const { surprise } = require("./_status.js");

surprise((a) => a + 1, [1], () => ["1"]);
// expect: 2 function never interpreted
// expect: 11 function never interpreted
