// Installs the build that the command belongs to, moves it, and uses it as an outside project would.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { command, execute, outputOf, read, scratch, write } from "./helpers.mjs";

const build = path.resolve(command, "../..");
const prefix = path.join(scratch, "moved prefix");
const installed = path.join(prefix, "bin/glowplug");
// A sanitized library needs its sanitizer's runtime in every program.
const skip = /GLOWPLUG_SANITIZE:STRING=./.test(fs.readFileSync(path.join(build, "CMakeCache.txt"), "utf8"));

/** @type {(program: string, ...words: string[]) => string} */
const succeed = (program, ...words) => outputOf(execute(program, ...words));
/** @param {string} source */
const expected = (source) =>
  [...read(`examples/${source}`).matchAll(/^\/\/ expect: (.*\n)/gm)].map((match) => match[1]).join("");

test("the examples build against an installed copy, and print what they say", { skip }, () => {
  succeed("cmake", "--install", build, "--prefix", path.join(scratch, "prefix"));
  fs.renameSync(path.join(scratch, "prefix"), prefix);
  fs.cpSync(
    fileURLToPath(new URL("../../examples/embedding", import.meta.url)),
    path.join(scratch, "examples"),
    { recursive: true },
  );
  succeed("cmake", "-G", "Ninja", "-S", "examples", "-B", "out", `-DCMAKE_PREFIX_PATH=${prefix}`);
  const { status, stdout } = execute("cmake", "--build", "out", "-j", "2");
  assert.equal(status, 0, stdout);
  const sources = fs.readdirSync(path.join(scratch, "examples")).filter((name) => /\.c(pp)?$/.test(name));
  assert.equal(sources.length, 8);
  for (const source of sources)
    assert.equal(succeed(`out/${path.parse(source).name}`), expected(source), source);
});

test("a change to an imported script rebuilds the program", { skip }, () => {
  const before = read("examples/rules/discounts.mjs");
  succeed("cmake", "--build", "out", "-j", "2");
  assert.match(read("out/compiled-pricing.o.d"), /rules\/discounts\.mjs/);
  write("examples/rules/discounts.mjs", before.replace("0.1", "0.5"));
  succeed("cmake", "--build", "out", "-j", "2");
  assert.match(succeed("out/compiled"), /"total":1500/);
  write("examples/rules/discounts.mjs", before);
});

test("pkg-config gives the flags for both libraries", { skip }, () => {
  fs.symlinkSync(prefix, path.join(scratch, "prefix"));
  for (const [source, name] of [
    ["hello.c", "glowplug"],
    ["frequencies.c", "glowplug-optimizer"],
  ]) {
    const flags = succeed("pkg-config", "--with-path=prefix/lib/pkgconfig", "--cflags", "--libs", name)
      .trim()
      .split(" ");
    succeed("cc", "-std=c11", `examples/${source}`, ...flags, `-Wl,-rpath,${prefix}/lib`);
    assert.equal(succeed("./a.out"), expected(source));
  }
});

test("the libraries define the headers' functions and nothing else", { skip }, () => {
  for (const [library, header] of [
    ["glowplug", "engine"],
    ["glowplug-optimizer", "optimizer"],
  ]) {
    const declared = [
      ...read(`moved prefix/include/glowplug/${header}.h`).matchAll(/^GP_API [^(]*\b(gp_\w+)\(/gm),
    ].map((match) => match[1]);
    if (header === "engine") declared.push("gp_internal_attach");
    for (const [extension, option] of [
      ["a", "-g"],
      ["so", "-D"],
    ]) {
      const defined = succeed(
        "nm",
        option,
        "--defined-only",
        `${prefix}/lib/lib${library}.${extension}`,
      ).match(/(?<= [A-Za-z] )\S+/g);
      assert.deepEqual(defined?.sort(), declared.sort());
    }
    assert.doesNotMatch(succeed("readelf", "-d", `${prefix}/lib/lib${library}.so`), /LLVM/);
  }
});

test("the installed command compiles an executable", { skip }, () => {
  succeed(
    installed,
    "compile",
    "--train",
    "",
    "-o",
    "answer",
    write("answer.js", "print([20, 22].reduce((a, b) => a + b))"),
  );
  assert.equal(succeed("./answer"), "42\n");
});

test("a shared program loads, and one from another version is refused", { skip }, () => {
  succeed(
    installed,
    "compile",
    "--emit",
    "shared",
    "--profile",
    "out/pricing.profile.yaml",
    "examples/rules/pricing.mjs",
  );
  assert.equal(succeed("out/compiled", "pricing.so"), expected("compiled.c"));

  const bytes = fs.readFileSync(path.join(scratch, "pricing.so"));
  const header = bytes.toString("latin1").search(/Glowplug\d/);
  bytes.write("0.0.9\0", header + 8);
  bytes[header + 32] ^= 1;
  fs.writeFileSync(path.join(scratch, "old.so"), bytes);
  assert.match(
    execute("out/compiled", "old.so").stderr,
    /compiled by Glowplug 0\.0\.9, and this engine is Glowplug [\d.]+; compile it again/,
  );
  assert.match(
    execute("out/compiled", `${prefix}/lib/libglowplug.so`).stderr,
    /was not made by 'glowplug compile --emit shared'/,
  );
});

test("one application links several programs, which reach no files of their own accord", { skip }, () => {
  write("secret.json", "1");
  write("data.json", '"carried"');
  write(
    "first.cjs",
    `exports.answer = [require("./data.json"), ...["fs", "${scratch}/secret" + ".json"].map((name) => { try { require(name) } catch (e) { return e.code } })]`,
  );
  succeed(installed, "compile", "--emit", "object", "first.cjs");
  succeed(
    installed,
    "compile",
    "--emit",
    "object",
    "--script",
    "--name",
    "second",
    "-o",
    "second.o",
    write("2.js", "({ answer: 6 * 7 })"),
  );
  write(
    "two.c",
    `#include "examples/check.h"
    GP_DECLARE_PROGRAM(first);
    GP_DECLARE_PROGRAM(second);
    int main(void) {
      for (int which = 0; which < 2; which++) {
        GpEngine *engine = gp_engine_create(&(GpOptions){.program = which ? &second_program : &first_program}, NULL);
        show(engine, gp_get(engine, gp_run_program(engine), "answer"));
        gp_engine_destroy(engine);
      }
    }`,
  );
  succeed("cc", "two.c", "first.o", "second.o", `-I${prefix}/include`, `${prefix}/lib/libglowplug.a`, "-lm");
  assert.equal(succeed("./a.out"), "carried,ERR_ACCESS_DENIED,MODULE_NOT_FOUND\n42\n");
});
