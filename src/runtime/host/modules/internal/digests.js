// MD5 (RFC 1321), SHA-1 and SHA-256 (FIPS 180-4): each one's first state, and its step for a 64-byte block.
"use strict";

/** @typedef {(state: Int32Array, block: DataView) => void} Compress */

/** @type {(word: number, distance: number) => number} */
const rotate = (word, distance) => (word << distance) | (word >>> (32 - distance));
/** @type {(number: number) => number} */
const fractionBits = (number) => ((number % 1) * 2 ** 32) | 0;
/** @type {(state: Int32Array, ...words: number[]) => void} */
const accumulate = (state, ...words) => words.forEach((word, index) => (state[index] += word));

/** @type {number[]} */
const primes = [];
for (let number = 2; primes.length < 64; number++)
  if (primes.every((prime) => number % prime)) primes.push(number);

const sines = Int32Array.from(primes, (_, index) => fractionBits(Math.abs(Math.sin(index + 1))));
const cubeRoots = Int32Array.from(primes, (prime) => fractionBits(Math.cbrt(prime)));
const md5Distances = [7, 12, 17, 22, 5, 9, 14, 20, 4, 11, 16, 23, 6, 10, 15, 21];
const sha1Constants = [2, 3, 5, 10].map((number) => (Math.sqrt(number) * 2 ** 30) | 0);
const counting = [0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476];
const schedule = new Int32Array(80);

/** @type {Compress} */
function md5(state, block) {
  let [a, b, c, d] = state;
  for (let step = 0; step < 64; step++) {
    const round = step >> 4;
    const mixed =
      round === 0
        ? (b & c) | (~b & d)
        : round === 1
          ? (d & b) | (~d & c)
          : round === 2
            ? b ^ c ^ d
            : c ^ (b | ~d);
    const index = round === 0 ? step : round === 1 ? 5 * step + 1 : round === 2 ? 3 * step + 5 : 7 * step;
    const sum = (a + mixed + sines[step] + block.getInt32(4 * (index & 15), true)) | 0;
    a = d;
    d = c;
    c = b;
    b = (b + rotate(sum, md5Distances[4 * round + (step & 3)])) | 0;
  }
  accumulate(state, a, b, c, d);
}

/** @type {Compress} */
function sha1(state, block) {
  let [a, b, c, d, e] = state;
  for (let step = 0; step < 80; step++) {
    schedule[step] =
      step < 16
        ? block.getInt32(4 * step)
        : rotate(schedule[step - 3] ^ schedule[step - 8] ^ schedule[step - 14] ^ schedule[step - 16], 1);
    const round = (step / 20) | 0;
    const mixed = round === 0 ? (b & c) | (~b & d) : round === 2 ? (b & c) | (b & d) | (c & d) : b ^ c ^ d;
    const sum = (rotate(a, 5) + mixed + e + sha1Constants[round] + schedule[step]) | 0;
    e = d;
    d = c;
    c = rotate(b, 30);
    b = a;
    a = sum;
  }
  accumulate(state, a, b, c, d, e);
}

/** @type {(step: number) => number} */
function expand(step) {
  const far = schedule[step - 15];
  const near = schedule[step - 2];
  return (
    schedule[step - 16] +
    (rotate(far, 25) ^ rotate(far, 14) ^ (far >>> 3)) +
    schedule[step - 7] +
    (rotate(near, 15) ^ rotate(near, 13) ^ (near >>> 10))
  );
}

/** @type {Compress} */
function sha256(state, block) {
  let [a, b, c, d, e, f, g, h] = state;
  for (let step = 0; step < 64; step++) {
    schedule[step] = step < 16 ? block.getInt32(4 * step) : expand(step);
    const first =
      (h +
        (rotate(e, 26) ^ rotate(e, 21) ^ rotate(e, 7)) +
        ((e & f) ^ (~e & g)) +
        cubeRoots[step] +
        schedule[step]) |
      0;
    const second = (rotate(a, 30) ^ rotate(a, 19) ^ rotate(a, 10)) + ((a & b) ^ (a & c) ^ (b & c));
    h = g;
    g = f;
    f = e;
    e = (d + first) | 0;
    d = c;
    c = b;
    b = a;
    a = (first + second) | 0;
  }
  accumulate(state, a, b, c, d, e, f, g, h);
}

module.exports = {
  md5: { start: counting, compress: md5, byteOrder: "LE" },
  sha1: { start: [...counting, 0xc3d2e1f0], compress: sha1, byteOrder: "BE" },
  sha256: {
    start: primes.slice(0, 8).map((prime) => fractionBits(Math.sqrt(prime))),
    compress: sha256,
    byteOrder: "BE",
  },
};
