const object = { b: 1, 2: 1, a: 1, 1: 1, c: 1 };
delete object.b;
object.b = 1;
object[4000000000] = 1;
print(Object.keys(object).join()); // expect: 1,2,4000000000,a,c,b

const table = {};
for (let i = 0; i < 1000; i++) table[`key${i}`] = i;
for (let i = 0; i < 998; i++) delete table[`key${i}`];
table.key0 = 0;
print(Object.keys(table).join()); // expect: key998,key999,key0

function named() {}
named.extra = 1;
Object.defineProperty(named, "name", { value: "renamed" });
print(Reflect.ownKeys(named).join(), named.name); // expect: length,name,prototype,extra renamed
