// What the bundles need of Node, for the jsc and qjs shells.
/** @type {Record<string, any>} */
const shell = globalThis;
const { scriptArgs, std } = shell;
Object.assign(globalThis, {
  process: { argv: ["shell", ...(scriptArgs ?? ["bundle", ...(shell.arguments ?? [])])], env: {} },
  require: () => ({
    readFileSync: (/** @type {string} */ file) => (std ? std.loadFile(file) : shell.readFile(file)),
  }),
  console: { log: shell.print },
  /** @param {unknown} data */
  structuredClone: (data) => JSON.parse(JSON.stringify(data)),
  setTimeout() {},
  clearTimeout() {},
});
