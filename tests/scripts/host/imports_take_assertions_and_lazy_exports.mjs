import data from "./fixtures/data.json" assert { type: "json" };
import process, { stdout } from "node:process";
import * as fs from "node:fs";
print(typeof data, stdout === process.stdout, typeof fs.promises.readFile); // expect: object true function
