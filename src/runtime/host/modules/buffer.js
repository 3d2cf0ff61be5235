// The binding gives Buffer.prototype, with its methods for numbers of a fixed size.
"use strict";

const {
  prototype,
  nameEncoding,
  allocate,
  share,
  encode,
  decode,
  measure,
  write,
  copy,
  compare,
  find,
} = require("binding:buffer");

const errors = () => require("internal/errors");
const MAX_LENGTH = 2 ** 32;
const MAX_STRING_LENGTH = 2 ** 29 - 24;
const BYTES = "an instance of Buffer or Uint8Array";

/** @type {any} */
const Buffer = function Buffer(
  /** @type {any} */ value,
  /** @type {any} */ second,
  /** @type {any} */ third,
) {
  return typeof value === "number" ? statics.alloc(value) : statics.from(value, second, third);
};

/** @type {(...values: unknown[]) => any} */
const construct = (...values) => Reflect.construct(Uint8Array, values, Buffer);

/** @type {(value: any) => value is ArrayBuffer} */
const isArrayBuffer = (value) => value instanceof ArrayBuffer;

/** @type {(name: string, value: unknown) => void} */
function checkBytes(name, value) {
  if (!(value instanceof Uint8Array)) throw errors().invalidType(name, BYTES, value);
}

/** @type {(name: string, value: any, most?: number) => number} */
function checkPosition(name, value, most = MAX_LENGTH) {
  if (value >>> 0 !== value || value > most) errors().checkInteger(name, value, 0, most);
  return value;
}

/** @type {(size: number) => any} */
function create(size) {
  if (typeof size !== "number") throw errors().invalidType("size", "number", size);
  if (!(size >= 0 && size <= MAX_LENGTH)) throw errors().outOfRange("size", `>= 0 && <= ${MAX_LENGTH}`, size);
  return allocate(prototype, size);
}

/** @type {(buffer: ArrayBuffer, offset: any, length: any) => any} */
function fromArrayBuffer(buffer, offset, length) {
  offset = +offset || 0;
  if (offset > buffer.byteLength) throw errors().outOfBounds("offset");
  if (length > buffer.byteLength - offset) throw errors().outOfBounds("length");
  return construct(buffer, offset, length === undefined ? length : Math.max(+length || 0, 0));
}

/** @type {(items: any) => any} */
function fromArrayLike(items) {
  const buffer = allocate(prototype, items.length);
  if (buffer.length) buffer.set(items);
  return buffer;
}

/** @type {(value: any, encoding: any, length: any) => any} */
function fromObject(value, encoding, length) {
  if (isArrayBuffer(value)) return fromArrayBuffer(value, encoding, length);
  const inner = value.valueOf?.();
  if (inner && inner !== value && (typeof inner === "string" || typeof inner === "object"))
    return statics.from(inner, encoding, length);
  if (value.length !== undefined || isArrayBuffer(value.buffer)) return fromArrayLike(value);
  if (value.type === "Buffer" && Array.isArray(value.data)) return fromArrayLike(value.data);
  const text = value[Symbol.toPrimitive]?.("string");
  if (typeof text === "string") return statics.from(text, encoding);
}

/** @type {Record<string, any>} */
const statics = {
  poolSize: 8192,
  /** @type {(value: any, encoding?: any, length?: any) => any} */
  from(value, encoding, length) {
    if (typeof value === "string")
      return encode(prototype, value, typeof encoding === "string" ? encoding : undefined);
    const buffer = typeof value === "object" && value && fromObject(value, encoding, length);
    if (buffer) return buffer;
    const expected = "of type string or an instance of Buffer, ArrayBuffer, or Array or an Array-like Object";
    throw errors().invalidType("first argument", expected, value);
  },
  /** @type {(view: any, offset?: number, length?: number) => any} */
  copyBytesFrom(view, offset = 0, length = view.length) {
    const part = view.subarray(checkPosition("offset", offset), offset + checkPosition("length", length));
    return fromArrayLike(share(prototype, part));
  },
  /** @type {(...bytes: number[]) => any} */
  of: (...bytes) => fromArrayLike(bytes),
  /** @type {(size: number, fill?: any, encoding?: string) => any} */
  alloc: (size, fill, encoding) =>
    fill && size ? create(size).fill(fill, 0, undefined, encoding) : create(size),
  /** @type {(size: number) => any} */
  allocUnsafe: (size) => create(size),
  /** @type {(size: number) => any} */
  allocUnsafeSlow: (size) => create(size),
  /** @type {(value: unknown) => boolean} */
  isBuffer: (value) => value instanceof Buffer,
  /** @type {(left: any, right: any) => number} */
  compare(left, right) {
    checkBytes("buf1", left);
    checkBytes("buf2", right);
    return compare(left, 0, null, right);
  },
  /** @type {(name: unknown) => boolean} */
  isEncoding: (name) => typeof name === "string" && Boolean(nameEncoding(name)),
  /** @type {(list: Uint8Array[], length?: number) => any} */
  concat(list, length) {
    if (!Array.isArray(list)) throw errors().invalidType("list", "an instance of Array", list);
    let total = 0;
    for (let i = 0; i < list.length; i++) {
      if (!(list[i] instanceof Uint8Array)) checkBytes(`list[${i}]`, list[i]);
      total += list[i].length;
    }
    const buffer = create(length === undefined || !list.length ? total : checkPosition("length", length));
    for (let i = 0, offset = 0; i < list.length; i++) offset += copy(list[i], 0, null, buffer, offset);
    return buffer;
  },
  /** @type {(value: any, encoding?: string) => number} */
  byteLength(value, encoding) {
    if (typeof value === "string") return measure(value, encoding && nameEncoding(encoding));
    if (ArrayBuffer.isView(value) || isArrayBuffer(value)) return value.byteLength;
    throw errors().invalidType("string", "of type string or an instance of Buffer or ArrayBuffer", value);
  },
};

/** @type {(buffer: Uint8Array, needle: any, from: any, encoding: any, isForward: boolean) => number} */
function search(buffer, needle, from, encoding, isForward) {
  if (typeof from === "string") [from, encoding] = [undefined, from];
  from = Math.trunc(+from);
  if (Number.isNaN(from)) from = isForward ? 0 : buffer.length;
  if (from < 0) from += buffer.length;
  if (typeof needle === "string") needle = encode(prototype, needle, encoding);
  else if (typeof needle === "number") needle &= 255;
  else if (!(needle instanceof Uint8Array))
    throw errors().invalidType("value", `one of type number or string or ${BYTES}`, needle);
  return from < 0 && !isForward && needle.length !== 0 ? -1 : find(buffer, needle, from, isForward);
}

/** @type {(buffer: Uint8Array, size: number) => Uint8Array} */
function swap(buffer, size) {
  if (buffer.length % size)
    throw errors().coded(
      RangeError,
      "ERR_INVALID_BUFFER_SIZE",
      `Buffer size must be a multiple of ${size * 8}-bits`,
    );
  for (let start = 0; start < buffer.length; start += size)
    for (let low = start, high = start + size - 1; low < high; low++, high--) {
      const byte = buffer[low];
      buffer[low] = buffer[high];
      buffer[high] = byte;
    }
  return buffer;
}

/** @type {(name: string, value: any, most: number) => number} */
function copyPosition(name, value, most) {
  const position = Math.floor(+value) || 0;
  if (position >= 0 && position <= most) return position;
  throw errors().outOfRange(name, most < Infinity ? `>= 0 && <= ${most}` : ">= 0", position);
}

/** @type {Record<string | symbol, any> & ThisType<any>} */
const methods = {
  /** @param {string} [encoding] @param {any} [start] @param {any} [end] */
  toString(encoding, start, end) {
    return decode(encoding, this, +start || 0, end === undefined ? end : +end);
  },
  /** @param {string} text @param {any} [offset] @param {any} [length] @param {any} [encoding] */
  write(text, offset = 0, length, encoding) {
    if (typeof offset === "string" && length === undefined) [offset, encoding] = [0, offset];
    if (typeof length === "string") [length, encoding] = [undefined, length];
    checkPosition("offset", offset, this.length);
    if (typeof text !== "string")
      throw errors().coded(TypeError, "ERR_INVALID_ARG_TYPE", "argument must be a string");
    const end = length === undefined ? null : offset + checkPosition("length", length, this.length);
    return write(text, encoding, this, offset, end);
  },
  /** @param {any} value @param {any} [start] @param {any} [end] @param {any} [encoding] */
  fill(value, start = 0, end, encoding) {
    if (typeof value === "string" && typeof start === "string") [start, encoding] = [0, start];
    if (typeof value === "string" && typeof end === "string") [end, encoding] = [undefined, end];
    checkPosition("offset", start);
    end = checkPosition("end", end ?? this.length, this.length);
    const pattern = value && typeof value === "string" ? encode(prototype, value, encoding) : value;
    if (!ArrayBuffer.isView(pattern)) return Uint8Array.prototype.fill.call(this, pattern, start, end);
    if (!pattern.byteLength && start < end) throw errors().invalidValue("value", value);
    for (let next = start, count = copy(pattern, 0, null, this, start, end); count;)
      count = copy(this, start, (next += count), this, next, end);
    return this;
  },
  /** @param {any} target @param {any} [targetStart] @param {any} [start] @param {any} [end] */
  copy(target, targetStart, start, end) {
    if (!ArrayBuffer.isView(target)) checkBytes("target", target);
    targetStart = copyPosition("targetStart", targetStart, Infinity);
    start = copyPosition("sourceStart", start, this.length);
    return copy(
      this,
      start,
      end === undefined ? end : copyPosition("sourceEnd", end, Infinity),
      target,
      targetStart,
    );
  },
  /** @param {any} other */
  equals(other) {
    checkBytes("otherBuffer", other);
    return this.length === other.length && !compare(this, 0, null, other);
  },
  /** @param {any} target @param {number} [targetEnd] @param {number} [end] */
  compare(target, targetStart = 0, targetEnd, start = 0, end) {
    checkBytes("target", target);
    checkPosition("targetStart", targetStart);
    checkPosition("targetEnd", targetEnd ?? 0, target.length);
    checkPosition("sourceStart", start);
    checkPosition("sourceEnd", end ?? 0, this.length);
    return compare(this, start, end, target, targetStart, targetEnd);
  },
  /** @param {any} needle @param {any} [from] @param {any} [encoding] */
  indexOf(needle, from, encoding) {
    return search(this, needle, from, encoding, true);
  },
  /** @param {any} needle @param {any} [from] @param {any} [encoding] */
  lastIndexOf(needle, from, encoding) {
    return search(this, needle, from, encoding, false);
  },
  /** @param {any} needle @param {any} [from] @param {any} [encoding] */
  includes(needle, from, encoding) {
    return search(this, needle, from, encoding, true) >= 0;
  },
  /** @param {number} [start] @param {number} [end] */
  subarray(start, end) {
    return share(prototype, this, start, end);
  },
  /** @param {number} [start] @param {number} [end] */
  slice(start, end) {
    return share(prototype, this, start, end);
  },
  swap16() {
    return swap(this, 2);
  },
  swap32() {
    return swap(this, 4);
  },
  swap64() {
    return swap(this, 8);
  },
  toJSON() {
    return { type: "Buffer", data: Array.from(this) };
  },
  /** @param {number} [_depth] @param {object} [options] */
  inspect(_depth, options) {
    const shown = module.exports.INSPECT_MAX_BYTES;
    const rest = this.length - shown;
    const parts = [decode("hex", this, 0, shown).replace(/(..)(?=.)/g, "$1 ")];
    if (rest > 0) parts[0] += ` ... ${rest} more byte${rest > 1 ? "s" : ""}`;
    const keys = options ? require("binding:util").namedKeys(this, false) : [];
    if (keys.length) {
      const extras = Object.fromEntries(keys.map((/** @type {string} */ key) => [key, this[key]]));
      parts.push(
        require("internal/inspect")
          .inspect(extras, { ...options, breakLength: Infinity, compact: true })
          .slice(2, -2),
      );
    }
    return `<${this.constructor.name} ${parts.filter(Boolean).join(", ")}>`;
  },
};
methods.toLocaleString = methods.toString;
methods[Symbol.for("nodejs.util.inspect.custom")] = methods.inspect;

/**
 * The bytes of one number. Only a BigInt has more than six.
 * @type {(buffer: any, offset: any, size: number, isBig: boolean) => Uint8Array}
 */
function field(buffer, offset, size, isBig) {
  if (!isBig && (size >>> 0 !== size || size < 1 || size > 6))
    errors().checkInteger("byteLength", size, 1, 6, "and");
  if (offset >>> 0 !== offset || offset + size > buffer.length)
    throw errors().outsideBuffer(offset, buffer.length - size);
  return share(prototype, buffer, offset, offset + size);
}

/** @type {(value: number | bigint, bits: number, isSigned: boolean) => void} */
function checkInterval(value, bits, isSigned) {
  const limit = 2 ** (bits - +isSigned);
  if (!(value >= limit || value < (isSigned ? -limit : 0))) return;
  if (bits <= 32) throw errors().outsideInterval(value, isSigned ? -limit : 0, limit - 1);
  const n = typeof value === "bigint" ? "n" : "";
  const power = `2${n} ** ${bits - +isSigned}${n}`;
  throw errors().outOfRange("value", `>= ${isSigned ? `-(${power})` : `0${n}`} and < ${power}`, value);
}

// Integers of one to six bytes, and BigInts.
for (const name of ["Int", "UInt", "Uint"])
  for (const order of ["LE", "BE"]) {
    const isSigned = name === "Int";
    const isLittle = order === "LE";
    const element = isSigned ? "BigInt64" : "BigUint64";
    /** @type {(buffer: any, offset: number) => any} */
    const viewAt = (buffer, offset) =>
      new DataView(buffer.buffer, field(buffer, offset, 8, true).byteOffset, 8);
    methods[`read${name}${order}`] = function (/** @type {number} */ offset, /** @type {number} */ size) {
      const bytes = field(this, offset ?? null, size, false);
      let value = 0;
      for (let i = 0; i < size; i++) value = value * 256 + bytes[isLittle ? size - 1 - i : i];
      return isSigned && value >= 256 ** size / 2 ? value - 256 ** size : value;
    };
    methods[`write${name}${order}`] = function (
      /** @type {number} */ value,
      /** @type {number} */ offset,
      /** @type {number} */ size,
    ) {
      const bytes = field(this, offset ?? null, size, false);
      checkInterval((value = Math.trunc(value)), size * 8, isSigned);
      for (let i = 0; i < size; i++, value = Math.floor(value / 256))
        bytes[isLittle ? i : size - 1 - i] = value;
      return offset + size;
    };
    methods[`readBig${name}64${order}`] = function (offset = 0) {
      return viewAt(this, offset)[`get${element}`](0, isLittle);
    };
    methods[`writeBig${name}64${order}`] = function (/** @type {bigint} */ value, offset = 0) {
      checkInterval(value, 64, isSigned);
      viewAt(this, offset)[`set${element}`](0, value, isLittle);
      return offset + 8;
    };
  }

for (const name of ["ascii", "base64", "base64url", "hex", "latin1", "ucs2", "utf8"]) {
  methods[`${name}Slice`] = function (/** @type {number} */ start, /** @type {number} */ end) {
    return decode(name, this, start, end);
  };
  methods[`${name}Write`] = function (/** @type {string} */ text, offset = 0, length = Infinity) {
    return write(text, name, this, offset, offset + length);
  };
}

Object.setPrototypeOf(Buffer, Uint8Array);
Buffer.prototype = Object.assign(prototype, methods);
Object.defineProperty(prototype, "constructor", { value: Buffer, writable: true, configurable: true });
Object.assign(Buffer, statics);
// What `map` and `filter` call, which must not go through Buffer's own handling of arguments.
Object.defineProperty(Buffer, Symbol.species, {
  value: function (/** @type {unknown[]} */ ...values) {
    return construct(...values);
  },
  configurable: true,
});

/** @type {(message?: string) => Error} */
const invalidCharacter = (message = "Invalid character") =>
  new DOMException(message, "InvalidCharacterError");

/** @type {(text: string) => string} */
function btoa(text) {
  if (/[\u0100-\uffff]/.test((text = `${text}`))) throw invalidCharacter();
  return decode("base64", encode(prototype, text, "latin1"));
}

/** @type {(text: string) => string} */
function atob(text) {
  let digits = `${text}`.replace(/[\t\n\f\r ]+/g, "");
  if (digits.length % 4 === 0 && digits.endsWith("="))
    digits = digits.slice(0, digits.endsWith("==") ? -2 : -1);
  if (/[^A-Za-z0-9+/]/.test(digits)) throw invalidCharacter();
  if (digits.length % 4 === 1) throw invalidCharacter("The string to be decoded is not correctly encoded.");
  return decode("latin1", encode(prototype, digits, "base64"));
}

module.exports = {
  Buffer,
  SlowBuffer: function SlowBuffer(/** @type {number} */ size) {
    return create(size);
  },
  /** @type {(bytes: any) => boolean} */
  isUtf8: (bytes) => !compare(bytes, 0, null, encode(prototype, decode("utf8", bytes))),
  /** @type {(bytes: any) => boolean} */
  isAscii: (bytes) => decode("ascii", bytes) === decode("latin1", bytes),
  kMaxLength: MAX_LENGTH,
  kStringMaxLength: MAX_STRING_LENGTH,
  btoa,
  atob,
  constants: { MAX_LENGTH, MAX_STRING_LENGTH },
  INSPECT_MAX_BYTES: 50,
};
