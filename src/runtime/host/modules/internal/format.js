// util.format. Formats of strings and numbers do not load the inspector.
"use strict";

/** @type {(value: unknown, options?: object) => string} */
const inspect = (value, options) => require("internal/inspect").inspect(value, options);

/** @type {(number: number | bigint, options: any) => string} */
const showNumber = (number, options) =>
  typeof number === "number" && number && !options?.numericSeparator
    ? `${number}`
    : require("internal/inspect").showNumber(number, options?.numericSeparator);

/** @type {(object: any) => boolean} */
function hasOwnConversion(object) {
  if (typeof object[Symbol.toPrimitive] === "function" && !(object instanceof Date)) return true;
  if (typeof object.toString !== "function") return false;
  return !/\{ \[native code\] \}$/.test(Function.prototype.toString.call(object.toString));
}

/** @type {(value: unknown) => string} */
function toJson(value) {
  try {
    return JSON.stringify(value);
  } catch (error) {
    if (error instanceof TypeError && error.message.startsWith("Converting circular")) return "[Circular]";
    throw error;
  }
}

/** @type {(letter: string, value: any, options: object | undefined) => string} */
function convert(letter, value, options) {
  const type = typeof value;
  switch (letter) {
    case "s":
      if (type === "number" || type === "bigint") return showNumber(value, options);
      if (type !== "object" || !value || hasOwnConversion(value)) return String(value);
      return inspect(value, { ...options, depth: 0, colors: false, compact: 3 });
    case "d":
    case "i":
    case "f":
      if (type === "symbol") return "NaN";
      if (letter === "f") return showNumber(parseFloat(value), options);
      return showNumber(
        type === "bigint" ? value : letter === "d" ? Number(value) : parseInt(value),
        options,
      );
    case "j":
      return toJson(value);
    case "o":
      return inspect(value, { ...options, showHidden: true, showProxy: true, depth: 4 });
    case "O":
      return inspect(value, options);
    default:
      return "";
  }
}

/** @type {(options: object | undefined, values: any[]) => string} */
function format(options, values) {
  let text = "";
  let next = 0;
  if (typeof values[0] === "string") {
    const template = values[next++];
    let copied = 0;
    for (let at = 0; values.length > 1 && (at = template.indexOf("%", at) + 1) > 0; at++) {
      const letter = template[at];
      if (letter !== "%" && (next === values.length || !"sdifjoOc".includes(letter))) continue;
      text +=
        template.slice(copied, at - 1) + (letter === "%" ? letter : convert(letter, values[next++], options));
      copied = at + 1;
    }
    text += template.slice(copied);
  }
  for (; next < values.length; next++)
    text +=
      (next ? " " : "") + (typeof values[next] === "string" ? values[next] : inspect(values[next], options));
  return text;
}

module.exports = { format };
