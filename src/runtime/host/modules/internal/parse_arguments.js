// util.parseArgs: the arguments become tokens, and the tokens values.
"use strict";

const { coded, checkType, invalidType, invalidValue } = require("internal/errors");

/**
 * @typedef {Record<string, {type: string, short?: string, multiple?: boolean, default?: any}>} Options
 * @typedef {{kind: string, name?: any, rawName?: any, index: number, value?: any, inlineValue?: boolean}} Token
 */

/** @type {(options: Options, name: string) => Options[string] | undefined} */
const find = (options, name) => (Object.hasOwn(options, name) ? options[name] : undefined);

/** @type {(words: string[], options: Options) => Token[]} */
function tokenize(words, options) {
  /** @type {Token[]} */
  const tokens = [];
  let hasEnded = false;
  for (let index = 0; index < words.length; index++) {
    const word = words[index];
    /** @type {(name: string, rawName: string, inline?: string) => void} */
    const option = (name, rawName, inline) => {
      const takesNext =
        inline === undefined && find(options, name)?.type === "string" && index + 1 < words.length;
      const value = takesNext ? words[index + 1] : inline;
      tokens.push({
        kind: "option",
        name,
        rawName,
        index,
        value,
        inlineValue: value === undefined ? value : !takesNext,
      });
      if (takesNext) index++;
    };
    if (hasEnded || word[0] !== "-" || word === "-") {
      tokens.push({ kind: "positional", index, value: word });
    } else if (word === "--") {
      tokens.push({ kind: "option-terminator", index });
      hasEnded = true;
    } else if (word[1] === "-") {
      const equals = word.indexOf("=", 3);
      if (equals < 0) option(word.slice(2), word);
      else option(word.slice(2, equals), word.slice(0, equals), word.slice(equals + 1));
    } else {
      for (let at = 1, takesRest = false; at < word.length && !takesRest; at++) {
        const name = Object.keys(options).find((each) => options[each].short === word[at]) ?? word[at];
        takesRest = find(options, name)?.type === "string";
        option(name, `-${word[at]}`, (takesRest && word.slice(at + 1)) || undefined);
      }
    }
  }
  return tokens;
}

/** @type {(token: Token, options: Options, allowPositionals: boolean) => void} */
function checkUsage({ name, rawName, value, inlineValue }, options, allowPositionals) {
  const option = find(options, name);
  if (!option) {
    const hint = `. To specify a positional argument starting with a '-', place it at the end of the command after '--', as in '-- ${JSON.stringify(rawName)}`;
    throw coded(
      TypeError,
      "ERR_PARSE_ARGS_UNKNOWN_OPTION",
      `Unknown option '${rawName}'${allowPositionals ? hint : ""}`,
    );
  }
  const wrong = (/** @type {string} */ message) =>
    coded(TypeError, "ERR_PARSE_ARGS_INVALID_OPTION_VALUE", message);
  const spelling = `${option.short ? `-${option.short}, ` : ""}--${name}`;
  if (option.type === "string" && value === undefined)
    throw wrong(`Option '${spelling} <value>' argument missing`);
  if (option.type === "boolean" && value !== undefined)
    throw wrong(`Option '${spelling}' does not take an argument`);
  if (!inlineValue && value?.length > 1 && value[0] === "-")
    throw wrong(
      `Option '${rawName}' argument is ambiguous.\nDid you forget to specify the option argument for '${rawName}'?\n` +
        `To specify an option argument starting with a dash use '--${name}=-XYZ'${rawName[1] === "-" ? "" : ` or '${rawName}-XYZ'`}.`,
    );
}

/** @type {(options: Options) => void} */
function checkOptions(options) {
  for (const [name, option] of Object.entries(options)) {
    checkType(`options.${name}`, "object", option);
    const { type, short, multiple, default: fallback } = option;
    if (type !== "string" && type !== "boolean")
      throw invalidType(`options.${name}.type`, "of type ('string|boolean')", type);
    if (short !== undefined && short.length !== 1)
      throw invalidValue(`options.${name}.short`, short, "must be a single character");
    if (fallback === undefined) continue;
    if (multiple && !Array.isArray(fallback))
      throw invalidType(`options.${name}.default`, "an instance of Array", fallback);
    for (const each of multiple ? fallback : [fallback]) checkType(`options.${name}.default`, type, each);
  }
}

/** @type {(config?: any) => object} */
exports.parseArgs = function parseArgs(config = {}) {
  const { strict = true, allowPositionals = !strict, allowNegative, options = {} } = config;
  checkOptions(options);
  const tokens = tokenize(
    config.args ?? process.argv.slice(process.execArgv?.includes("-e") ? 1 : 2),
    options,
  );
  const values = Object.create(null);
  const positionals = [];
  for (const token of tokens) {
    if (token.kind === "positional") {
      if (!allowPositionals)
        throw coded(
          TypeError,
          "ERR_PARSE_ARGS_UNEXPECTED_POSITIONAL",
          `Unexpected argument '${token.value}'. This command does not take positional arguments`,
        );
      positionals.push(token.value);
    }
    if (token.kind !== "option") continue;
    const isNegative =
      allowNegative &&
      token.name.startsWith("no-") &&
      token.value === undefined &&
      (!strict || find(options, token.name.slice(3))?.type === "boolean");
    if (isNegative) token.name = token.name.slice(3);
    if (strict) checkUsage(token, options, allowPositionals);
    const value = token.value ?? !isNegative;
    if (find(options, token.name)?.multiple) (values[token.name] ??= []).push(value);
    else if (token.name !== "__proto__") values[token.name] = value;
  }
  for (const name of Object.keys(options))
    if (options[name].default !== undefined) values[name] ??= options[name].default;
  return config.tokens ? { values, positionals, tokens } : { values, positionals };
};
