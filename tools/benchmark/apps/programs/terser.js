// A script, minified.
import * as terser from "terser";

/** @param {string} script */
export default (script) => terser.minify_sync(script).code;
