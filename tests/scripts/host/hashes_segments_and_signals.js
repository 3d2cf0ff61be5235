const crypto = require("crypto");
for (const name of ["md5", "sha1", "sha256"]) {
  const all = crypto.createHash(name);
  for (let size = 0; size < 131; size++) all.update(crypto.createHash(name).update("é".repeat(size >> 1)).update(Buffer.alloc(size & 1)).digest());
  console.log(all.digest("hex"), crypto.createHmac(name, "k".repeat(70)).update("text").digest("base64"));
}
console.log(/^[\da-f]{8}-[\da-f]{4}-4/.test(crypto.randomUUID()), crypto.randomInt(3, 4), crypto.randomBytes(5).length);
console.log(Array.from(new Intl.Segmenter().segment("e\u0301\r\n👩‍👩‍👧🇫🇷🇩🇪x"), ({ segment }) => segment.length));
console.log(require("vm").runInThisContext("var fromScript = 6; fromScript * 7"), globalThis.fromScript);
const controller = new AbortController();
require("timers/promises").setTimeout(60_000, null, controller).catch((error) => console.log(error.name, error.cause));
controller.abort("enough");
// expect: 9556226f5506fbf5262dbb11db0fff08 FhZYEdI3DwbHcIRPvQXBvQ==
// expect: 79adaac4ec5604ac2d1ea4be19e47f8fb9a0a9f5 E0TSZyzfOEGaDMe0O6Zm4L02jB8=
// expect: 7d801ce5016e6b7b37b91a1341c7a134279a5b55ef28d7ef427545bed2175b5e PYMT/RIeEV2lEG7zhOutQg68Dwhkfc3O4PF9uKb7kVQ=
// expect: true 3 5
// expect: [ 2, 2, 8, 4, 4, 1 ]
// expect: 42 6
// expect: AbortError enough
