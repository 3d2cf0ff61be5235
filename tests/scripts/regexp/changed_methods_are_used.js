print('a-b'.replace(/(\w)-(\w)/, '$2$1$3$$'), RegExp.$1, RegExp.lastParen); // expect: ba$3$ a b
const own = /a/;
own.exec = () => Object.assign(['bc'], { index: 1 });
print('abcd'.replace(own, '[$&]')); // expect: a[bc]d
RegExp.prototype.exec = () => null;
print(/a/.test('a'), 'a'.search(/a/), 'bab'.split(/a/).length); // expect: false -1 1
