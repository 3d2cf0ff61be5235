const order = [];
const log = (text) => () => order.push(text);
const settled = Promise.resolve();
(async () => { await 0; order.push("value"); })();
(async () => { await settled; order.push("promise"); })();
(async () => settled)().then(log("returned"));
(async () => { await { then: (resolve) => resolve() }; order.push("thenable"); })();
Promise.all([1, settled]).then(log("all"));
Promise.reject().finally(log("finally")).catch(log("caught"));
settled.then(log(1)).then(log(2)).then(log(3)).then(log(4)).then(() => print(order.join(" ")));
// expect: value promise finally 1 thenable all 2 returned 3 caught 4
