function* count() {
  try {
    for (let i = 0; ; i++) yield i;
  } finally {
    print("closed");
  }
}
print(count().drop(1).filter((n) => n % 2).flatMap((n) => [n, -n]).take(3).toArray());
// expect: closed
// expect: 1,-1,3
print([...Iterator.zip([count(), ["a", "b"]])].join(" "));
// expect: closed
// expect: 0,a 1,b
print([...Iterator.concat([1, 2], [3]).windows(2)].join(" "), [...[1, 2, 3].values().chunks(2)].join(" "));
// expect: 1,2 2,3 1,2 3
