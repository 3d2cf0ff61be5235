print(/^.$/u.test('😀'), /^.$/.test('😀')); // expect: true false
print(/\ude00/u.test('😀'), /^.*\ude00/u.test('😀'), /(?<=\ud83d)/u.test('😀')); // expect: false false false
print('😀😀'.replace(/(?:)/gu, '-')); // expect: -😀-😀-
print(/\u212a/iu.test('k'), /\u212a/i.test('k'), /\W/iu.test('S')); // expect: true false false
print(/^[\p{Script=Greek}--[α-γ]]+$/v.test('δω'), /[\p{L}&&\p{ASCII}]/v.test('é')); // expect: true false
print(/^\p{RGI_Emoji}$/v.test('🇳🇴'), /[\q{ab|abc}]/v.exec('abc')[0]); // expect: true abc
