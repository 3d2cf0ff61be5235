// An engine has one set of globals, so there are no other contexts.
"use strict";

const { _compileScript: compileScript } = require("binding:module");

class Script {
  #run;

  constructor(code, options) {
    this.#run = compileScript(
      `${code}`,
      typeof options === "string" ? options : (options?.filename ?? "evalmachine.<anonymous>"),
    );
  }
  runInThisContext() {
    return this.#run.call(globalThis);
  }
}
require("internal/lazy").defineMissing(
  Script.prototype,
  "vm",
  "runInContext runInNewContext createCachedData",
);

module.exports = require("internal/missing").createModule("vm", {
  Script,
  runInThisContext: (code, options) => new Script(code, options).runInThisContext(),
  compileFunction: (code, parameters = []) => Function(...parameters, code),
  isContext: () => false,
});
