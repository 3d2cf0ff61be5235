// A script, minified.
import * as terser from "terser";

export default (script) => terser.minify_sync(script).code;
