print(/^(a|ab)*c/.exec('ab'.repeat(100000) + 'c')[1]); // expect: ab
print(/\s+$/.test(' '.repeat(1000000) + 'x')); // expect: false
for (const source of ['('.repeat(100000), '['.repeat(100000), '\\p{RGI_Emoji}'.repeat(10000)]) {
  try {
    new RegExp(source, 'v').test('');
  } catch (error) {
    print(error.message.split(': ').at(-1));
  }
}
// expect: Regular expression too large
// expect: Regular expression too large
// expect: Regular expression too large
