var async = (value) => value, of = 4, let = 2, g = 1, yield = 3;
print(async(1), (async => async)(2), typeof (async (a) => a)(), typeof (async of => of)());
print(of / let / g, /[/]/.test("/"), yield /3/ g);
print(true?.5:1, 1..toString(), 010, 019, 0b1_1, 2 ** 3 ** 2, -(2 ** 2), 1 / -0);
print(`a${`b${{ c: "}" }.c}`}`, String.raw`\u{`, "\101\
b");
print((({ a = 1 }, [b] = [2], ...c) => [a, b, c.length])({}).join());
for (of of [5]) print(of);
let
  = 6;
print(+let); <!-- an HTML comment
--> and another
print(Object.keys({ 0x10: 0, 1e3: 0, 0x11n: 0, get: 0, get get() {}, async *async() {} }).join());

// expect: 1 2 object object
// expect: 2 true 1
// expect: 0.5 1 8 19 3 512 -4 -Infinity
// expect: ab} \u{ Ab
// expect: 1,2,0
// expect: 5
// expect: 6
// expect: 16,17,1000,get,async
