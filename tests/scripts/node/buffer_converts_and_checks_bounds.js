const log = console.log;
const fail = (action) => {
  try {
    log(action());
  } catch (error) {
    log(error.name, error.code, error.message);
  }
};
for (const name of ["utf8", "UTF-16LE", "latin1", "ascii"])
  log(Buffer.from("aé€😀\ud800", name), Buffer.byteLength("aé€😀\ud800", name));
for (const name of ["utf8", "ucs2", "binary", "ascii", "hex", "base64", "base64url"])
  log(escape(Buffer.from([97, 0xc3, 0xa9, 0xff, 0xfe]).toString(name)));
for (const text of ["aGVsbG8=", "aGVsbG8", "aG Vs\nbG8*", "-_+/", "YQ==YQ==", "a", ""])
  log(Buffer.from(text, "base64"));
log(Buffer.from("1g22", "hex"), Buffer.from("12345", "hex"), Buffer.from("AbzZ", "hex"));
log(
  Buffer.from([257, -1, "2"]),
  Buffer.from(new Uint16Array([258])),
  Buffer.from({ type: "Buffer", data: [1] }),
  Buffer.from(Object("a")),
  Buffer.of(1),
);
const shared = new ArrayBuffer(4),
  view = Buffer.from(shared, 1, 2);
view.slice(-1)[0] = 9;
log(
  new Uint8Array(shared),
  view.byteOffset,
  view.subarray(1) instanceof Buffer,
  view.map((x) => x + 1),
  view.filter(Boolean),
  JSON.stringify(view),
);
log(
  Buffer.alloc(5, "ab"),
  Buffer.alloc(3, 257),
  Buffer.alloc(4, "ff00", "hex"),
  Buffer.alloc(5).fill("é", 1, 4),
  Buffer.alloc(2, 1).fill(""),
  Buffer.alloc(52),
);
log(
  Buffer.concat([Buffer.of(1), Uint8Array.of(2, 3)]),
  Buffer.concat([Buffer.of(1, 2)], 1),
  Buffer.concat([Buffer.of(1)], 3),
  Buffer.concat([]),
);
const text = Buffer.from("hello hello");
log(
  text.indexOf("llo"),
  text.indexOf("llo", -5),
  text.lastIndexOf("he"),
  text.lastIndexOf("he", 5),
  text.indexOf(111),
  text.includes("z"),
  text.indexOf(""),
  text.indexOf("", 99),
  text.indexOf("6c", "hex"),
  text.lastIndexOf("h", -99),
);
log(
  text.toString("utf8", 1, 3),
  text.toString(undefined, -1, 2),
  text.toString("utf8", 9, 99),
  text.toString("utf8", 3, 1),
  `${text}`,
);
const small = Buffer.alloc(4);
log(
  small.write("a€€"),
  small.write("zz", 3),
  small.write("ffff", 0, 1, "hex"),
  small,
  text.copy(small, 1, 6),
  small,
);
log(
  Buffer.compare(Buffer.of(1), Buffer.of(1, 0)),
  text.compare(text, 0, 5, 6),
  text.equals(Buffer.from(text)),
  Buffer.isBuffer(new Uint8Array()),
  Buffer.isEncoding("Hex"),
  Buffer.isEncoding("x"),
);
const numbers = Buffer.alloc(8);
for (const [name, value] of [
  ["UInt8", 200],
  ["Int8", -3],
  ["UInt16BE", 0x1234],
  ["Int16LE", -2],
  ["UInt32LE", 2 ** 32 - 2],
  ["Int32BE", -5],
  ["FloatBE", 1.5],
  ["DoubleLE", Math.PI],
  ["BigInt64BE", -2n],
  ["BigUInt64LE", 2n ** 63n],
])
  log(numbers.fill(0)[`write${name}`](value), numbers, numbers[`read${name}`]());
log(
  numbers.writeIntBE(-(2 ** 40), 1, 6),
  numbers.readIntBE(1, 6),
  numbers.readUIntLE(0, 3),
  numbers.swap16().toString("hex"),
  numbers.swap64(),
);
for (const action of [
  () => Buffer.from(1),
  () => Buffer.alloc(-1),
  () => Buffer.alloc("1"),
  () => text.toString("x"),
  () => small.readUInt16LE(3),
  () => small.readDoubleBE(),
  () => small.readInt8(0.5),
  () => small.readInt8("0"),
  () => small.writeUInt8(256),
  () => small.writeInt16BE(-40000),
  () => small.write("a", 5),
  () => Buffer.concat([1]),
  () => small.readIntLE(0, 7),
  () => numbers.writeBigUInt64BE(-1n),
  () => Buffer.of(1).swap16(),
  () => Buffer.from(shared, 5),
  () => small.fill("zz", "hex"),
  () => small.copy(small, -1),
  () => text.indexOf({}),
])
  fail(action);
log(btoa("hé"), atob(" aO k= "), Object.assign(Buffer.of(1), { tag: 2 }));
for (const action of [() => btoa("€"), () => atob("a"), () => atob("a*==")]) fail(action);

// expect: <Buffer 61 c3 a9 e2 82 ac f0 9f 98 80 ef bf bd> 13
// expect: <Buffer 61 00 e9 00 ac 20 3d d8 00 de 00 d8> 12
// expect: <Buffer 61 e9 ac 3d 00 00> 6
// expect: <Buffer 61 e9 ac 3d 00 00> 6
// expect: a%E9%uFFFD%uFFFD
// expect: %uC361%uFFA9
// expect: a%C3%A9%FF%FE
// expect: aC%29%7F%7E
// expect: 61c3a9fffe
// expect: YcOp//4%3D
// expect: YcOp__4
// expect: <Buffer 68 65 6c 6c 6f>
// expect: <Buffer 68 65 6c 6c 6f>
// expect: <Buffer 68 65 6c 6c 6f>
// expect: <Buffer fb ff bf>
// expect: <Buffer 61>
// expect: <Buffer >
// expect: <Buffer >
// expect: <Buffer > <Buffer 12 34> <Buffer ab>
// expect: <Buffer 01 ff 02> <Buffer 02> <Buffer 01> <Buffer 61> <Buffer 01>
// expect: Uint8Array(4) [ 0, 0, 9, 0 ] 1 true <Buffer 01 0a> <Buffer 09> {"type":"Buffer","data":[0,9]}
// expect: <Buffer 61 62 61 62 61> <Buffer 01 01 01> <Buffer ff 00 ff 00> <Buffer 00 c3 a9 c3 00> <Buffer 00 00> <Buffer 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 ... 2 more bytes>
// expect: <Buffer 01 02 03> <Buffer 01> <Buffer 01 00 00> <Buffer >
// expect: 2 8 6 0 4 false 0 11 2 -1
// expect: el he lo  hello hello
// expect: 4 1 1 <Buffer ff 68 65 6c> 3 <Buffer ff 68 65 6c>
// expect: -1 0 true false true false
// expect: 1 <Buffer c8 00 00 00 00 00 00 00> 200
// expect: 1 <Buffer fd 00 00 00 00 00 00 00> -3
// expect: 2 <Buffer 12 34 00 00 00 00 00 00> 4660
// expect: 2 <Buffer fe ff 00 00 00 00 00 00> -2
// expect: 4 <Buffer fe ff ff ff 00 00 00 00> 4294967294
// expect: 4 <Buffer ff ff ff fb 00 00 00 00> -5
// expect: 4 <Buffer 3f c0 00 00 00 00 00 00> 1.5
// expect: 8 <Buffer 18 2d 44 54 fb 21 09 40> 3.141592653589793
// expect: 8 <Buffer ff ff ff ff ff ff ff fe> -2n
// expect: 8 <Buffer 00 00 00 00 00 00 00 80> 9223372036854775808n
// expect: 7 -1099511627776 65280 ff00000000008000 <Buffer 00 80 00 00 00 00 00 ff>
// expect: TypeError ERR_INVALID_ARG_TYPE The first argument must be of type string or an instance of Buffer, ArrayBuffer, or Array or an Array-like Object. Received type number (1)
// expect: RangeError ERR_OUT_OF_RANGE The value of "size" is out of range. It must be >= 0 && <= 4294967296. Received -1
// expect: TypeError ERR_INVALID_ARG_TYPE The "size" argument must be of type number. Received type string ('1')
// expect: TypeError ERR_UNKNOWN_ENCODING Unknown encoding: x
// expect: RangeError ERR_OUT_OF_RANGE The value of "offset" is out of range. It must be >= 0 and <= 2. Received 3
// expect: RangeError ERR_BUFFER_OUT_OF_BOUNDS Attempt to access memory outside buffer bounds
// expect: RangeError ERR_OUT_OF_RANGE The value of "offset" is out of range. It must be an integer. Received 0.5
// expect: TypeError ERR_INVALID_ARG_TYPE The "offset" argument must be of type number. Received type string ('0')
// expect: RangeError ERR_OUT_OF_RANGE The value of "value" is out of range. It must be >= 0 and <= 255. Received 256
// expect: RangeError ERR_OUT_OF_RANGE The value of "value" is out of range. It must be >= -32768 and <= 32767. Received -40000
// expect: RangeError ERR_OUT_OF_RANGE The value of "offset" is out of range. It must be >= 0 && <= 4. Received 5
// expect: TypeError ERR_INVALID_ARG_TYPE The "list[0]" argument must be an instance of Buffer or Uint8Array. Received type number (1)
// expect: RangeError ERR_OUT_OF_RANGE The value of "byteLength" is out of range. It must be >= 1 and <= 6. Received 7
// expect: RangeError ERR_OUT_OF_RANGE The value of "value" is out of range. It must be >= 0n and < 2n ** 64n. Received -1n
// expect: RangeError ERR_INVALID_BUFFER_SIZE Buffer size must be a multiple of 16-bits
// expect: RangeError ERR_BUFFER_OUT_OF_BOUNDS "offset" is outside of buffer bounds
// expect: TypeError ERR_INVALID_ARG_VALUE The argument 'value' is invalid. Received 'zz'
// expect: RangeError ERR_OUT_OF_RANGE The value of "targetStart" is out of range. It must be >= 0. Received -1
// expect: TypeError ERR_INVALID_ARG_TYPE The "value" argument must be one of type number or string or an instance of Buffer or Uint8Array. Received an instance of Object
// expect: aOk= hé <Buffer 01, tag: 2>
// expect: InvalidCharacterError 5 Invalid character
// expect: InvalidCharacterError 5 The string to be decoded is not correctly encoded.
// expect: InvalidCharacterError 5 Invalid character
