let failures = 0;
for (let day = -1e8; day <= 1e8; day += Math.abs(day) < 1500 ? 1 : 99991) {
  const date = new Date(day * 864e5), copy = new Date(0);
  copy.setUTCFullYear(date.getUTCFullYear(), date.getUTCMonth(), date.getUTCDate());
  if (+copy !== +date || Date.parse(date.toISOString()) !== +date) failures++;
}
print(failures); // expect: 0
print(new Date(951782400000).toUTCString()); // expect: Tue, 29 Feb 2000 00:00:00 GMT
print(new Date(2020, 0, 5, 0, 7, 9).toLocaleString()); // expect: 1/5/2020, 12:07:09 AM
