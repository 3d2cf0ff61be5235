// `node:perf_hooks`.
#include "runtime/host/host.h"

#include <time.h>

double host_clock(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static BUILTIN(performance_now) {
  return value_from_double(host_clock() - host_of(engine)->started_at);
}

static const Member members[] = {METHOD("now", performance_now, 0), {}};

Value perf_hooks_binding_create(Engine *engine) {
  Object *exports = object_create_plain(engine);
  host_add(engine, exports, "performance", value_from_cell(host_object(engine, members)));
  return value_from_cell(exports);
}
