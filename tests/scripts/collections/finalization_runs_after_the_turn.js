// flags: --test262
// tiers: interpreter default always-opt deopt gc
const cleaned = [], token = {}, kept = {};
const registry = new FinalizationRegistry(held => {
  cleaned.push(held);
  if (cleaned.length === 1) Promise.resolve().then(() => print(cleaned.length > 90, cleaned.every(held => held === "dead")));
});
for (let index = 0; index < 100; index++) {
  registry.register({}, "dead");
  registry.register({}, "unregistered", token);
}
registry.register(kept, "alive");
const reference = new WeakRef({});
$262.gc();
print(registry.unregister(token), cleaned.length, typeof reference.deref()); // expect: true 0 object
globalThis.roots = [registry, kept];
// expect: true true
