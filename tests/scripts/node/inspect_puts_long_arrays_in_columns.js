const range = (count, make) => Array.from({ length: count }, (_, i) => make(i));
console.log(
  range(6, (i) => i),
  range(7, (i) => i),
  range(30, (i) => i * i),
);
console.log(range(120, (i) => i));
console.log(range(20, (i) => "word".repeat(1 + (i % 3))));
console.log({ nested: { list: range(26, (i) => String.fromCharCode(97 + i)) } });
console.log(
  range(8, (i) => ({ i })),
  range(8, (i) => [i, i]),
);
console.log(
  range(12, (i) => "漢字".slice(i % 2)),
  new Uint16Array(20),
  new Set(range(30, (i) => i)).size,
);
console.log(
  ["x".repeat(50), 1, 2, 3, 4, 5, 6],
  Object.assign(
    range(8, (i) => i),
    { extra: 1 },
  ),
);
console.log({ a: "x".repeat(62) }, { a: "x".repeat(64), b: 1 });

// expect: [ 0, 1, 2, 3, 4, 5 ] [
// expect:   0, 1, 2, 3,
// expect:   4, 5, 6
// expect: ] [
// expect:     0,   1,   4,   9,  16,  25,  36,  49,
// expect:    64,  81, 100, 121, 144, 169, 196, 225,
// expect:   256, 289, 324, 361, 400, 441, 484, 529,
// expect:   576, 625, 676, 729, 784, 841
// expect: ]
// expect: [
// expect:    0,  1,  2,  3,  4,  5,  6,  7,  8,  9, 10, 11,
// expect:   12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23,
// expect:   24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35,
// expect:   36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47,
// expect:   48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59,
// expect:   60, 61, 62, 63, 64, 65, 66, 67, 68, 69, 70, 71,
// expect:   72, 73, 74, 75, 76, 77, 78, 79, 80, 81, 82, 83,
// expect:   84, 85, 86, 87, 88, 89, 90, 91, 92, 93, 94, 95,
// expect:   96, 97, 98, 99,
// expect:   ... 20 more items
// expect: ]
// expect: [
// expect:   'word',         'wordword',
// expect:   'wordwordword', 'word',
// expect:   'wordword',     'wordwordword',
// expect:   'word',         'wordword',
// expect:   'wordwordword', 'word',
// expect:   'wordword',     'wordwordword',
// expect:   'word',         'wordword',
// expect:   'wordwordword', 'word',
// expect:   'wordword',     'wordwordword',
// expect:   'word',         'wordword'
// expect: ]
// expect: {
// expect:   nested: {
// expect:     list: [
// expect:       'a', 'b', 'c', 'd', 'e', 'f',
// expect:       'g', 'h', 'i', 'j', 'k', 'l',
// expect:       'm', 'n', 'o', 'p', 'q', 'r',
// expect:       's', 't', 'u', 'v', 'w', 'x',
// expect:       'y', 'z'
// expect:     ]
// expect:   }
// expect: }
// expect: [
// expect:   { i: 0 }, { i: 1 },
// expect:   { i: 2 }, { i: 3 },
// expect:   { i: 4 }, { i: 5 },
// expect:   { i: 6 }, { i: 7 }
// expect: ] [
// expect:   [ 0, 0 ], [ 1, 1 ],
// expect:   [ 2, 2 ], [ 3, 3 ],
// expect:   [ 4, 4 ], [ 5, 5 ],
// expect:   [ 6, 6 ], [ 7, 7 ]
// expect: ]
// expect: [
// expect:   '漢字', '字',   '漢字',
// expect:   '字',   '漢字', '字',
// expect:   '漢字', '字',   '漢字',
// expect:   '字',   '漢字', '字'
// expect: ] Uint16Array(20) [
// expect:   0, 0, 0, 0, 0, 0, 0,
// expect:   0, 0, 0, 0, 0, 0, 0,
// expect:   0, 0, 0, 0, 0, 0
// expect: ] 30
// expect: [
// expect:   'xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx',
// expect:   1,
// expect:   2,
// expect:   3,
// expect:   4,
// expect:   5,
// expect:   6
// expect: ] [ 0, 1, 2, 3, 4, 5, 6, 7, extra: 1 ]
// expect: { a: 'xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx' } {
// expect:   a: 'xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx',
// expect:   b: 1
// expect: }
