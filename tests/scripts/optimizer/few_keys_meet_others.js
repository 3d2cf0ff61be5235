const weights = { pawn: 1, rook: 5, queen: 9 };
const totals = { white: 0, black: 0 };
const add = (table, colour, piece) => (totals[colour] += table[piece]);
const pieces = Object.keys(weights);
for (let round = 0; round < 6000; round++) add(weights, round % 2 ? "white" : "black", pieces[round % 3]);
print(totals.white, totals.black); // expect: 15000 15000
print(add(weights, "white", ["ro", "ok"].join(""))); // expect: 15005
print(add({ rook: 100, pawn: 2 }, "black", "pawn")); // expect: 15002
print(add(weights, "black", "king")); // expect: NaN
Object.freeze(totals);
add(weights, "white", "queen");
print(totals.white); // expect: 15005
