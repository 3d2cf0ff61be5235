// Hashes and random bytes, which tools use for caches and names.
"use strict";

const { Buffer } = require("buffer");
const errors = require("internal/errors");
const { dataOf, partOf } = require("internal/fs/arguments");

const BLOCK_SIZE = 64;
/** @type {(name: string) => string} */
const algorithmName = (name) => `${name}`.toLowerCase().replace("-", "");
/** @type {(data: unknown, encoding?: BufferEncoding) => Uint8Array} */
const bytesOf = (data, encoding) =>
  typeof data === "string" ? Buffer.from(data, encoding) : dataOf(data, undefined, "data");

class Hash {
  #algorithm;
  /** @type {Int32Array | undefined} */
  #state;
  #block = Buffer.alloc(BLOCK_SIZE);
  #size = 0;

  /** @param {string} name */
  constructor(name) {
    const digests = require("internal/digests");
    if (!Object.hasOwn(digests, algorithmName(name)))
      throw require("internal/missing").notProvided("crypto", `the hash ${name}`);
    this.#algorithm = digests[algorithmName(name)];
    this.#state = Int32Array.from(this.#algorithm.start);
  }
  /** @type {(data: unknown, encoding?: BufferEncoding) => this} */
  update(data, encoding) {
    if (!this.#state) throw errors.coded(Error, "ERR_CRYPTO_HASH_FINALIZED", "Digest already called");
    const bytes = bytesOf(data, encoding);
    const words = new DataView(this.#block.buffer, this.#block.byteOffset, BLOCK_SIZE);
    for (let offset = 0; offset < bytes.length;) {
      const used = this.#size % BLOCK_SIZE;
      const part = bytes.subarray(offset, offset + BLOCK_SIZE - used);
      this.#block.set(part, used);
      offset += part.length;
      this.#size += part.length;
      if (this.#size % BLOCK_SIZE === 0) this.#algorithm.compress(this.#state, words);
    }
    return this;
  }
  /** @type {(encoding?: any) => any} */
  digest(encoding) {
    const order = this.#algorithm.byteOrder;
    /** @type {Buffer & Open} */
    const padding = Buffer.alloc(((BLOCK_SIZE - 9 - this.#size) & (BLOCK_SIZE - 1)) + 9);
    padding[0] = 0x80;
    padding[`writeBigUInt64${order}`](BigInt(this.#size) * 8n, padding.length - 8);
    this.update(padding);
    const state = /** @type {Int32Array} */ (this.#state);
    /** @type {Buffer & Open} */
    const result = Buffer.alloc(state.byteLength);
    state.forEach((word, index) => result[`writeInt32${order}`](word, 4 * index));
    this.#state = undefined;
    return Buffer.isEncoding(encoding) ? result.toString(encoding) : result;
  }
}

/** @type {(name: string, secret: any) => Pick<Hash, "digest"> & {update: (data: unknown, encoding?: BufferEncoding) => object}} */
function createHmac(name, secret) {
  const key = Buffer.alloc(BLOCK_SIZE);
  secret = bytesOf(secret);
  key.set(secret.length > BLOCK_SIZE ? new Hash(name).update(secret).digest() : secret);
  const [inner, outer] = [0x36, 0x5c].map((mask) => new Hash(name).update(key.map((byte) => byte ^ mask)));
  return {
    update(data, encoding) {
      inner.update(data, encoding);
      return this;
    },
    digest: (encoding) => outer.update(inner.digest()).digest(encoding),
  };
}

/** @type {<T extends ArrayBufferView | ArrayBuffer>(target: T, offset?: number, size?: number) => T} */
function randomFillSync(target, offset, size) {
  require("binding:process").fillRandomly(
    partOf(ArrayBuffer.isView(target) ? target : new Uint8Array(target), offset, size),
  );
  return target;
}

/** @type {(size: number, callback?: Done) => any} */
function randomBytes(size, callback) {
  const bytes = randomFillSync(Buffer.alloc(size));
  return callback ? void require("internal/loop").complete(() => callback(null, bytes)) : bytes;
}

/** @type {(least: number, limit?: number) => number} */
function randomInt(least, limit) {
  if (limit === undefined) [least, limit] = [0, least];
  errors.checkInteger("min", least, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
  errors.checkInteger("max", limit, least + 1, least + 2 ** 48 - 1);
  for (const range = limit - least; ;) {
    const number = randomBytes(6).readUIntBE(0, 6);
    if (number < 2 ** 48 - (2 ** 48 % range)) return least + (number % range);
  }
}

function randomUUID() {
  const bytes = randomBytes(16);
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  return bytes.toString("hex").replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

/** @type {(view: ArrayBufferView) => ArrayBufferView} */
const getRandomValues = (view) => randomFillSync(view);

module.exports = require("internal/missing").createModule("crypto", {
  Hash,
  /** @param {string} name */
  createHash: (name) => new Hash(name),
  createHmac,
  /** @param {string} name @param {unknown} data */
  hash: (name, data, encoding = "hex") => new Hash(name).update(data).digest(encoding),
  getHashes: () => Object.keys(require("internal/digests")),
  randomBytes,
  randomFillSync,
  randomInt,
  randomUUID,
  getRandomValues,
  webcrypto: { getRandomValues, randomUUID },
});
