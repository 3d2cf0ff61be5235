// flags: --allow-natives-syntax
// tiers: default gc
const { surprise } = require("./_status.js");

surprise((a, b) => a + b, [1, 2], () => ["1", 2]);
// expect: 3 function optimized
// expect: 12 function interpreted
surprise((a, b) => a * b, [3, 4], () => [65536, 65536]);
// expect: 12 function optimized
// expect: 4294967296 function interpreted
surprise((point) => point.y, [{ x: 1, y: 2 }], () => [{ y: 3, x: 4 }]);
// expect: 2 function optimized
// expect: 3 function interpreted
surprise((list, index) => list[index], [[5, 6], 1], () => [[5, 6], 2]);
// expect: 6 function optimized
// expect: undefined function interpreted

class Box {
  size() {
    return 1;
  }
}
surprise((box) => box.size(), [new Box()], () => ((Box.prototype.size = () => 2), [new Box()]));
// expect: 1 function optimized
// expect: 2 function interpreted
