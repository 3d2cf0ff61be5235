const fs = require("fs");
const start = process.cwd();
const folder = fs.mkdtempSync(`${require("os").tmpdir()}/glowplug-`);
process.chdir(folder);
const failure = (action) => {
  try {
    action();
  } catch (error) {
    console.log(error.code, error.message, error.path);
  }
};
console.log(fs.mkdirSync("a b/é/c", { recursive: true }), fs.mkdirSync("a b", { recursive: true }));
fs.writeFileSync("a b/f", "héllo");
fs.appendFileSync("a b/f", Uint8Array.of(33));
fs.symlinkSync("f", "a b/link");
fs.copyFileSync("a b/f", "a b/f");
fs.cpSync("a b", "copy", { recursive: true });
console.log(fs.readFileSync("copy/f", "utf8"), fs.readFileSync("copy/f"), fs.readFileSync("a b/link", "hex"));
console.log(fs.readdirSync("copy", { recursive: true }).sort().join());
console.log(fs.readdirSync("a b", { withFileTypes: true }).map((entry) => [entry.isFile(), entry.isSymbolicLink()]).join(" "));
fs.utimesSync("copy/f", 1, new Date(2500));
console.log(fs.statSync("copy/f").mtime, fs.statSync("copy/f", { bigint: true }).size, fs.statSync("x", { throwIfNoEntry: false }));
const fd = fs.openSync("copy/f", "r+");
const room = Buffer.alloc(4);
console.log(fs.writeSync(fd, "J", 0), fs.readSync(fd, room, 1, 3, 0), room);
fs.closeSync(fd);
failure(() => fs.readFileSync("none"));
failure(() => fs.readFileSync("copy"));
failure(() => fs.mkdirSync("copy"));
failure(() => fs.mkdirSync("copy/f", { recursive: true }));
failure(() => fs.renameSync("none", "other"));
failure(() => fs.copyFileSync("none", "other"));
failure(() => fs.writeFileSync("copy/f", "", { flag: "wx" }));
failure(() => fs.rmdirSync("copy"));
failure(() => fs.rmSync("copy"));
failure(() => fs.closeSync(fd));
failure(() => fs.readFileSync({}));
failure(() => fs.writeFileSync("n", 5));
fs.readFile("none", async (error) => {
  console.log(error.code, error.syscall, error.errno);
  const handle = await fs.promises.open("new", "w+");
  await handle.writeFile("one\r\ntwo\nthree");
  console.log((await handle.stat()).size, (await handle.read(room, 0, 3, 0)).bytesRead);
  await handle.close();
  await require("stream/promises").pipeline(fs.createReadStream("new", { highWaterMark: 2 }), fs.createWriteStream("piped"));
  for await (const line of require("readline").createInterface({ input: fs.createReadStream("piped") })) console.log(line);
  await fs.promises.access("none").catch((error) => console.log(error.message));
  process.chdir(start);
  await fs.promises.rm(folder, { recursive: true });
  console.log(fs.existsSync(folder));
});
// expect: a b undefined
// expect: héllo! <Buffer 68 c3 a9 6c 6c 6f 21> 68c3a96c6c6f21
// expect: f,link,é,é/c
// expect: true,false false,true false,false
// expect: 1970-01-01T00:00:02.500Z 7n undefined
// expect: 1 3 <Buffer 00 4a c3 a9>
// expect: ENOENT ENOENT: no such file or directory, open 'none' none
// expect: EISDIR EISDIR: illegal operation on a directory, read undefined
// expect: EEXIST EEXIST: file already exists, mkdir 'copy' copy
// expect: EEXIST EEXIST: file already exists, mkdir 'copy/f' copy/f
// expect: ENOENT ENOENT: no such file or directory, rename 'none' -> 'other' none
// expect: ENOENT ENOENT: no such file or directory, copyfile 'none' -> 'other' none
// expect: EEXIST EEXIST: file already exists, open 'copy/f' copy/f
// expect: ENOTEMPTY ENOTEMPTY: directory not empty, rmdir 'copy' copy
// expect: ERR_FS_EISDIR Path is a directory: rm returned EISDIR (is a directory) copy copy
// expect: EBADF EBADF: bad file descriptor, close undefined
// expect: ERR_INVALID_ARG_TYPE The "path" argument must be of type string or an instance of Buffer or URL. Received an instance of Object undefined
// expect: ERR_INVALID_ARG_TYPE The "data" argument must be of type string or an instance of Buffer, TypedArray, or DataView. Received type number (5) undefined
// expect: ENOENT open -2
// expect: 14 3
// expect: one
// expect: two
// expect: three
// expect: ENOENT: no such file or directory, access 'none'
// expect: false
