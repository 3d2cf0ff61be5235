// Node ends the process when a promise is rejected with no handler. The standard, and so test262, does not.
globalThis.process?.on?.("unhandledRejection", () => {});
