// From C++: a class whose objects the host owns, a stored callback, and memory shared without a copy.
//
// expect: total 6
// expect: doubled: 2 4 6
// expect: freed a tally of 6
#include "check.h"

#include <vector>

struct Tally {
  double total;
  GpHandle listener; // In the C++ heap, so it needs a handle.
};

static const GpClass tally_class = {"Tally", [](GpEngine *engine, void *data) {
                                      Tally *tally = static_cast<Tally *>(data);
                                      printf("freed a tally of %g\n", tally->total);
                                      gp_handle_release(engine, &tally->listener);
                                      delete tally;
                                    }};

static GpValue construct(GpEngine *engine, GpValue prototype, size_t, const GpValue *arguments, void *) {
  return gp_host_object(engine, &tally_class, prototype, new Tally{0, gp_handle(engine, arguments[0])});
}

static GpValue add(GpEngine *engine, GpValue self, size_t, const GpValue *arguments, void *) {
  Tally *tally = static_cast<Tally *>(gp_host_data(engine, self, &tally_class));
  double amount;
  if (!tally || !gp_to_number(engine, arguments[0], &amount)) return GP_EXCEPTION;
  GpValue total = gp_number(tally->total += amount);
  return gp_call(engine, tally->listener.value, self, 1, &total);
}

int main() {
  std::vector<float> samples = {1, 2, 3};
  GpError error;
  GpEngine *engine = gp_engine_create(nullptr, &error);
  check_error(&error, engine != nullptr);
  GpValue global = gp_global(engine), tally = gp_constructor(engine, "Tally", 1, construct, nullptr, nullptr);
  GpValue memory =
      gp_wrap_array_buffer(engine, samples.data(), samples.size() * sizeof(float), nullptr, nullptr);
  check(engine, gp_set(engine, gp_get(engine, tally, "prototype"), "add",
                       gp_function(engine, "add", 1, add, nullptr, nullptr)) &&
                    gp_set(engine, global, "Tally", tally) && gp_set(engine, global, "memory", memory));

  show(engine, gp_eval(engine, "tally.js", R"(
    let latest;
    const tally = new Tally((total) => (latest = total)), samples = new Float32Array(memory);
    samples.forEach((sample, index) => { tally.add(sample); samples[index] *= 2 });
    `total ${latest}`)",
                       GP_STRLEN));
  check(engine, gp_detach_array_buffer(engine, memory));
  printf("doubled: %g %g %g\n", samples[0], samples[1], samples[2]);
  gp_engine_destroy(engine);
}
