async function* numbers() {
  try {
    yield 1;
    yield* [Promise.resolve(2), 3];
  } finally {
    await null;
    print("closed");
  }
}
const generator = numbers();
Promise.all([generator.next(), generator.next(), generator.return(9), generator.next()]).then((results) =>
  print(results.map(({ value, done }) => `${value}:${done}`)));
// expect: closed
// expect: 1:false,2:false,9:true,undefined:true
