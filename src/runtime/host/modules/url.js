"use strict";

const { URL } = require("internal/url");
const { URLSearchParams, percentEncode, percentDecode } = require("internal/search_params");

const errors = () => require("internal/errors");

/** @type {(url: any) => string} */
function fileURLToPath(url) {
  if (typeof url === "string") url = new URL(url);
  if (!url?.href) throw errors().invalidType("path", "of type string or an instance of URL", url);
  if (url.protocol !== "file:")
    throw errors().coded(TypeError, "ERR_INVALID_URL_SCHEME", "The URL must be of scheme file");
  if (url.hostname)
    throw errors().coded(
      TypeError,
      "ERR_INVALID_FILE_URL_HOST",
      'File URL host must be "localhost" or empty on linux',
    );
  if (/%2f/i.test(url.pathname))
    throw errors().coded(
      TypeError,
      "ERR_INVALID_FILE_URL_PATH",
      "File URL path must not include encoded / characters",
    );
  return decodeURIComponent(url.pathname);
}

/** @type {(path: string) => object} */
function pathToFileURL(path) {
  const whole = require("path").resolve(path);
  return new URL(
    `file://${percentEncode(whole, /[\0- %\\?#[\]^|~]+/g)}${path.endsWith("/") && whole !== "/" ? "/" : ""}`,
  );
}

// The functions that came before the URL Standard, which take relative addresses too.

/** @type {(text: string, parsesQuery?: boolean, slashesStartHost?: boolean) => object} */
function parse(text, parsesQuery, slashesStartHost) {
  errors().checkType("url", "string", text);
  const escaped = percentEncode(
    text.trim().replace(/^[^?#]*/, (start) => start.replaceAll("\\", "/")),
    /[\t\n\r "'<>\\^`{|}]+/g,
  );
  const [, scheme, middle, search = null, hash = null] =
    /^([a-z\d+.-]+:)?([^?#]*)(\?[^#]*)?(#.*)?$/is.exec(escaped) ?? [];
  const protocol = scheme?.toLowerCase() ?? null;
  const isSlashed = /^(https?|ftp|gopher|file|wss?):$/.test(protocol ?? "");
  const slashes = (middle.startsWith("//") && Boolean(protocol || slashesStartHost)) || null;
  const hasHost = slashes || (protocol && !isSlashed && protocol !== "javascript:");
  const [, user, name, port, rest] = hasHost
    ? (/^(?:\/\/)?(?:([^/]*)@)?(\[[^\]]*\]|[^/:]*)(?::(\d*))?(.*)$/s.exec(middle) ?? [])
    : [];
  const host = hasHost ? name.toLowerCase() + (port ? `:${port}` : "") : null;
  const pathname = (rest ?? middle) || (isSlashed && host ? "/" : null);
  const query = parsesQuery
    ? require("querystring").parse(search?.slice(1) ?? "")
    : (search?.slice(1) ?? null);
  const hostname = name?.toLowerCase().replace(/^\[(.*)\]$/, "$1") ?? null;
  const path = pathname || search ? (pathname ?? "") + (search ?? "") : null;
  const url = {
    protocol,
    slashes,
    auth: user ? percentDecode(user) : null,
    host,
    port: port || null,
    hostname,
    hash,
    search,
    query,
    pathname,
    path,
  };
  return Object.assign(new Url(), url, { href: format(url) });
}

/** @type {(url: any, options?: {auth?: boolean, fragment?: boolean, search?: boolean}) => string} */
function format(url, { auth = true, fragment = true, search = true } = {}) {
  if (typeof url === "string") url = parse(url);
  if (url instanceof URL)
    return Object.assign(
      new URL(url),
      !auth && { username: "", password: "" },
      !fragment && { hash: "" },
      !search && { search: "" },
    ).href;
  const protocol = url.protocol?.replace(/([^:])$/, "$1:") ?? "";
  const name = /^[^[].*:/.test(url.hostname) ? `[${url.hostname}]` : url.hostname;
  const host = url.host || (name ? name + (url.port ? `:${url.port}` : "") : "");
  const user = host && url.auth ? `${encodeURIComponent(url.auth).replaceAll("%3A", ":")}@` : "";
  const hasSlashes =
    url.slashes || protocol === "file:" || (host && /^(https?|ftp|gopher|wss?):$/.test(protocol));
  /** @type {(mark: string, text?: string) => string} */
  const marked = (mark, text) => (!text ? "" : text[0] === mark ? text : mark + text);
  const path = percentEncode(url.pathname ?? "", /[#?]/g);
  const query = require("querystring").stringify(url.query);
  const end = marked("?", (url.search || query).replace("#", "%23")) + marked("#", url.hash);
  return hasSlashes
    ? `${protocol}//${user}${host}${marked("/", path)}${end}`
    : protocol + user + host + path + end;
}

/** @type {(from: string, to: string) => string} */
function resolve(from, to) {
  const { href } = new URL(to, new URL(from, "relative://"));
  if (!href.startsWith("relative://")) return href;
  return href.slice(
    "relative://".length + (/^\//.test(from) || /^\//.test(to) || !/^relative:\/{3}/.test(href) ? 0 : 1),
  );
}

class Url {
  format() {
    return format(this);
  }
}

/** @type {(domain: string) => string} */
const domainToASCII = (domain) => require("internal/url_host").parseHost(`${domain}`, true) ?? "";

module.exports = {
  Url,
  parse,
  resolve,
  format,
  URL,
  URLSearchParams,
  domainToASCII,
  pathToFileURL,
  fileURLToPath,
};
