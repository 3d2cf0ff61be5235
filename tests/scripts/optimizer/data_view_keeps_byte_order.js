const view = new DataView(new ArrayBuffer(16));
function roundTrip(offset, value, little) {
  view.setInt16(offset, value, little);
  const short = [view.getInt16(offset), view.getUint16(offset, little), view.getInt8(offset)];
  view.setUint32(offset, value);
  const long = [view.getInt32(offset, true), view.getUint32(offset, little), view.getUint8(offset + 3)];
  view.setFloat64(offset, value, true);
  return [...short, ...long, view.getFloat64(offset, true), view.getFloat32(offset + 4, true)].join();
}
for (let round = 0; round < 3000; round++) roundTrip(round & 7, round, round % 2 === 0);
print(roundTrip(1, -2, true)); // expect: -257,65534,-2,-16777217,4278190079,254,-2,-2
print(roundTrip(3, 0x12345680, false)); // expect: 22144,22144,86,-2141834222,305419904,128,305419904,22.275554656982422
print(roundTrip(8, 2 ** 32 - 1.5, undefined)); // expect: -2,65534,-1,-16777217,4294967294,254,4294967294.5,29.999998092651367
for (const offset of [-1, 9, 2 ** 31 - 1]) {
  try {
    roundTrip(offset, 1, true);
  } catch (error) {
    globalThis.names = (globalThis.names ?? "") + error.name;
  }
}
print(names); // expect: RangeErrorRangeErrorRangeError
