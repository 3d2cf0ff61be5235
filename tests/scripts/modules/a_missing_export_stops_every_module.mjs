import { absent } from "./fixtures/even.mjs";
// expect error: SyntaxError: The requested module './fixtures/even.mjs' does not provide an export named 'absent'
