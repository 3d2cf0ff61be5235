import * as namespace from "./fixtures/even.mjs";
import { calls, even } from "./fixtures/even.mjs";
// expect: odd ran, and even is a function
// expect: even ran
print(even(4), calls, namespace.calls, Object.keys(namespace)); // expect: true 3 3 calls,even
print((await import("./fixtures/even.mjs")) === namespace); // expect: true
