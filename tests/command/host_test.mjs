// Finding modules, and life as a process. Node itself says what is right.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { command, execute, glowplug, outputOf, scratch, write } from "./helpers.mjs";

/** @param {Record<string, string | object>} files */
function writeTree(files) {
  for (const [name, contents] of Object.entries(files)) {
    fs.mkdirSync(path.join(scratch, path.dirname(name)), { recursive: true });
    write(name, typeof contents === "string" ? contents : JSON.stringify(contents));
  }
}

/**
 * @param {string} line A shell line in which "$@" runs the file.
 * @param {string} file
 */
function agreesWithNode(line, file) {
  const [ours, theirs] = [[command, "run"], [process.execPath]].map((words) => {
    const { status, stdout } = execute("bash", "-c", line, "bash", ...words, file);
    return { status, stdout };
  });
  assert.deepEqual(ours, theirs);
}

const named = "module.exports = __filename;";
writeTree({
  "é p/package.json": {
    name: "own",
    exports: { "./self": "./a.js" },
    imports: { "#a": "./a.js", "#deep/*": "dual/sub/*" },
  },
  "é p/a.js": named,
  "é p/folder/index.js": named,
  "é p/data.json": '\ufeff{"a": 1}\r\n',
  "é p/bad.json": "{",
  "é p/marked.js": "\ufeffmodule.exports = `a\r\nb`;\r\n",
  "é p/syntax.js": "export default 1; export const two = 2;",
  "é p/waits.mjs": "await 0;",
  "é p/node_modules/dual/package.json": {
    exports: {
      ".": { browser: "./no.js", import: "./m.mjs", default: ["invalid", "./c.js"] },
      "./sub/*": "./lib/*.js",
      "./sub/secret/*": null,
      "./outside": "./../x.js",
      "./absent": "./absent.js",
    },
  },
  "é p/node_modules/dual/m.mjs": "export default import.meta.url;",
  "é p/node_modules/dual/c.js": named,
  "é p/node_modules/dual/lib/x.js": named,
  "é p/node_modules/dual/lib/secret/y.js": named,
  "é p/node_modules/@scope/old/package.json": { main: "lib" },
  "é p/node_modules/@scope/old/lib/index.js": named,
  "é p/node_modules/broken/package.json": "{",
  "store/linked/index.js": named,
  "é p/resolve.mjs": `import { createRequire } from "module";
    const require = createRequire(import.meta.url);
    const specifiers = \`./a ./a.js ./a.js?x ./a.js/ ./folder ./data.json ./marked.js ./syntax.js ./none own/self own #a #deep/x #none dual
      dual/sub/x dual/sub/secret/y dual/sub/../c dual/c.js dual/outside dual/absent @scope/old @scope/old/lib linked none node:none\`;
    for (const name of specifiers.split(/\\s+/))
      for (const load of [require, (name) => import(name).then((module) => module.default)])
        try { console.log(name, JSON.stringify(await load(name))); } catch (error) { console.log(name, error.name, error.code); }
    for (const name of ["./bad.json", "./waits.mjs", "", 5]) try { require(name); } catch (error) { console.log(error.name, error.code); }
    console.log(import.meta.url, import.meta.resolve("./none"), import.meta.resolve("dual"), import.meta.resolve("fs"));
    console.log(require.resolve("linked", { paths: ["/", import.meta.dirname] }), require.resolve.paths("x")[0]);`,
});
fs.symlinkSync("../../store/linked", path.join(scratch, "é p/node_modules/linked"));

// Debian 12's own Node is 18, which lacks some of `import.meta`.
const needsNode20 = { skip: !import.meta.dirname && "needs Node 20.11 or later to compare with" };

test("specifiers resolve as in Node", needsNode20, () => agreesWithNode('"$@"', "é p/resolve.mjs"));

test("CommonJS files export names, in their turn", () => {
  writeTree({
    "names/first.mjs": "globalThis.isSetUp = true;",
    "names/plain.js": `exports.a = globalThis.isSetUp; module.exports["b"] = 2; // exports.comment = 1
      Object.defineProperty(exports, "c", { value: 3 }); exports.unset === 1; const myexports = {}; myexports.d = 4;`,
    "names/literal.js": 'const e = 5; module.exports = { e, f: e, ...require("./plain") };',
    "names/passed.js": 'module.exports = require("./literal");',
    "names/main.mjs":
      'import "./first.mjs"; import * as all from "./passed.js"; console.log(Object.entries(all));',
  });
  agreesWithNode('"$@"', "names/main.mjs");
});

test("the steps of require can be replaced, and cycles see partial exports", () => {
  writeTree({
    "hooks/text.upper": "module.exports = 'word';",
    "hooks/cycle.js": "exports.seen = Object.keys(require('./main')); exports.parent = module.parent.id;",
    "hooks/main.js": `#!/usr/bin/env node
      const Module = require("module"), resolve = Module._resolveFilename, load = require.extensions[".js"];
      exports.early = require.main === module && module instanceof Module;
      Module._resolveFilename = (name, ...rest) => resolve(name === "alias" ? "./cycle" : name, ...rest);
      require.extensions[".upper"] = (module, file) => {
        module._compile = (text, file) => Module.prototype._compile.call(module, text.replace("word", "WORD"), file);
        load(module, file);
      };
      const first = require("alias");
      delete require.cache[require.resolve("./cycle")];
      console.log(exports, first, first === require("./cycle"), require("./text.upper"), Object.keys(module), process.argv[1]);`,
  });
  agreesWithNode('"$@"', "hooks/main");
});

for (const [behaviour, line, source] of [
  ["exitCode is the status", '"$@"', "process.exitCode = 3; process.on('exit', console.log)"],
  [
    "an exit listener may choose the status",
    '"$@"',
    "process.on('exit', () => { process.exitCode = 4; }); process.exit(2)",
  ],
  [
    "an uncaught error runs exit listeners",
    '"$@"',
    "process.exitCode = 5; process.on('exit', console.log); setTimeout(() => null.x)",
  ],
  ["a failing listener ends it", '"$@"', "process.on('uncaughtException', () => null.x); throw 1"],
  [
    "output and errors keep their order",
    '"$@" 2>&1',
    "for (let i = 0; i < 50; i++) console[i % 3 ? 'log' : 'error'](i)",
  ],
  [
    "output is complete at exit",
    '"$@" >out; wc <out',
    "process.stdout.write('x '.repeat(1e6)); process.exit()",
  ],
  ["input is piped", 'seq 200000 | "$@" | cksum', "process.stdin.pipe(process.stdout)"],
  [
    "input is iterated",
    'seq 200000 | "$@"',
    "(async () => { let n = 0; for await (const c of process.stdin) n += c.length; console.log(n); })()",
  ],
  [
    "input is read on demand",
    'seq 5 | "$@"',
    "process.stdin.on('readable', () => console.log(process.stdin.read())).on('end', console.log)",
  ],
  [
    "paused input lets it end",
    'mkfifo p; "$@" 0<>p; rm p',
    "process.stdin.on('data', console.log); setTimeout(() => process.stdin.pause(), 9)",
  ],
  [
    "output is not held while it waits",
    'mkfifo p; "$@" 0<>p | (head -2; echo go >p); rm p',
    "console.log(1); console.log(2); require('fs').readSync(0, Buffer.alloc(1))",
  ],
  [
    "a signal ends a wait",
    '"$@"; echo $?',
    "console.log(1); console.log(2); setTimeout(() => process.kill(process.pid), 5); setTimeout(() => {}, 1e5)",
  ],
])
  test(behaviour, () => agreesWithNode(line, write("life.js", source)));

test("a closed pipe ends the program quietly", () => {
  const { stdout, stderr } = execute("sh", "-c", '"$0" run -e "for (;;) console.log(1)" | head -1', command);
  assert.deepEqual([stdout, stderr], ["1\n", ""]);
});

test("an executable carries its modules, and finds other files where it was compiled from", () => {
  writeTree({
    "app/package.json": { imports: { "#data": "./data.json" } },
    "app/data.json": [1, 2],
    "app/note.txt": "from the disk",
    "app/node_modules/dep/package.json": { exports: "./dep.mjs" },
    "app/node_modules/dep/dep.mjs": "export const dep = 'dep';",
    "app/lib/trained.js": "module.exports = 'trained';",
    "app/lib/text.txt": "resolved",
    "app/lib/unused.js": "'only in a comment'",
    "app/bin/main.js": `const fs = require("fs"); // require("../lib/unused")
      console.log(/"/.test(\`\${require("#data")}\`), require("../lib/" + "TRAINED".toLowerCase()));
      console.log(fs.readFileSync(require.resolve("../lib/text.txt"), "utf8"), fs.existsSync(__dirname + "/../note.txt"));
      import("dep").then(({ dep }) => console.log(dep));`,
  });
  fs.mkdirSync(path.join(scratch, "built"));
  outputOf(glowplug("compile", "--train", "", "-o", "built/app", "app/bin/main.js"));
  const bytes = fs.readFileSync(path.join(scratch, "built/app"), "latin1");
  assert(!bytes.includes(scratch) && !bytes.includes("only in a comment"));
  assert.equal(outputOf(execute("built/app")), "false trained\nresolved true\ndep\n");
  fs.rmSync(path.join(scratch, "app"), { recursive: true });
  assert.equal(outputOf(execute("built/app")), "false trained\nresolved false\ndep\n");
});
