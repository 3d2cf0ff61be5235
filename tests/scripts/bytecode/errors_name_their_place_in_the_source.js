function report(action) {
  try { action(); } catch (error) { print(error.message, error.stack.match(/\.js:(\d+:\d+)/)[1]); }
}
const box = { make() {} };
report(() => box.missing.name); // expect: Cannot read properties of undefined (reading 'name') 5:26
report(() => { for (const item of box) ; }); // expect: box is not iterable 6:35
report(() => { for (const item of box.items) ; }); // expect: box.items is not iterable 7:39
report(() => [...box.make()]); // expect: box.make is not a function or its return value is not iterable 8:22
report(() => { const { a } = box.b; }); // expect: Cannot destructure property 'a' of 'box.b' as it is undefined. 9:24
