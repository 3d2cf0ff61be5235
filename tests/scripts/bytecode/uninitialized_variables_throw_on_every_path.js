const attempt = (action) => { try { action(); return "ran"; } catch (error) { return error.name; } };
const never = false;
print(attempt(() => { if (never) late; late; })); // expect: ReferenceError
print(attempt(() => { never && late; late; })); // expect: ReferenceError
print(attempt(() => { try { late; } catch {} late; })); // expect: ReferenceError
print(attempt(() => { try { late; } finally { late; return; } })); // expect: ReferenceError
print(attempt(() => { while (never) late; late = 1; })); // expect: ReferenceError
print(attempt(() => { null?.[late]; typeof late; })); // expect: ReferenceError
print(attempt(() => { switch (2) { case 1: let x; case 2: x; case 3: case 4: } })); // expect: ReferenceError
print(attempt(() => { for (const n of [1, 2]) switch (n) { case 1: let x; break; case 2: x; } })); // expect: ReferenceError
print(attempt(() => new (class extends Object { constructor() { if (never) super(); this.x = 1; } })())); // expect: ReferenceError
let late;
print(attempt(() => late)); // expect: ran
