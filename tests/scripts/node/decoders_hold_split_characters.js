const { StringDecoder } = require("string_decoder");
for (const name of ["utf8", "utf16le", "base64", "hex"]) {
  const decoder = new StringDecoder(name);
  const bytes = Buffer.from("a€😀", name === "utf16le" ? name : "utf8");
  console.log(
    JSON.stringify(
      [...bytes]
        .map((byte) => decoder.write(Buffer.of(byte)))
        .filter(Boolean)
        .join(name === "utf16le" ? "" : "|"),
    ),
    JSON.stringify(decoder.end(Buffer.of(0xe2))),
  );
}
const encoder = new TextEncoder(),
  target = new Uint8Array(5);
console.log(encoder.encode("é\ud800"), encoder.encode(), encoder.encodeInto("😀€", target), target);
const decoder = new TextDecoder();
console.log([
  decoder.decode(Uint8Array.of(0xef, 0xbb, 0xbf, 97, 0xff)),
  decoder.decode(),
  decoder.decode(Uint8Array.of(97).buffer),
]);
console.log(
  [0xe2, 0x82, 0xac, 0xe2].map((byte) => decoder.decode(Uint8Array.of(byte), { stream: true })),
  decoder.decode(),
);
console.log(
  new TextDecoder("utf-16le").decode(Uint8Array.of(0xff, 0xfe, 97, 0)),
  new TextDecoder("utf-16be").decode(Uint8Array.of(0, 98)),
  new TextDecoder("latin1").decode(Uint8Array.of(0xe9)),
);
for (const action of [
  () => new TextDecoder("utf8", { fatal: true }).decode(Uint8Array.of(0xff)),
  () => new TextDecoder("nope"),
  () => new StringDecoder("nope"),
])
  try {
    action();
  } catch (error) {
    console.log(error.code, error.message);
  }
console.log(new TextDecoder("utf8", { fatal: true }).decode(encoder.encode("\ufffd")).length);

// expect: "a|€|😀" "�"
// expect: "a€😀" ""
// expect: "YeKC|rPCf" "mIDi"
// expect: "61|e2|82|ac|f0|9f|98|80" "e2"
// expect: Uint8Array(5) [ 195, 169, 239, 191, 189 ] Uint8Array(0) [] { read: 2, written: 4 } Uint8Array(5) [ 240, 159, 152, 128, 0 ]
// expect: [ 'a�', '', 'a' ]
// expect: [ '', '', '€', '' ] �
// expect: a b é
// expect: ERR_ENCODING_INVALID_ENCODED_DATA The encoded data was not valid for encoding utf-8
// expect: ERR_ENCODING_NOT_SUPPORTED The "nope" encoding is not supported
// expect: ERR_UNKNOWN_ENCODING Unknown encoding: nope
// expect: 1
