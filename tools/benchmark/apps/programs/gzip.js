// A text's round trip through gzip.
import { gunzipSync, gzipSync, strToU8 } from "fflate/browser";

/** @param {string} text */
export default function roundTrip(text) {
  const archive = gzipSync(strToU8(text, true), { mtime: 0 });
  return [archive.length, gunzipSync(archive).length, ...archive.subarray(-1000)].join(" ");
}
