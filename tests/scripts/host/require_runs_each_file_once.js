print(require("./fixtures/counted").loads, require("./fixtures/../fixtures/counted.js").loads); // expect: 1 1
print(require("./fixtures/data.json").name, require.main === module); // expect: data true
try {
  require("./fixtures/absent");
} catch (error) {
  print(error.code); // expect: MODULE_NOT_FOUND
}
