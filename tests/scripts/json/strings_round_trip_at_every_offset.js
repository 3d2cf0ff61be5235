let failures = 0;
for (const filler of ["a", "\xe9", "\u0122", "\u8a9e"])
  for (const special of ['"', "\\", "\n", "\0", "\ud800", "\udc00", "\ud83d\ude00"])
    for (let before = 0; before < 36; before++) {
      const string = filler.repeat(before) + special + filler.repeat(20), text = JSON.stringify(string);
      if (JSON.parse(text) !== string || !text.isWellFormed()) failures++;
    }
print(failures); // expect: 0
