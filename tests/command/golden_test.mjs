import assert from "node:assert/strict";
import { test } from "node:test";
import { glowplug, outputOf, read, write } from "./helpers.mjs";

const blank = `---
wrap: yes

---
snippet: "
  return \\"hot\\";
"
`;
const complete = `${blank}frame size: 0
parameter count: 1
bytecode array length: 4
bytecodes: [
  /*   30 E> */ B(StackCheck),
  /*   34 S> */ B(LdaConstant), U8(0),
  /*   48 S> */ B(Return),
]
constant pool: [
  ONE_BYTE_INTERNALIZED_STRING_TYPE ["hot"],
]
handlers: [
]

`;

test("a listing is made from the snippet alone", () => {
  assert.equal(outputOf(glowplug("golden", write("a.golden", blank))), complete);
});

test("CRLF, a byte order mark and a missing last newline read the same", () => {
  const saved = write("a.golden", `\ufeff${complete.trimEnd().replaceAll("\n", "\r\n")}`);
  assert.equal(outputOf(glowplug("golden", saved)), complete);
  assert.equal(outputOf(glowplug("golden", "--check", saved)), "");
});

test("--check shows a diff, and --rebaseline mends it", () => {
  const stale = write("a.golden", complete.replace("U8(0)", "U8(9)"));
  const { status, stdout } = glowplug("golden", "--check", stale);
  assert.equal(status, 1);
  assert.match(stdout, /^@@ -10,7 \+10,7 @@\n(.*\n){3}-.*U8\(9\),\n\+.*U8\(0\),\n/m);
  outputOf(glowplug("golden", "--rebaseline", stale));
  assert.equal(read(stale), complete);
});

test("a malformed file is reported with its line, and left alone", () => {
  for (const [from, to, message] of [
    ["wrap: yes", "wrap: perhaps", ":2: wrap must be one of"],
    ["wrap: yes", "warp: yes", ":2: a header key must be"],
    ["wrap: yes", "wrap: yes: no", ":2: mapping values are not allowed"],
    ["wrap: yes", "wrap: no\ntest function name: f", ":7: SyntaxError"],
    ["snippet", "snipet", ":5: expected 'snippet"],
    [';\n"\n', ";\n", ":5: the snippet has no closing quote"],
    ["  return", "return", ":6: expected a line indented"],
    ["return", "return )", ":6: SyntaxError"],
  ]) {
    const text = blank.replace(from, to);
    const { status, stderr } = glowplug("golden", "--rebaseline", write("a.golden", text));
    assert.equal(status, 1);
    assert.ok(stderr.includes(`a.golden${message}`), stderr);
    assert.equal(read("a.golden"), text);
  }
});
