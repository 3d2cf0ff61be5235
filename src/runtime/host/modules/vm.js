// An engine has one set of globals, so there are no other contexts.
"use strict";

const { _compileScript: compileScript } = require("binding:module");

class Script {
  #run;

  /** @param {string} code @param {string | Options} [options] */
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
  /** @param {string} code @param {string | Options} [options] */
  runInThisContext: (code, options) => new Script(code, options).runInThisContext(),
  /** @param {string} code @param {string[]} [parameters] */
  compileFunction: (code, parameters = []) => Function(...parameters, code),
  isContext: () => false,
});
