// What test262 asks of its host, made from what Glowplug offers every script.
Object.defineProperty(globalThis, "$262", {
  configurable: true,
  writable: true,
  value: {
    global: globalThis,
    evalScript: (source) => process.getBuiltinModule("node:vm").runInThisContext(source),
    detachArrayBuffer(buffer) {
      if (!buffer.detached) buffer.transfer(0);
    },
    gc() {
      throw new Error("the collector cannot be run on request");
    },
  },
});
