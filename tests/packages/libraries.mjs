// Packages that have no command of their own.
import fs from "node:fs";
import { minify } from "csso";
import Handlebars from "handlebars";
import beautify from "js-beautify";
import _ from "lodash";
import { transform } from "sucrase";
import yargs from "yargs";

const read = (name) => fs.readFileSync(name, "utf8");
console.log(
  _.mapValues(_.groupBy(_.words(read("node_modules/marked/README.md")), "length"), (words) =>
    _.uniq(words).slice(0, 3),
  ),
);
console.log(
  minify("a { color: #ff0000; margin: 0px 0px } b { color: red } @media print { a { top: 0.50em } }").css,
);
console.log(Handlebars.compile(read("list.mustache"))(JSON.parse(read("node_modules/acorn/package.json"))));
console.log(transform(read("typed.ts"), { transforms: ["typescript", "imports"] }).code);
console.log(beautify.js(read("node_modules/mustache/mustache.min.js")));
const parser = yargs(["serve", "--port", "80", "-vv"])
  .scriptName("tool")
  .command("serve", "start")
  .count("v")
  .option("port", { type: "number" });
console.log(parser.parse(), await parser.getHelp());
