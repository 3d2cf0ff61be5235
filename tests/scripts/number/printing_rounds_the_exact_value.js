print((0.5).toFixed(0), (2.5).toFixed(0), (1.005).toFixed(2), (9.995).toPrecision(2)); // expect: 1 3 1.00 10
print((0.1).toFixed(20), (123456).toExponential(), (0).toExponential(1)); // expect: 0.10000000000000000555 1.23456e+5 0.0e+0
print((-255.5).toString(16), (1234567.8916).toLocaleString()); // expect: -ff.8 1,234,567.892
print(Math.round(0.49999999999999994), 1 / Math.round(-0.5), Math.cbrt(27)); // expect: 0 -Infinity 3
print(Math.sumPrecise([1e308, 1e308, 0.1, -1e308, -1e308]), Math.sumPrecise([-(2 ** 53), -1, -5e-324])); // expect: 0.1 -9007199254740994
