const padding = "-".repeat(40);
for (const prefix of [padding, `ā${padding}`]) {
  const find = (pattern, text) => (prefix + text + padding).search(pattern) - prefix.length;
  print(
    find(/(^|[^\\])"x/, '\\"x a"x'),
    find(/\w+@host/, "a@hose bc@host"),
    find(/terse|source/i, "te sOURCE"),
    find(/a?b{1,2}c|d/, "ab bc"),
    find(/^#/m, " #\n#"),
    find(/.\u{1f600}/u, "😁😀"),
  );
}
// expect: 4 7 3 3 3 0
// expect: 4 7 3 3 3 0
