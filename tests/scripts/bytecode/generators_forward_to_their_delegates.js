function* inner() {
  try { print(yield 1); yield 2; } catch (error) { yield "caught " + error; } finally { print("closed"); }
}
function* outer() { yield* inner(); }
const generator = outer();
print(generator.next().value);
print(generator.next("sent").value);
print(generator.throw("this").value);
print(JSON.stringify(generator.return(5)));
async function* numbers() { try { yield 1; yield* [Promise.resolve(2), 3]; } finally { print("finished"); } }
(async () => { for await (const number of numbers()) { print(number); if (number === 2) break; } })();
// expect: 1
// expect: sent
// expect: 2
// expect: caught this
// expect: closed
// expect: {"value":5,"done":true}
// expect: 1
// expect: 2
// expect: finished
