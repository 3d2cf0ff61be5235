// The host parser of the WHATWG URL Standard. Each function gives undefined for what is not valid.
"use strict";

const { percentEncode, percentDecode } = require("internal/search_params");

const NUMBER = /^(0x[\da-f]*|\d+)$/;

/** @type {(parts: string[]) => string | undefined} */
function parseIpv4(parts) {
  let address = 0;
  for (const [i, part] of parts.entries()) {
    const number = !NUMBER.test(part) ? NaN : Number(part.replace(/^0x/, "0x0").replace(/^0(?=\d)/, "0o"));
    const isLast = i === parts.length - 1;
    if (i > 3 || !(number < 256 ** (isLast ? 4 - i : 1))) return;
    address += isLast ? number : number * 256 ** (3 - i);
  }
  return [24, 16, 8, 0].map((shift) => (address >>> shift) & 255).join(".");
}

/** @type {(text: string) => string | undefined} */
function parseIpv6(text) {
  const halves = text
    .replace(/(?<=:)(?:(?:0|[1-9]\d*)\.){3}(?:0|[1-9]\d*)$/, (dotted) => {
      const [a, b, c, d] = dotted.split(".").map(Number);
      return (a | b | c | d) > 255 ? "?" : `${(a * 256 + b).toString(16)}:${(c * 256 + d).toString(16)}`;
    })
    .split("::")
    .map((half) => (half ? half.split(":") : []));
  const missing = 8 - halves.flat().length;
  if (
    halves.length > 2 ||
    (halves[1] ? missing < 1 : missing) ||
    !halves.flat().every((group) => /^[\da-f]{1,4}$/i.test(group))
  )
    return;
  const groups = [...halves[0], ..."0".repeat(missing), ...(halves[1] ?? [])];
  const whole = groups.map((group) => parseInt(group, 16).toString(16)).join(":");
  for (let count = 8; count > 1; count--) {
    const shorter = whole.replace(new RegExp(`(^|:)0(:0){${count - 1}}(:|$)`), "::");
    if (shorter !== whole) return `[${shorter}]`;
  }
  return `[${whole}]`;
}

/**
 * RFC 3492.
 * @type {(label: string) => string}
 */
function toPunycode(label) {
  const points = Array.from(label, (character) => character.codePointAt(0) ?? 0);
  const basic = label.replace(/\P{ASCII}/gu, "");
  if (basic === label) return label;
  const digit = (/** @type {number} */ value) => ((value + 10) % 36).toString(36);
  let [text, done, delta, bias, previous] = [basic && `${basic}-`, basic.length, 0, 72, 128];
  for (const current of new Set(points.filter((point) => point > 127).sort((left, right) => left - right))) {
    delta += (current - previous) * (done + 1);
    for (const point of points) {
      if (point < current) delta++;
      if (point !== current) continue;
      let rest = delta;
      for (let k = 36, threshold; rest >= (threshold = Math.min(Math.max(k - bias, 1), 26)); k += 36) {
        text += digit(threshold + ((rest - threshold) % (36 - threshold)));
        rest = Math.floor((rest - threshold) / (36 - threshold));
      }
      text += digit(rest);
      delta = Math.floor(delta / (done++ === basic.length ? 700 : 2));
      delta += Math.floor(delta / done);
      for (bias = 0; delta > 455; bias += 36) delta = Math.floor(delta / 35);
      bias += Math.floor((36 * delta) / (delta + 38));
      delta = 0;
    }
    delta++;
    previous = current + 1;
  }
  return `xn--${text}`;
}

/** @type {(text: string, isSpecial: boolean) => string | undefined} */
exports.parseHost = function parseHost(text, isSpecial) {
  if (text[0] === "[") return text.endsWith("]") ? parseIpv6(text.slice(1, -1)) : undefined;
  if (!isSpecial) return /[\0 #/:<>?@[\\\]^|]/.test(text) ? undefined : percentEncode(text, /[^ -~]+/g);
  const domain = percentDecode(text)
    .normalize("NFKC")
    .toLowerCase()
    .replaceAll("\u3002", ".")
    .replaceAll("\xad", "");
  if (!domain || /[\p{Cc}\s#%/:<>?@[\\\]^|\ufffd]/u.test(domain)) return;
  const parts = domain.replace(/\.$/, "").split(".");
  return NUMBER.test(parts[parts.length - 1])
    ? parseIpv4(parts)
    : domain.split(".").map(toPunycode).join(".");
};
