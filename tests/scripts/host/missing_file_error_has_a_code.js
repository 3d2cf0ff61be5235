try {
  require("node:fs").readFileSync("no-such-file", "utf8");
} catch (error) {
  print(error.code, error.message); // expect: ENOENT ENOENT: no such file or directory, open 'no-such-file'
}
