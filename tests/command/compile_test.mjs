// The options of `glowplug compile`, and what it leaves on disk.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import {
  command,
  compile,
  execute,
  executeWithStats,
  glowplug,
  interrupt,
  outputOf,
  read,
  readBytes,
  scratch,
  write,
} from "./helpers.mjs";

const source = `function square(n) { return n * n; }
function shout(text) { return text + "!"; }
let result;
for (let round = 0; round < 100; round++) result = process.argv[2] === "text" ? shout("a") : square(round);
print(result);
`;
const file = write("app.js", source);

/**
 * Runs `action` with an old output in a folder of its own, which must be as it was afterwards.
 * @param {(output: string) => unknown} action
 */
async function expectNothingWritten(action) {
  const folder = fs.mkdtempSync(`${scratch}/output`);
  fs.writeFileSync(`${folder}/app`, "old");
  await action(`${folder}/app`);
  assert.deepEqual(fs.readdirSync(folder), ["app"]);
  assert.equal(fs.readFileSync(`${folder}/app`, "utf8"), "old");
}

test("every training run counts, and training again gives the same bytes", () => {
  const build = () => compile("app", "--no-cache", "--train", "text", "--train", "numbers", file);
  assert.match(
    build(),
    /^app: \d+ functions compiled, 100\.0% of the profile matched, [\d.]+ MB, [\d.]+ s$/m,
  );
  for (const word of ["text", "numbers"])
    assert.match(executeWithStats("./app", word).stderr, /units used: [1-9].*\ndeoptimizations: 0;/);
  const first = readBytes("app");
  build();
  assert.ok(first.equals(readBytes("app")));
});

test("with no profile the code is generic, and the summary says how to do better", () => {
  assert.match(compile("app", file), /no profile, so the code is generic.*--train/);
  const { stdout, stderr } = executeWithStats("./app");
  assert.equal(stdout, "9801\n");
  assert.match(stderr, /0 speculative, 0 loop, [1-9] generic/);
  assert.match(glowplug("compile", "--strict-profile", file).stderr, /there is no profile/);
});

test("after an edit the summary names what went stale, which --strict-profile refuses", async () => {
  outputOf(glowplug("record", write("edited.js", source)));
  compile("app", "--strict-profile", "edited.js");
  write("edited.js", source.replace("n * n", "n ** 2 + 1"));
  assert.match(compile("app", "edited.js"), /1 function changed .*: square \(edited\.js\)/);
  const { stdout, stderr } = executeWithStats("./app");
  assert.equal(stdout, "9802\n");
  assert.match(stderr, /units used: [1-9]/);
  await expectNothingWritten((output) => {
    const refusal = glowplug("compile", "--strict-profile", "-o", output, "edited.js");
    assert.equal(refusal.status, 1);
    assert.match(refusal.stderr, /square \(edited\.js\)/);
  });
});

test("--cpu takes native, and refuses an unknown name", async () => {
  compile("app", "--cpu", "native", "--train", "", file);
  assert.equal(outputOf(execute("./app")), "9801\n");
  await expectNothingWritten((output) => {
    const { status, stderr } = glowplug("compile", "--cpu", "z80", "--train", "", "-o", output, file);
    assert.equal(status, 1);
    assert.match(stderr, /unknown CPU 'z80'; try x86-64-v2/);
  });
});

// An object is linked by CC in every build; an executable with sanitizers is not.
/** @type {(linker: string, output: string) => string[]} */
const withLinker = (linker, output) => [
  `CC=${linker}`,
  command,
  "compile",
  "--emit",
  "object",
  "-o",
  output,
  file,
];

test("a linker that is missing or fails is named, and the old output stays", async () => {
  for (const [linker, message] of Object.entries({
    "./absent": /cannot run the linker '.\/absent'.*apt install gcc/,
    false: /the linker 'false' failed/,
  })) {
    await expectNothingWritten((output) => {
      const { status, stderr } = execute("env", ...withLinker(linker, output));
      assert.equal(status, 1);
      assert.match(stderr, message);
    });
  }
});

for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM"])) {
  test(`${signal} during training leaves nothing behind`, () =>
    expectNothingWritten(async (output) => {
      const endless = write("endless.js", "console.error('ready'); for (;;);");
      assert.equal(await interrupt(signal, command, "compile", "--train", "", "-o", output, endless), signal);
    }));

  test(`${signal} during linking leaves nothing behind`, () =>
    expectNothingWritten(async (output) => {
      fs.writeFileSync(`${scratch}/slow-linker`, "#!/bin/sh\necho ready\nexec sleep 100\n", { mode: 0o755 });
      assert.equal(await interrupt(signal, "env", ...withLinker("./slow-linker", output)), signal);
    }));
}

test("an input, or what is not a file, is not replaced by the output", () => {
  outputOf(glowplug("record", "-o", "kept.yaml", file));
  const profile = read("kept.yaml");
  outputOf(execute("mkfifo", "pipe"));
  for (const [line, message] of Object.entries({
    "-o app.js": /is one of the inputs/,
    "-o kept.yaml --profile kept.yaml": /is one of the inputs/,
    "-o kept.yaml --profile kept.yaml --train text": /is one of the inputs/,
    "-o pipe": /not a regular file/,
  }))
    assert.match(glowplug("compile", ...line.split(" "), file).stderr, message, line);
  assert.deepEqual([read(file), read("kept.yaml")], [source, profile]);
});

test("paths may have spaces and accents", () => {
  fs.mkdirSync(`${scratch}/mes données`);
  write("mes données/carré é.js", "module.exports = (n) => n * n;");
  const main = write("mes données/à faire.js", "print(require('./carré é.js')(process.argv[2].length));");
  outputOf(glowplug("record", main, "x"));
  const profile = "mes données/à faire.profile.yaml";
  compile("mes données/l'été", "--strict-profile", "--profile", profile, "--train", "'é è'", main);
  fs.renameSync(`${scratch}/mes données`, `${scratch}/déjà vu`);
  assert.equal(outputOf(execute("./déjà vu/l'été", "a b")), "9\n");
});
