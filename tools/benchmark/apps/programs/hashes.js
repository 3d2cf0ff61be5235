// Three digests of a text.
import { blake2s } from "@noble/hashes/blake2.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { sha3_256 } from "@noble/hashes/sha3.js";

/** @param {string} text */
export default function digests(text) {
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  return [...sha256(bytes), ...sha3_256(bytes), ...blake2s(bytes)].join(" ");
}
