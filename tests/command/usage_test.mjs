import assert from "node:assert/strict";
import { test } from "node:test";
import { glowplug, outputOf, write } from "./helpers.mjs";

test("every command's help has an example", () => {
  const list = outputOf(glowplug("--help")).split("Commands:\n")[1].split("\n\n")[0];
  for (const line of list.split("\n")) {
    const [name] = line.trim().split(" ");
    assert.match(outputOf(glowplug(name, "--help")), new RegExp(`Example:\n  glowplug ${name} `));
  }
});

test("wrong usage exits with 2 and says what is wrong", () => {
  for (const [line, message] of [
    ["", "Usage: glowplug COMMAND"],
    ["godlen", "unknown command 'godlen'; did you mean 'golden'?"],
    [write("app.js", ""), "did you mean 'run app.js'?"],
    ["golden", "no FILE given"],
    ["golden --chek a", "unknown option '--chek'; did you mean '--check'?"],
    ["run --trace-depot a", "did you mean '--trace-deopt'?"],
    ["record --stat a", "did you mean '--stats'?"],
    ["compile --trian x a", "did you mean '--train'?"],
    ["profile shwo a", "did you mean 'show'?"],
    ["dump grahp app.js", "did you mean 'graph'?"],
    ["report --profil x a", "did you mean '--profile'?"],
    ["golden --check --rebaseline a", "not both"],
  ]) {
    const { status, stdout, stderr } = glowplug(...line.split(" ").filter(Boolean));
    assert.deepEqual([status, stdout], [2, ""]);
    assert.ok(stderr.includes(message), stderr);
  }
});
