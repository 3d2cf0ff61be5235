// tiers: interpreter default
const join = (separator) => Array(50000).fill("x").join(separator);
print(new Function("x", `return ${join(" + ")};`)(1));
print(new Function("x", `return ${join(" || ")} || 7;`)(0));
print(new Function("x", `if (${join(" && ")}) return "all";`)(1));
// expect: 50000
// expect: 7
// expect: all
