// util.inspect. A `state` is the options, with the indentation and the objects that are being shown.
"use strict";

const { kindOf, contentsOf, namedKeys } = require("binding:util");
const { layOut, textWidth } = require("internal/layout");

const custom = Symbol.for("nodejs.util.inspect.custom");
const { getOwnPropertyDescriptor, getPrototypeOf } = Object;

const defaults = {
  showHidden: false,
  depth: 2,
  colors: false,
  customInspect: true,
  showProxy: false,
  maxArrayLength: 100,
  maxStringLength: 10000,
  breakLength: 80,
  compact: 3,
  sorted: false,
  getters: false,
  numericSeparator: false,
};

/** @type {Record<string, string>} */
const styles = {
  special: "cyan",
  number: "yellow",
  bigint: "yellow",
  boolean: "yellow",
  undefined: "grey",
  null: "bold",
  string: "green",
  symbol: "green",
  date: "magenta",
  regexp: "red",
  module: "underline",
};

/** @type {(text: string, style: string) => string} */
function inColor(text, style) {
  const codes = require("internal/colors")[api.styles[style]];
  return codes ? `\x1b[${codes[0]}m${text}\x1b[${codes[1]}m` : text;
}

/** @type {(value: unknown, options?: any, depth?: number, colors?: boolean) => string} */
function inspect(value, options, depth, colors) {
  if (typeof options === "boolean")
    options = { showHidden: options, depth: depth === undefined ? 2 : depth, colors };
  const state = {
    ...defaults,
    ...options,
    given: options,
    indent: 0,
    ancestors: [],
    cycles: null,
    latest: 0,
  };
  if (state.colors) state.stylize = inColor;
  state.stylize ??= (/** @type {string} */ text) => text;
  state.depth ??= Infinity;
  state.maxArrayLength = Math.max(state.maxArrayLength ?? Infinity, 0);
  state.maxStringLength ??= Infinity;
  return show(state, value, 0);
}

/** @type {Record<string, string>} */
const escapes = { "\b": "\\b", "\t": "\\t", "\n": "\\n", "\f": "\\f", "\r": "\\r", "\\": "\\\\" };

/** @type {(text: string) => string} */
const escape = (text) =>
  text.replace(/[\\\p{Cc}\p{Cs}]/gu, (unit) => {
    const digits = unit.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0");
    return escapes[unit] ?? (digits.length > 2 ? `\\u${digits.toLowerCase()}` : `\\x${digits}`);
  });

/** @type {(text: string) => string} */
function quote(text) {
  if (/^[ -&(-[\]-~]*$/.test(text)) return `'${text}'`;
  const escaped = escape(text);
  if (!text.includes("'")) return `'${escaped}'`;
  if (!text.includes('"')) return `"${escaped}"`;
  return /`|\$\{/.test(text) ? `'${escaped.replaceAll("'", "\\'")}'` : `\`${escaped}\``;
}

/** @type {(count: number, noun: string) => string} */
const plural = (count, noun) => `${count} ${noun}${count > 1 ? "s" : ""}`;

/** @type {(state: any, text: string) => string} */
function showString(state, text) {
  const excess = text.length - state.maxStringLength;
  if (excess > 0) text = text.slice(0, -excess);
  const isLong = state.compact !== true && text.length > Math.max(16, state.breakLength - state.indent - 4);
  const shown = isLong
    ? text
        .split(/(?<=\n)/)
        .map((line) => state.stylize(quote(line), "string"))
        .join(` +\n${" ".repeat(state.indent + 2)}`)
    : state.stylize(quote(text), "string");
  return excess > 0 ? `${shown}... ${plural(excess, "more character")}` : shown;
}

/** @type {(number: number | bigint, withSeparators?: boolean) => string} */
function showNumber(number, withSeparators = defaults.numericSeparator) {
  let text = Object.is(number, -0) ? "-0" : `${number}`;
  if (withSeparators && !text.includes("e")) {
    const [whole, fraction] = text.split(".");
    text =
      whole.replace(/\B(?=(\d{3})+$)/g, "_") + (fraction ? `.${fraction.replace(/\d{3}\B/g, "$&_")}` : "");
  }
  return typeof number === "bigint" ? `${text}n` : text;
}

/** @type {(state: any, value: any) => string} */
function showPrimitive(state, value) {
  const type = value === null ? "null" : typeof value;
  if (type === "string") return showString(state, value);
  const isNumeric = type === "number" || type === "bigint";
  return state.stylize(isNumeric ? showNumber(value, state.numericSeparator) : String(value), type);
}

/** @type {(state: any, value: any, level: number) => string} */
function show(state, value, level) {
  if (Object(value) !== value) return showPrimitive(state, value);
  const receiver = value;
  let kind = kindOf(value);
  while (kind === "Proxy") {
    const parts = contentsOf(value);
    if (state.showProxy && parts[0]) {
      if (level > state.depth) return state.stylize("Proxy [Array]", "special");
      const entries = parts.map((/** @type {unknown} */ part) => showIndented(state, part, level + 1));
      return layOut(state, { base: "", open: "Proxy [", close: "]" }, entries, state.latest - level - 1);
    }
    if (!(value = parts[0])) return state.stylize("<Revoked Proxy>", "special");
    kind = kindOf(value);
  }
  const method = state.customInspect && value[custom];
  if (typeof method === "function" && method !== inspect && value.constructor?.prototype !== value) {
    const depth = state.depth === Infinity ? null : state.depth - level;
    const options = { stylize: state.stylize, ...defaults, ...state.given };
    const result = method.call(receiver, depth ?? state.depth, { ...options, depth }, inspect);
    if (result !== receiver)
      return typeof result === "object"
        ? show(state, result, level)
        : `${result}`.replaceAll("\n", `\n${" ".repeat(state.indent)}`);
  }
  if (!state.ancestors.includes(value)) return showObject(state, value, kind, level);
  state.cycles ??= new Map();
  if (!state.cycles.has(value)) state.cycles.set(value, state.cycles.size + 1);
  return state.stylize(`[Circular *${state.cycles.get(value)}]`, "special");
}

/** @type {(state: any, value: unknown, level: number, step?: number) => string} */
function showIndented(state, value, level, step = 2) {
  state.indent += step;
  const text = show(state, value, level);
  state.indent -= step;
  return text;
}

/**
 * The name of the nearest constructor that the object is an instance of. Null if it has no prototype.
 * @type {(state: any, object: object, level: number) => string | null}
 */
function className(state, object, level) {
  for (let holder = object; holder; holder = getPrototypeOf(holder)) {
    const constructor = getOwnPropertyDescriptor(holder, "constructor")?.value;
    if (
      typeof constructor === "function" &&
      constructor.name !== "" &&
      Object.prototype.isPrototypeOf.call(constructor.prototype ?? 0, object)
    )
      return String(constructor.name);
  }
  const prototype = getPrototypeOf(object);
  if (!prototype) return null;
  if (level > state.depth) return "Object <Complex prototype>";
  return `Object <${className(state, prototype, level + 1) ?? inspect(prototype, { depth: -1, customInspect: false })}>`;
}

/** @type {(object: object, key: PropertyKey) => boolean} */
const isEnumerable = (object, key) => Object.prototype.propertyIsEnumerable.call(object, key);

/**
 * What the nearest three prototypes of the program's own classes have, other than methods.
 * @type {(object: object) => (string | symbol)[]}
 */
function inheritedKeys(object) {
  const keys = [];
  for (
    let depth = 0, holder = getPrototypeOf(object);
    holder && depth < 3;
    depth++, holder = getPrototypeOf(holder)
  ) {
    const constructor = getOwnPropertyDescriptor(holder, "constructor")?.value;
    if (constructor && Reflect.get(globalThis, constructor.name) === constructor) break;
    keys.push(
      ...Reflect.ownKeys(holder).filter(
        (key) => typeof getOwnPropertyDescriptor(holder, key)?.value !== "function",
      ),
    );
  }
  return keys;
}

/** @type {(state: any, object: object, kind: string) => (string | symbol)[]} */
function keysOf(state, object, kind) {
  if (kind === "Array" || kind === "TypedArray" || kind === "Boxed") {
    const keys = namedKeys(object, Boolean(state.showHidden));
    return state.showHidden && kind !== "TypedArray" && "length" in object && !keys.includes("length")
      ? ["length", ...keys]
      : keys;
  }
  const keys = Reflect.ownKeys(object);
  if (state.showHidden) return [...new Set([...keys, ...(kind === "Object" ? inheritedKeys(object) : [])])];
  return keys.filter((key) => (kind === "Module" ? typeof key === "string" : isEnumerable(object, key)));
}

/** @type {(state: any, object: any, key: PropertyKey, descriptor: PropertyDescriptor, level: number) => string} */
function showAccessor(state, object, key, { get, set }, level) {
  const label = get ? (set ? "Getter/Setter" : "Getter") : "Setter";
  const special = (/** @type {string} */ text) => state.stylize(text, "special");
  if (!get || (state.getters !== true && state.getters !== (set ? "set" : "get")))
    return special(`[${label}]`);
  let value;
  try {
    value = object[key];
  } catch (/** @type {any} */ error) {
    return `${special(`[${label}:`)} <Inspection threw (${error?.message})>${special("]")}`;
  }
  const text = showIndented(state, value, level);
  return value && typeof value === "object"
    ? `${special(`[${label}]`)} ${text}`
    : `${special(`[${label}:`)} ${text}${special("]")}`;
}

/** @type {(state: any, object: any, key: PropertyKey) => PropertyDescriptor} */
function describeInherited(state, object, key) {
  const kind = kindOf(object);
  let holder = state.showHidden && kind === "Object" ? object : null;
  while (holder && !Object.hasOwn(holder, key)) holder = getPrototypeOf(holder);
  return (
    (holder && getOwnPropertyDescriptor(holder, key)) ?? {
      value: object[key],
      enumerable: kind !== "TypedArray",
    }
  );
}

/** @type {(state: any, object: any, key: string | symbol, level: number) => string} */
function showProperty(state, object, key, level) {
  let descriptor;
  try {
    descriptor = getOwnPropertyDescriptor(object, key) ?? describeInherited(state, object, key);
  } catch (error) {
    if (kindOf(object) !== "Module") throw error;
    return `${String(key)}: ${state.stylize("<uninitialized>", "special")}`;
  }
  const isOld = state.compact === true && !Array.isArray(object);
  const text =
    descriptor.get || descriptor.set
      ? showAccessor(state, object, key, descriptor, level)
      : showIndented(state, descriptor.value, level, isOld ? 3 : 2);
  const gap = isOld && textWidth(text) > state.breakLength ? `\n${" ".repeat(state.indent + 3)}` : " ";
  let name;
  if (typeof key === "symbol") name = `[${state.stylize(escape(key.toString()), "symbol")}]`;
  else if (key === "__proto__") name = "['__proto__']";
  else if (!descriptor.enumerable) name = `[${escape(key)}]`;
  else name = /^[a-zA-Z_]\w*$/.test(key) ? state.stylize(key, "name") : state.stylize(quote(key), "string");
  return `${name}:${gap}${text}`;
}

/** @type {(entries: string[], rest: number) => string[]} */
const withRest = (entries, rest) => (rest > 0 ? [...entries, `... ${plural(rest, "more item")}`] : entries);

/** @type {(state: any, list: any, level: number) => string[]} */
function showElements(state, list, level) {
  const entries = [];
  /** @type {number[] | undefined} The indices that exist, in falling order, once a hole has been met. */
  let indices;
  let index = 0;
  while (index < list.length && entries.length < state.maxArrayLength) {
    const descriptor = getOwnPropertyDescriptor(list, index);
    if (descriptor) {
      const isAccessor = descriptor.get || descriptor.set;
      entries.push(
        isAccessor
          ? showAccessor(state, list, index, descriptor, level)
          : showIndented(state, descriptor.value, level),
      );
      index++;
      continue;
    }
    indices ??= Object.getOwnPropertyNames(list)
      .map(Number)
      .filter((each) => each < list.length)
      .reverse();
    while (indices[indices.length - 1] <= index) indices.pop();
    const next = indices.pop() ?? list.length;
    entries.push(state.stylize(`<${plural(next - index, "empty item")}>`, "undefined"));
    index = next;
  }
  return withRest(entries, list.length - index);
}

/** @type {(state: any, items: Iterable<any>, size: number, showItem: (item: any) => string) => string[]} */
function showItems(state, items, size, showItem) {
  const entries = [];
  state.indent += 2;
  for (const item of items) {
    if (entries.length >= state.maxArrayLength) break;
    entries.push(showItem(item));
  }
  state.indent -= 2;
  return withRest(entries, size - entries.length);
}

/** @type {(state: any, buffer: ArrayBuffer) => string} */
function showBytes(state, buffer) {
  const rest = buffer.byteLength - state.maxArrayLength;
  const digits = require("binding:buffer")
    .decode("hex", buffer, 0, state.maxArrayLength)
    .replace(/(..)(?=.)/g, "$1 ");
  return `${state.stylize("[Uint8Contents]", "special")}: <${digits}${rest > 0 ? ` ... ${plural(rest, "more byte")}` : ""}>`;
}

/** @type {(value: any, kind: string, name: string | null, tag: string) => string} */
function functionBase(value, kind, name, tag) {
  const suffix = tag && tag !== name ? ` [${tag}]` : "";
  if (kind !== "class") {
    const own = value.name === "" ? " (anonymous)" : `: ${String(value.name)}`;
    return `[${kind}${name === null ? " (null prototype)" : ""}${own}]${name && name !== kind ? ` ${name}` : ""}${suffix}`;
  }
  const parent = name === null ? "[null prototype]" : getPrototypeOf(value).name;
  const own = (Object.hasOwn(value, "name") && value.name) || "(anonymous)";
  return `[class ${String(own)}${name && name !== "Function" ? ` [${name}]` : ""}${suffix}${parent ? ` extends ${parent}` : ""}]`;
}

/**
 * An error's stack with its class in it. Takes from `keys` what that shows, and adds `cause` and `errors`.
 * @type {(state: any, error: any, keys: PropertyKey[], name: string | null, title: string) => string}
 */
function errorBase(state, error, keys, name, title) {
  const stackOf = (/** @type {any} */ each) => String(each.stack || Error.prototype.toString.call(each));
  let stack = stackOf(error);
  for (const key of state.showHidden ? [] : ["name", "message", "stack"])
    if (keys.includes(key) && (typeof error[key] !== "string" || stack.includes(error[key])))
      keys.splice(keys.indexOf(key), 1);
  if ("cause" in error && !keys.includes("cause")) keys.push("cause");
  if (Array.isArray(error.errors) && !keys.includes("errors")) keys.push("errors");

  const own = String(error.name ?? name ?? "Error");
  if (name === null) stack = stack.replace(/^\w*Error/, (first) => `[${first}: null prototype]`);
  else if (
    own.endsWith("Error") &&
    own !== title &&
    stack.startsWith(own) &&
    /^[:\n]?$/.test(stack.charAt(own.length))
  )
    stack = (title.includes(own) ? title : `${title} [${own}]`) + stack.slice(own.length);

  const messageAt = typeof error.message === "string" && error.message ? stack.indexOf(error.message) : -1;
  const framesAt = stack.indexOf("\n    at", messageAt < 0 ? 0 : messageAt + error.message.length);
  if (framesAt < 0) return `[${stack}]`.replaceAll("\n", `\n${" ".repeat(state.indent)}`);
  const frames = stack.slice(framesAt + 1).split("\n");
  if (error.cause instanceof Error) dropSharedFrames(state, frames, stackOf(error.cause).split("\n"));
  const lines = frames.map((frame) =>
    /^ +at (.*\()?node:/.test(frame) ? state.stylize(frame, "undefined") : frame,
  );
  return `${stack.slice(0, framesAt)}\n${lines.join("\n")}`.replaceAll("\n", `\n${" ".repeat(state.indent)}`);
}

/** @type {(state: any, frames: string[], others: string[]) => void} */
function dropSharedFrames(state, frames, others) {
  for (let start = 0; start < frames.length; start++) {
    const other = others.indexOf(frames[start]);
    let count = 0;
    while (other >= 0 && start + count < frames.length && frames[start + count] === others[other + count])
      count++;
    if (count <= 3) continue;
    frames.splice(
      start + 1,
      count - 2,
      state.stylize(`    ... ${count - 2} lines matching cause stack trace ...`, "undefined"),
    );
    return;
  }
}

/** @type {(Type: Function, object: object) => number} */
const sizeOf = (Type, object) => Reflect.get(Type.prototype, "size", object);

/**
 * How an object of one kind is shown. `contents` gives the entries that come before its properties; without
 * either, `base` is all there is, in `style`.
 * @typedef {import("./layout").Frame & {style?: string, contents?: (level: number) => string[]}} Plan
 * @type {(state: any, value: any, kind: string, keys: PropertyKey[], name: string | null, tag: string) => Plan}
 */
function planFor(state, value, kind, keys, name, tag) {
  const title = (size = "", fallback = kind) => titleOf(name, tag, fallback, size);
  /** @type {(open: string, contents?: Plan["contents"]) => Plan} */
  const braces = (open, contents) => ({ base: "", open, close: "}", contents });
  /** @type {(base: string, style?: string) => Plan} */
  const based = (base, style) => ({ base, open: "{", close: "}", style });
  /** @type {(open: string) => Plan} */
  const list = (open) => ({
    base: "",
    open,
    close: "]",
    list: value,
    contents: value.length ? (level) => showElements(state, value, level) : undefined,
  });
  const prefix = title() === kind ? "" : `${title()} `;

  if (typeof value === "function") return based(functionBase(value, kind, name, tag), "special");
  switch (kind) {
    case "Array":
      return list(prefix ? `${title(`(${value.length})`)} [` : "[");
    case "TypedArray":
      if (name === null) value = Uint8Array.prototype.subarray.call(value);
      if (state.showHidden) keys.unshift("BYTES_PER_ELEMENT", "length", "byteLength", "byteOffset", "buffer");
      return list(`${title(`(${value.length})`, value[Symbol.toStringTag])} [`);
    case "Arguments":
      return braces("[Arguments] {");
    case "Set":
    case "Map": {
      const size = sizeOf(kind === "Set" ? Set : Map, value);
      /** @type {Plan["contents"]} */
      const contents = (level) =>
        kind === "Set"
          ? showItems(state, Set.prototype.values.call(value), size, (item) => show(state, item, level))
          : showItems(
              state,
              Map.prototype.entries.call(value),
              size,
              (entry) => `${show(state, entry[0], level)} => ${show(state, entry[1], level)}`,
            );
      return braces(`${title(`(${size})`)} {`, size ? contents : undefined);
    }
    case "Map Iterator":
    case "Set Iterator": {
      const [copy, hasEntries] = contentsOf(value);
      const items = [...copy];
      const open = `[${hasEntries ? kind.replace("Iterator", "Entries") : kind}] {`;
      return braces(open, (level) =>
        showItems(state, items, items.length, (item) => show(state, item, level)),
      );
    }
    case "WeakSet":
    case "WeakMap":
      return braces(`${title()} {`, () => [state.stylize("<items unknown>", "special")]);
    case "Promise":
      return braces(`${title()} {`, (level) => {
        const [progress, result] = contentsOf(value);
        if (!progress) return [state.stylize("<pending>", "special")];
        return [
          (progress > 1 ? `${state.stylize("<rejected>", "special")} ` : "") +
            showIndented(state, result, level),
        ];
      });
    case "ArrayBuffer":
      keys.unshift("byteLength");
      if (state.ancestors.at(-1)?.buffer === value && kindOf(state.ancestors.at(-1)) === "TypedArray") break;
      return braces(`${title()} {`, () => [
        value.detached ? state.stylize("(detached)", "special") : showBytes(state, value),
      ]);
    case "DataView":
      keys.unshift("byteLength", "byteOffset", "buffer");
      break;
    case "RegExp":
      return based(
        prefix + RegExp.prototype.toString.call(name === null ? new RegExp(value) : value),
        "regexp",
      );
    case "Date": {
      const date = new Date(value);
      return based(prefix + (Number.isNaN(date.getTime()) ? "Invalid Date" : date.toISOString()), "date");
    }
    case "Boxed": {
      const inner = contentsOf(value);
      const type = Object(inner).constructor.name;
      const text = showPrimitive({ ...state, stylize: (/** @type {string} */ plain) => plain }, inner);
      const base = `[${type}${name === type ? "" : ` (${name ?? "null prototype"})`}: ${text}]`;
      return based(tag && tag !== name ? `${base} [${tag}]` : base, typeof inner);
    }
  }
  if (kind === "Error" || value instanceof Error) return based(errorBase(state, value, keys, name, title()));
  return braces(name === "Object" && !tag ? "{" : `${title("", kind === "Module" ? kind : "Object")} {`);
}

/** @type {(name: string | null, tag: string, fallback: string, size?: string) => string} */
function titleOf(name, tag, fallback, size = "") {
  const title = name === null ? `[${fallback}${size}: null prototype]` : name + size;
  return tag && tag !== (name ?? fallback) ? `${title} [${tag}]` : title;
}

/** @type {(state: any, value: any, kind: string, level: number) => string} */
function showObject(state, value, kind, level) {
  const name = className(state, value, level);
  const keys = keysOf(state, value, kind);
  let tag = value[Symbol.toStringTag];
  if (typeof tag !== "string" || keys.includes(Symbol.toStringTag)) tag = "";
  const plan = planFor(state, value, kind, keys, name, tag);
  if (!plan.contents && !keys.length)
    return plan.base ? state.stylize(plan.base, plan.style) : plan.open + plan.close;
  if (level > state.depth) {
    if (kind === "RegExp") return state.stylize(plan.base, plan.style);
    const title = titleOf(name, tag, kind);
    return state.stylize(name === null ? title : `[${title}]`, "special");
  }

  state.ancestors.push(value);
  state.latest = level;
  const { indent } = state;
  let contents, properties;
  try {
    contents = plan.contents?.(level + 1) ?? [];
    properties = keys.map((key) => showProperty(state, value, key, level + 1));
  } catch (error) {
    if (!(error instanceof RangeError && error.message.startsWith("Maximum call stack"))) throw error;
    state.indent = indent;
    return state.stylize(`[${name}: Inspection interrupted prematurely. ${error.message}.]`, "special");
  } finally {
    state.ancestors.pop();
  }
  const order = state.sorted === true ? undefined : state.sorted;
  const entries = contents.concat(state.sorted ? properties.sort(order) : properties);
  if (state.sorted && !plan.list) entries.sort(order);

  if (state.cycles?.has(value)) {
    const label = state.stylize(`<ref *${state.cycles.get(value)}>`, "special");
    if (state.compact === true) plan.open = `${label} ${plan.open}`;
    else plan.base = plan.base ? `${label} ${plan.base}` : label;
  }
  return layOut(state, plan, entries, state.latest - level);
}

const api = Object.assign(inspect, { custom, styles });
Object.defineProperties(inspect, {
  defaultOptions: {
    get: () => defaults,
    set(options) {
      Object.assign(defaults, options);
    },
  },
  colors: { get: () => require("internal/colors") },
});

module.exports = { inspect, showNumber };
