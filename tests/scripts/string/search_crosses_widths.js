const narrow = 'ab'.repeat(40) + 'abc';
const wide = 'ā' + narrow;
print(narrow.indexOf('abc'), wide.indexOf('abc'), narrow.indexOf('\u0161'), narrow.lastIndexOf('\u0161')); // expect: 80 81 -1 -1
const half = 'a'.repeat(50000);
print((half + half + half + 'b' + half).indexOf(half + 'b' + half)); // expect: 100000
print(('ā' + half + half + 'b' + half).indexOf(half + 'b' + half)); // expect: 50001
print('a,b,,c'.split(',', 3).join('|'), 'aaa'.replaceAll('aa', '$`b'), 'ab'.replaceAll('', '-')); // expect: a|b| ba -a-b-
print(('x' + half + 'b' + half + half).lastIndexOf(half + 'b')); // expect: 1
