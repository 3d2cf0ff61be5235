// Makes a recorded profile lie, while it stays one that the reader accepts as a rule.
import { Random } from "../random.mjs";

const TYPES = [
  "int32",
  "double",
  "int32|double",
  "string",
  "object",
  "closure",
  "boolean",
  "undefined",
  "bigint",
  "int32|string",
];
const COUNTS = ["0", "1", "20", "5000", "4000000000000"];
const FLAGS = ["not_int32", "out_of_bounds", "hole", "append"];

// Each kind of field is replaced by another of its kind from the same profile, or by one of the choices.
/** @type {[RegExp, string[]][]} */
const FIELDS = [
  [/(?<=\b(left|right|value): )[\w|]+(?=[,}])/g, TYPES],
  [/(?<=\btaken: )\d+/g, ["0", "1"]],
  [/(?<=\bflags: )[\w|]+/g, FLAGS],
  [/(?<=shape: )\d+/g, []],
  [/(?<=\bresult: )(data|absent|accessor)/g, []],
  [/(?<=\bkind: )\w+(?=, result: element)/g, ["array", "string", "float64_array", "uint8_array"]],
  [
    /(?<=\bbuiltin: )[\w.]+(?=[,}])/g,
    ["Math.floor", "Math.max", "Array.prototype.push", "Function.prototype.call"],
  ],
  [/(?<=\{count: .*\bfunction: )[^,}]+/g, []],
  [/(?<=\{count: .*\bobject: )[^,}]+/g, []],
  [/(?<=\bcapacity: )\d+/g, ["0", "2", "4", "8"]],
  [/(?<=\battributes: )[\w|]+/g, ["writable", "enumerable", "configurable|accessor"]],
  [/(?<=invocations: )\d+/g, COUNTS],
];

/**
 * @param {string} text
 * @param {number} seed
 */
export function mutateProfile(text, seed) {
  const random = new Random(seed);
  const rarity = random.pick([4, 10, 30]);
  for (const [pattern, choices] of FIELDS) {
    const all = [...(text.match(pattern) ?? []), ...choices];
    text = text.replace(pattern, (old) =>
      random.below(rarity) ? old : random.pick(random.below(2) && choices.length ? choices : all),
    );
  }
  // Some sites never ran, and others saw what another one did.
  const site = /(?<=^ {6}\d+: )\{.*\}$/gm;
  const sites = [...(text.match(site) ?? [])];
  return text.replace(site, (old) =>
    random.below(rarity * 2) ? old : random.pick(["{count: 0}", random.pick(sites), random.pick(sites)]),
  );
}

/**
 * Gives a program's functions the feedback that another program's functions of the same names had.
 * @param {string} own
 * @param {string} foreign
 */
export function transplantProfile(own, foreign) {
  const record = /(^ {4}path: (.*)\n {4}hash: )(.*)$/gm;
  const hashes = new Map(Array.from(own.matchAll(record), (match) => [match[2], match[3]]));
  return foreign.replace(record, (_, start, path, hash) => start + (hashes.get(path) ?? hash));
}
