// Scripts that run away, in an engine that outlives them.
//
// expect: RangeError: Maximum call stack size exceeded
// expect: Error: JavaScript heap out of memory
// expect: Error: Script execution was interrupted
// expect: still usable
#include "check.h"

#include <threads.h>

static int watchdog(void *engine) {
  thrd_sleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
  gp_interrupt(engine);
  return 0;
}

static void attempt(GpEngine *engine, const char *source) {
  GpValue result = gp_eval(engine, "untrusted.js", source, GP_STRLEN);
  show(engine, result == GP_EXCEPTION ? gp_take_exception(engine) : result);
}

int main(void) {
  GpError error;
  GpEngine *engine = gp_engine_create(&(GpOptions){.max_heap = 16 << 20, .max_stack = 256 << 10}, &error);
  check_error(&error, engine);
  attempt(engine, "(function again() { again() })()");
  attempt(engine, "for (let list = null; ; ) list = { list }");

  thrd_t thread;
  thrd_create(&thread, watchdog, engine);
  attempt(engine, "for (;;) try { for (;;); } catch {}");
  thrd_join(thread, NULL);
  gp_cancel_interrupt(engine); // In case the script had ended by itself.

  attempt(engine, "'still usable'");
  gp_engine_destroy(engine);
}
