const sorted = (words, options) => words.sort((left, right) => left.localeCompare(right, 'en', options)).join(' ');
print(sorted(['Zoo', 'résumé', 'Resume', 'resume', 'rest', '_a', '1', 'apple'])); // expect: _a 1 apple rest resume Resume résumé Zoo
print(sorted(['a10', 'a9', 'a01'], { numeric: true })); // expect: a01 a9 a10
print('É'.localeCompare('e', 'en', { sensitivity: 'base' }), '\u00e9'.localeCompare('e\u0301')); // expect: 0 0
