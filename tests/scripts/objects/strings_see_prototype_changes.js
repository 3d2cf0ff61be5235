const read = (string) => `${string.extra} ${string[5]}`;
print(read("a"), read("a")); // expect: undefined undefined undefined undefined
Object.setPrototypeOf(String.prototype, { extra: "named", 5: "indexed" });
print(read("a")); // expect: named indexed
