const handledLater = Array.from({ length: 100 }, (_, index) => Promise.reject(index));
Promise.reject(new RangeError("left alone"));
Promise.resolve().then(() => Promise.allSettled(handledLater)).then((all) => print(all.length));
// expect: 100
// expect error: RangeError: left alone
