function* sum(first, second, third) {
  const parts = [this.name, first, second, third];
  for (let index = 0; index < 2; index++) {
    try {
      parts.push(yield () => index);
    } catch (error) {
      parts.push(`caught ${error}`);
    }
  }
  return parts.join();
}
const generator = sum.call({ name: "this" }, 1, 2, 3);
const getters = [generator.next().value, generator.throw("x").value];
print(generator.next("sent").value, getters.map((get) => get())); // expect: this,1,2,3,caught x,sent 0,1
