const path = require("path");
for (const each of [
  "",
  ".",
  "..",
  "/",
  "//",
  "a",
  "/a",
  "a/",
  "/a/b/",
  "a//b",
  "//a",
  "./",
  "../../a",
  "/../a",
  "a/..",
  "a/../..",
  ".rc",
  "a.b.c",
  "a.",
  "/x/.y.z",
  "a/b/../../../c/",
])
  console.log(
    JSON.stringify([
      path.normalize(each),
      path.dirname(each),
      path.basename(each),
      path.extname(each),
      Object.values(path.parse(each)),
      path.resolve("/r", each),
      path.relative("/r/a", `/r/${each}`),
    ]),
  );
console.log(
  path.join(),
  path.join("", "a", "", "../b/"),
  path.join("/", "/a"),
  path.basename("a.js", ".js"),
  path.basename("d/.js", ".js"),
  path.resolve() === process.cwd(),
);
console.log(
  path.format({ dir: "d", name: "n", ext: "e" }),
  path.format({ root: "/", base: "b" }),
  path.isAbsolute("a"),
  path.posix === path,
  require("path/posix") === path,
);
try {
  path.join("a", 1);
} catch (error) {
  console.log(error.code, error.message);
}

// expect: [".",".","","",["","","","",""],"/r",".."]
// expect: [".",".",".","",["","",".","","."],"/r",".."]
// expect: ["..",".","..","",["","","..","",".."],"/","../.."]
// expect: ["/","/","","",["/","/","","",""],"/",".."]
// expect: ["/","/","","",["/","/","","",""],"/",".."]
// expect: ["a",".","a","",["","","a","","a"],"/r/a",""]
// expect: ["/a","/","a","",["/","/","a","","a"],"/a",""]
// expect: ["a/",".","a","",["","","a","","a"],"/r/a",""]
// expect: ["/a/b/","/a","b","",["/","/a","b","","b"],"/a/b","b"]
// expect: ["a/b","a/","b","",["","a/","b","","b"],"/r/a/b","b"]
// expect: ["/a","//","a","",["/","/","a","","a"],"/a",""]
// expect: ["./",".",".","",["","",".","","."],"/r",".."]
// expect: ["../../a","../..","a","",["","../..","a","","a"],"/a","../../a"]
// expect: ["/a","/..","a","",["/","/..","a","","a"],"/a","../../a"]
// expect: [".","a","..","",["","a","..","",".."],"/r",".."]
// expect: ["..","a/..","..","",["","a/..","..","",".."],"/","../.."]
// expect: [".rc",".",".rc","",["","",".rc","",".rc"],"/r/.rc","../.rc"]
// expect: ["a.b.c",".","a.b.c",".c",["","","a.b.c",".c","a.b"],"/r/a.b.c","../a.b.c"]
// expect: ["a.",".","a.",".",["","","a.",".","a"],"/r/a.","../a."]
// expect: ["/x/.y.z","/x",".y.z",".z",["/","/x",".y.z",".z",".y"],"/x/.y.z","../x/.y.z"]
// expect: ["../c/","a/b/../../..","c","",["","a/b/../../..","c","","c"],"/c","../../c"]
// expect: . b/ /a a .js true
// expect: d/n.e /b false true true
// expect: ERR_INVALID_ARG_TYPE The "path" argument must be of type string. Received type number (1)
