print('Straße ÿ'.toUpperCase(), 'ΟΔΟΣ Σ'.toLowerCase()); // expect: STRASSE Ÿ οδος σ
print(escape('s\u0307\u0323\ud800'.normalize()), escape('\ufb01\u00e9'.normalize('NFKD'))); // expect: %u1E69%uD800 fie%u0301
print(escape('\uac00\u11a7'.normalize())); // expect: %uAC00%u11A7
print(encodeURIComponent('a/é😀'), decodeURI('%2F%C3%A9')); // expect: a%2F%C3%A9%F0%9F%98%80 %2Fé
