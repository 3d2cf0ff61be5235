const date = /(?<year>\d{4})-\d\d|\d\d\/(?<year>\d{4})/d;
print(date.exec('2020-01').groups.year, date.exec('01/2021').indices.groups.year); // expect: 2020 3,7
print('01/2021'.replace(date, '$<year>')); // expect: 2021
print(/^(?:(?<x>a)|(?<x>b))\k<x>$/.test('bb'), /(?i:a)b/.test('AB')); // expect: true false
new RegExp('(?<x>a)(?<x>b)');
// expect error: Invalid regular expression: /(?<x>a)(?<x>b)/: Duplicate capture group name
