// The URL class of the WHATWG URL Standard.
"use strict";

const { URLSearchParams, attach, percentEncode, toText } = require("internal/search_params");

/**
 * Each part is as it is written in the whole, but `query` and `fragment` lack their first character.
 * @typedef {{scheme: string, username: string, password: string, host?: string, port: string, path: string,
 *   query?: string, fragment?: string}} Parts
 */

/** @type {Map<string, string>} The special schemes, and their default ports. */
const ports = new Map(
  Object.entries({ ftp: "21", file: "", http: "80", https: "443", ws: "80", wss: "443" }),
);

// What each part must have percent-encoded.
const FRAGMENT = /(?:[^!-~]|["<>`])+/g;
const QUERY = /(?:[^!-~]|["#<>])+/g;
const SPECIAL_QUERY = /(?:[^!-~]|["#<>'])+/g;
const PATH = /(?:[^!-~]|["#<>?`{}])+/g;
const USER = /[^\w!$%&'()*+,.~-]+/g;

/** @type {(parts: Parts) => boolean} */
const isOpaque = (parts) => parts.host === undefined && parts.path[0] !== "/";

/** @type {(parts: Parts, query: string | undefined) => string | undefined} */
const encodeQuery = (parts, query) =>
  query && percentEncode(query, ports.has(parts.scheme) ? SPECIAL_QUERY : QUERY);

/** @type {(parts: Parts, path: string) => string} */
function normalizePath(parts, path) {
  const isSpecial = ports.has(parts.scheme);
  if (!path) return isSpecial ? "/" : "";
  /** @type {string[]} */
  const segments = percentEncode(path, PATH).split(isSpecial ? /[/\\]/ : "/");
  if (!segments[0]) segments.shift();
  const isDrive = (/** @type {string} */ segment) => parts.scheme === "file" && /^[a-z][:|]$/i.test(segment);
  /** @type {string[]} */
  const kept = [];
  segments.forEach((segment, i) => {
    const dots = segment.length <= 6 ? segment.replace(/%2e/gi, ".") : "";
    if (dots === ".." && !(kept.length === 1 && isDrive(kept[0]))) kept.pop();
    if (dots !== "." && dots !== "..")
      kept.push(!kept.length && isDrive(segment) ? `${segment[0]}:` : segment);
    else if (i === segments.length - 1) kept.push("");
  });
  return `/${kept.join("/")}`;
}

/** @type {(parts: Parts, text: string) => boolean} */
function setHost(parts, text) {
  const isPlain = /^([a-z][a-z\d-]*\.)*[a-z][a-z\d-]*$/.test(text) || (!text && !ports.get(parts.scheme));
  const host = isPlain ? text : require("internal/url_host").parseHost(text, ports.has(parts.scheme));
  if (host !== undefined) parts.host = host === "localhost" && parts.scheme === "file" ? "" : host;
  return host !== undefined;
}

/** @type {(parts: Parts, digits: string) => boolean} */
function setPort(parts, digits) {
  if (!/^\d*$/.test(digits) || +digits > 65535) return false;
  parts.port = !digits || `${+digits}` === ports.get(parts.scheme) ? "" : `${+digits}`;
  return true;
}

/** @type {(text: string, separator: string, from?: number) => [string, string | undefined]} */
function cut(text, separator, from = 0) {
  const at = text.indexOf(separator, from);
  return at < 0 ? [text, undefined] : [text.slice(0, at), text.slice(at + 1)];
}

/** @type {(parts: Parts, authority: string) => boolean} */
function setAuthority(parts, authority) {
  if (parts.scheme === "file") return setHost(parts, authority);
  const at = authority.lastIndexOf("@");
  [parts.username, parts.password] = cut(authority.slice(0, Math.max(at, 0)), ":").map((text = "") =>
    percentEncode(text, USER),
  );
  const rest = authority.slice(at + 1);
  const [host, port] = cut(rest, ":", rest.indexOf("]"));
  return (host !== "" || !authority) && setHost(parts, host) && setPort(parts, port ?? "");
}

/**
 * Sets the authority and path from what is between the scheme and the query.
 * @type {(parts: Parts, rest: string, base: Parts | undefined) => boolean}
 */
function setLocation(parts, rest, base) {
  const isSpecial = ports.has(parts.scheme);
  const isFile = parts.scheme === "file";
  const slashed = isSpecial ? rest.replaceAll("\\", "/") : rest;
  if (isFile) parts.host = "";
  if (isFile && /^\/{0,2}[a-z][:|](\/|$)/i.test(slashed)) {
    rest = slashed.replace(/^\/*/, "/");
  } else if (slashed.startsWith("//") || (isSpecial && !isFile && !base)) {
    const start = isSpecial && !isFile ? slashed.search(/[^/]|$/) : 2;
    const end = `${slashed}/`.indexOf("/", start);
    if (!setAuthority(parts, rest.slice(start, end))) return false;
    rest = rest.slice(end);
  } else if (base) {
    Object.assign(parts, {
      username: base.username,
      password: base.password,
      host: base.host,
      port: base.port,
    });
    if (!rest) parts.query ??= base.query;
    if (slashed[0] !== "/")
      rest = rest ? (base.path.slice(0, base.path.lastIndexOf("/") + 1) || "/") + rest : base.path;
  } else if (!isSpecial && rest[0] !== "/") {
    parts.path = percentEncode(rest, /[^ -~]+/g);
    return true;
  }
  parts.path = normalizePath(parts, rest);
  return true;
}

/** @type {(value: unknown) => string} */
const clean = (value) => toText(value).replace(/[\t\n\r]/g, "");

/** @type {(input: unknown, baseInput?: unknown) => Parts | undefined} */
function parse(input, baseInput) {
  const base = baseInput === undefined ? undefined : parse(baseInput);
  if (baseInput !== undefined && !base) return;
  const [located, fragment] = cut(/[^\0- ](?:.*[^\0- ])?/s.exec(clean(input))?.[0] ?? "", "#");
  const [address, query] = cut(located, "?");
  const written = /^[a-z][a-z\d+.-]*(?=:)/i.exec(address)?.[0].toLowerCase();
  const scheme = written ?? base?.scheme;
  if (!scheme) return;
  /** @type {Parts} */
  const parts = { scheme, username: "", password: "", host: undefined, port: "", path: "" };
  parts.query = encodeQuery(parts, query);
  parts.fragment = fragment && percentEncode(fragment, FRAGMENT);
  if (base && !written && isOpaque(base))
    return located || fragment === undefined ? undefined : { ...base, fragment: parts.fragment };
  const isRelative = !written || (ports.has(written) && written === base?.scheme);
  if (setLocation(parts, address.slice(written ? written.length + 1 : 0), isRelative ? base : undefined))
    return parts;
}

/** @type {(input: unknown, base?: unknown) => Parts} */
function parseOrThrow(input, base) {
  const parts = parse(input, base);
  if (parts) return parts;
  throw Object.assign(
    new TypeError("Invalid URL"),
    { code: "ERR_INVALID_URL", input: `${input}` },
    base === undefined ? {} : { base: `${base}` },
  );
}

class URL {
  #parts;
  /** @type {InstanceType<typeof URLSearchParams> | undefined} */
  #parameters;
  // The parameters have changed since the query was written.
  #isStale = false;

  /** @param {unknown} input @param {unknown} [base] */
  constructor(input, base = undefined) {
    this.#parts = parseOrThrow(input, base);
  }
  /** @param {unknown} input @param {unknown} [base] */
  static canParse(input, base = undefined) {
    return Boolean(parse(input, base));
  }
  /** @param {unknown} input @param {unknown} [base] */
  static parse(input, base = undefined) {
    return URL.canParse(input, base) ? new URL(input, base) : null;
  }
  get #query() {
    if (this.#isStale) this.#parts.query = `${this.#parameters}` || undefined;
    this.#isStale = false;
    return this.#parts.query;
  }
  set #query(query) {
    this.#parts.query = query;
    this.#isStale = false;
    if (this.#parameters) attach(this.#parameters, query ?? "", () => (this.#isStale = true));
  }
  get #isRemote() {
    return this.#parts.host && this.#parts.scheme !== "file";
  }

  get href() {
    const { scheme, username, password, host, path, fragment } = this.#parts;
    const user = password ? `${username}:${password}@` : username && `${username}@`;
    const authority = host !== undefined ? `//${user}${this.host}` : path.startsWith("//") ? "/." : "";
    return `${scheme}:${authority}${path}${this.#query === undefined ? "" : `?${this.#query}`}${fragment === undefined ? "" : `#${fragment}`}`;
  }
  set href(text) {
    this.#parts = parseOrThrow(text);
    this.#query = this.#parts.query;
  }
  /** @returns {string} */
  get origin() {
    const { scheme, path } = this.#parts;
    if (scheme === "blob" && /^https?:/.test(path)) return URL.parse(path)?.origin ?? "null";
    return ports.get(scheme) ? `${scheme}://${this.host}` : "null";
  }
  get protocol() {
    return `${this.#parts.scheme}:`;
  }
  set protocol(text) {
    const parts = this.#parts;
    const scheme = /^[a-z][a-z\d+.-]*(?=:|$)/.exec(clean(text).toLowerCase())?.[0];
    if (!scheme || ports.has(scheme) !== ports.has(parts.scheme) || (ports.has(scheme) && !parts.host))
      return;
    if (scheme === "file" && (parts.username || parts.password || parts.port)) return;
    parts.scheme = scheme;
    setPort(parts, parts.port);
  }
  get username() {
    return this.#parts.username;
  }
  set username(text) {
    if (this.#isRemote) this.#parts.username = percentEncode(toText(text), USER);
  }
  get password() {
    return this.#parts.password;
  }
  set password(text) {
    if (this.#isRemote) this.#parts.password = percentEncode(toText(text), USER);
  }
  get host() {
    return this.port ? `${this.hostname}:${this.port}` : this.hostname;
  }
  set host(text) {
    const [authority] = clean(text).split(/[/\\?#]/);
    const [host, port] = cut(authority, ":", authority.indexOf("]"));
    if (!isOpaque(this.#parts) && setHost(this.#parts, host) && port) this.port = port;
  }
  get hostname() {
    return this.#parts.host ?? "";
  }
  set hostname(text) {
    if (!isOpaque(this.#parts)) setHost(this.#parts, clean(text).split(/[/\\?#]/)[0]);
  }
  get port() {
    return this.#parts.port;
  }
  set port(text) {
    const digits = /^(\d+|$)/.exec(clean(text));
    if (this.#isRemote && digits) setPort(this.#parts, digits[0]);
  }
  get pathname() {
    return this.#parts.path;
  }
  set pathname(text) {
    if (!isOpaque(this.#parts))
      this.#parts.path = normalizePath(this.#parts, clean(text) || (this.#parts.host ? "" : "/"));
  }
  get search() {
    return this.#query ? `?${this.#query}` : "";
  }
  set search(text) {
    this.#query = text === "" ? undefined : encodeQuery(this.#parts, clean(text).replace(/^\?/, ""));
  }
  get searchParams() {
    if (!this.#parameters) {
      this.#parameters = new URLSearchParams();
      this.#query = this.#parts.query;
    }
    return this.#parameters;
  }
  get hash() {
    return this.#parts.fragment ? `#${this.#parts.fragment}` : "";
  }
  set hash(text) {
    this.#parts.fragment = text === "" ? undefined : percentEncode(clean(text).replace(/^#/, ""), FRAGMENT);
  }
  toString() {
    return this.href;
  }
  toJSON() {
    return this.href;
  }
  get [Symbol.toStringTag]() {
    return "URL";
  }
  /** @param {number} depth @param {object} options @param {Function} inspect */
  [Symbol.for("nodejs.util.inspect.custom")](depth, options, inspect) {
    if (depth < 0) return this;
    const names =
      "href origin protocol username password host hostname port pathname search searchParams hash".split(
        " ",
      );
    return `${this.constructor.name} ${inspect(Object.fromEntries(names.map((name) => [name, Reflect.get(this, name)])), options)}`;
  }
}

module.exports = { URL };
