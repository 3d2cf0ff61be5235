const buffer = new ArrayBuffer(8, { maxByteLength: 64 });
const tracking = new Uint16Array(buffer), fixed = new Uint8Array(buffer, 4, 4);
for (let i = 0; i < 20000; i++) new DataView(buffer);
fixed.fill(1);
buffer.resize(6);
print(tracking, fixed.length); // expect: 0,0,257 0
buffer.resize(12);
print(tracking.length, fixed); // expect: 6 1,1,0,0
const moved = new Uint8Array(buffer.transfer(6));
print(moved, tracking.length, tracking[0], buffer.detached); // expect: 0,0,0,0,1,1 0 undefined true
