const bytes = Uint8Array.fromHex("fbFF00a1");
print(bytes.toBase64(), bytes.toBase64({ alphabet: "base64url", omitPadding: true })); // expect: +/8AoQ== -_8AoQ
print(Uint8Array.fromBase64(" +/8A\noQ ").toHex()); // expect: fbff00a1
print(Object.values(new Uint8Array(4).setFromBase64("+/8A+/8A"))); // expect: 4,3
