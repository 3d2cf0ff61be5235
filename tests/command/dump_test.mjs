import assert from "node:assert/strict";
import { test } from "node:test";
import { execute, glowplug, outputOf, read, write } from "./helpers.mjs";

// Each callee is too large to be inlined for its size alone.
const work = "(x * 3 + 1) % 7 + (x * 5 + 2) % 11 + (x * 7 + 3) % 13 + (x * 9 + 4) % 17 + (x * 11 + 5) % 19";
const file = write(
  "calls.js",
  `function leaf(x) { return ${work}; }
function inner(x) { let sum = 0; for (let i = 0; i < 5; i++) sum += leaf(x + i); return sum; }
function rare(x) { return ${work}; }
function Point(x) { this.x = x; }
function outer(round) {
  let sum = 0;
  for (let i = 0; i < 100; i++) sum += inner(i);
  if (round === 7) sum += rare(round);
  if (round < 0) sum += leaf(round);
  return new Point(sum);
}
function unused() { return leaf(1); }
function seldom(x) { return ${work}; }
function often(x) { return ${work}; }
function choose(x) { let sum = seldom(x); for (let i = 0; i < 3; i++) sum += often(i); return sum; }
function pick(x) { if (x % 10 < 3) return often(x); return x; }
function drain(box) { do leaf(1); while (--box.left); }
function dynamic(code) { return eval(code); }
function* pair() { yield leaf(1); yield 2; }
for (let round = 0; round < 50; round++) outer(round), choose(round), drain({ left: 4 }), [...pair()];
for (let round = 0; round < 1000; round++) pick(round);
dynamic("1");
`,
);
outputOf(glowplug("record", file));

/** @param {string[]} words */
const dump = (...words) => outputOf(glowplug("dump", ...words, file));

/**
 * @param {string} stage
 * @param {string} name
 * @param {string[]} words
 */
function json(stage, name, ...words) {
  const { version, functions } = JSON.parse(dump(stage, "--format", "json", "--function", name, ...words));
  assert.deepEqual([version, functions.length], [1, 1]);
  return functions[0];
}

/**
 * @param {Record<string, unknown>[]} items
 * @param {string[]} keys
 */
const columns = (items, ...keys) => items.map((item) => keys.map((key) => item[key]));

/** @param {{nodes: Record<string, unknown>[]}} graph */
const callsOf = ({ nodes }) => nodes.filter(({ op }) => op === "Call" || op === "Construct");

test("a call's frequency is its count over the invocation count", () => {
  const outer = json("graph", "outer");
  assert.equal(outer.invocation_count, 50);
  assert.deepEqual(columns(callsOf(outer), "op", "line", "target", "count", "frequency"), [
    ["Call", 7, "inner", 5000, 100],
    ["Call", 8, "rare", 1, 0.02],
    ["Call", 9, null, 0, 0],
    ["Construct", 10, "Point", 50, 1],
  ]);
});

test("a function never invoked is listed, and its calls have frequency 0", () => {
  const { functions } = JSON.parse(dump("graph", "--format", "json"));
  const unused = functions.find((/** @type {{name: string}} */ { name }) => name === "unused");
  assert.equal(unused.invocation_count, 0);
  assert.deepEqual(columns(callsOf(unused), "count", "frequency"), [[0, 0]]);
});

test("neither a loop at the very start nor a resumption counts as an invocation", () => {
  assert.deepEqual(columns(callsOf(json("graph", "drain")), "frequency"), [[4]]);
  assert.equal(json("feedback", "pair").invocation_count, 50);
});

test("frequencies multiply through inlining", () => {
  assert.deepEqual(
    columns(json("inlining", "outer").calls, "target", "via", "frequency", "inlined", "reason"),
    [
      ["inner", [], 100, true, "hot"],
      ["leaf", ["inner"], 500, true, "hot"],
      ["rare", [], 0.02, false, "rare"],
      ["Point", [], 1, true, "tiny"],
    ],
  );
  const left = callsOf(json("graph", "outer", "--after", "cleanup", "--inline-max-depth", "1"));
  assert.deepEqual(columns(left, "target", "inlined_from", "frequency")[0], ["leaf", "inner", 500]);
});

test("frequencies multiply through two levels of inlining", () => {
  const { calls } = json("inlining", "<top level>", "--inline-budget", "5000");
  const deepest = calls.filter((/** @type {{via: string[]}} */ { via }) => via.length === 2);
  assert.deepEqual(columns(deepest, "target", "via", "frequency"), [["leaf", ["outer", "inner"], 25000]]);
});

test("frequency decides when the budget is short", () => {
  const { calls } = json("inlining", "choose");
  assert.deepEqual(columns(calls, "inlined"), [[true], [true]]);
  const short = json("inlining", "choose", "--inline-budget", `${calls[0].size + 10}`);
  assert.deepEqual(columns(short.calls, "target", "frequency", "reason"), [
    ["seldom", 1, "over budget"],
    ["often", 3, "hot"],
  ]);
});

test("the IR's weights follow the recorded counts", () => {
  const ir = dump("llvm", "--function", "pick");
  assert.match(ir, /"function_entry_count", i64 1000\b/);
  const weights = [...ir.matchAll(/"branch_weights", i32 (\d+), i32 (\d+)\}/g)];
  const shares = weights.map(([, first, second]) => Math.min(+first, +second) / (+first + +second));
  assert.equal(shares.filter((share) => Math.abs(share - 0.3) < 0.001).length, 1, `${shares}`);
});

test("LLVM's own tools accept the IR", (context) => {
  if (execute("llvm-as-19", "--version").status !== 0) return context.skip("no llvm-as-19");
  for (const words of [["llvm"], ["llvm-opt"], ["llvm", "--generic"], ["llvm-opt", "--no-profile"]]) {
    const assembled = execute("llvm-as-19", write("module.ll", dump(...words)), "-o", "module.bc");
    assert.deepEqual([assembled.status, assembled.stderr], [0, ""]);
    outputOf(execute("opt-19", "-passes=verify", "-disable-output", "module.bc"));
  }
});

test("every input of a node is listed, after every pass", () => {
  for (const words of [[], ["--after", "inlining"], ["--after", "hoist"], ["--after", "cleanup"]]) {
    const { nodes } = json("graph", "outer", ...words);
    const ids = new Set(columns(nodes, "id").flat());
    assert.equal(ids.size, nodes.length);
    for (const { inputs } of nodes) for (const input of inputs) assert.ok(ids.has(input));
  }
});

test("text stands under its source line", () => {
  for (const stage of ["bytecode", "feedback", "graph", "llvm", "llvm-opt", "asm"])
    assert.match(
      dump(stage, "--function", "outer"),
      /^[;#] 8: if \(round === 7\) sum \+= rare\(round\);\n +\S/m,
      stage,
    );
  assert.match(dump("feedback", "--function", "outer"), /count 50, taken 49 \(98%\)/);
  assert.match(dump("asm", "--function", "outer"), /^# 1: function leaf.*\(inlined from leaf\)$/m);
});

test("a dump says why a function stays in the interpreter", () => {
  for (const stage of ["graph", "inlining", "llvm"])
    assert.match(
      dump(stage, "--function", "dynamic"),
      /stays in the interpreter because it uses direct eval/,
    );
});

test("without a profile a dump says how to get one", () => {
  const { status, stderr } = glowplug("dump", "feedback", write("fresh.js", "1"));
  assert.equal(status, 0);
  assert.match(stderr, /no feedback; get one with 'glowplug record fresh\.js/);
});

test("mistakes get suggestions", () => {
  assert.match(glowplug("dump", "grpah", file).stderr, /did you mean 'graph'/);
  assert.match(glowplug("dump", "graph", "--after", "escpe", file).stderr, /did you mean 'escape'/);
  assert.match(glowplug("dump", "graph", "--function", "otuer", file).stderr, /did you mean 'outer'/);
});

const awkward = '</script><!--"\\\n\u2028\ud800&amp;';
const awkwardFile = write(
  "awkward name é.js",
  `const o = { ${JSON.stringify(awkward)}(x) { return x["</script><b>"]; } };
   for (let i = 0; i < 99; i++) Object.values(o)[0](o);`,
);

test("names stay text in every format", (context) => {
  outputOf(glowplug("record", awkwardFile));
  for (const stage of ["bytecode", "feedback", "graph", "inlining"]) {
    const { functions } = JSON.parse(outputOf(glowplug("dump", stage, "--format", "json", awkwardFile)));
    assert.ok(functions[1].name.includes('</script><!--"\\'));
  }
  outputOf(glowplug("report", "-o", "page.html", awkwardFile));
  const page = read("page.html");
  assert.equal(page.split("</script").length, page.split("<script").length);
  assert.doesNotMatch(page, /<!--|<b>/);
  if (execute("dot", "-V").status !== 0) return context.skip("no Graphviz");
  for (const stage of ["graph", "inlining"]) {
    const drawing = write("graph.dot", outputOf(glowplug("dump", stage, "--format", "dot", awkwardFile)));
    assert.match(outputOf(execute("dot", "-Tsvg", drawing)), /&lt;\/script&gt;.*&amp;amp;/s);
  }
});

test("a report does not overwrite its inputs", () => {
  for (const input of [file, "calls.profile.yaml"]) {
    const before = read(input);
    assert.match(glowplug("report", "-o", input, file).stderr, /would overwrite/);
    assert.equal(read(input), before);
  }
});

test("a browser shows the report, and lights up a line in every stage", (context) => {
  if (execute("chromium", "--version").status !== 0) return context.skip("no Chromium");
  outputOf(glowplug("report", "--function", "outer", "-o", "page.html", file));
  const address = `file://${outputOf(execute("pwd")).trim()}/page.html#0@${read(file).indexOf("rare(round)")}`;
  const flags = [
    "--headless",
    "--no-sandbox",
    "--user-data-dir=browser",
    "--disable-background-networking",
    "--dump-dom",
  ];
  const panels = outputOf(execute("chromium", ...flags, address)).split("<script")[0];
  const lit = panels.split('<section class="').filter((panel) => /class="[^"]*\bpicked/.test(panel));
  assert.deepEqual(
    lit.map((panel) => panel.split('"')[0]),
    ["source", "inlining", "flow", "bytecode", "graph", "llvm", "asm"],
  );
  assert.match(lit[0], />rare ×0\.02</);
  assert.match(lit[0], />2% : 98%</);
});

test("with -g an executable has files and lines, also for inlined calls", (context) => {
  if (execute("llvm-dwarfdump-19", "--version").status !== 0) return context.skip("no llvm-dwarfdump-19");
  outputOf(glowplug("compile", "-g", "-o", "calls", file));
  const entries = outputOf(execute("llvm-dwarfdump-19", "--name=inner", "calls"));
  assert.match(entries, /DW_AT_call_file\s+\(".*calls\.js"\)\s+DW_AT_call_line\s+\(7\)/);
});
