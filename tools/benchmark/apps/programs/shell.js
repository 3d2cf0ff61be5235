// What the bundles need of Node, for the jsc and qjs shells.
const { scriptArgs, std } = globalThis;
Object.assign(globalThis, {
  process: { argv: ["shell", ...(scriptArgs ?? ["bundle", ...(globalThis.arguments ?? [])])], env: {} },
  require: () => ({ readFileSync: (file) => (std ? std.loadFile(file) : globalThis.readFile(file)) }),
  console: { log: print },
  structuredClone: (data) => JSON.parse(JSON.stringify(data)),
  setTimeout() {},
  clearTimeout() {},
});
