const text = '[{"abxcd":1,"aaxdd":2},{"aaxdd":3,"abxcd":4},{"a":1,"a":2},{"b":1,"0":2},{"__proto__":1},{"\\u0061":-0.5e1}]';
print(JSON.stringify(JSON.parse(text)));
// expect: [{"abxcd":1,"aaxdd":2},{"aaxdd":3,"abxcd":4},{"a":2},{"0":2,"b":1},{"__proto__":1},{"a":-5}]
