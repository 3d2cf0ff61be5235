// For targets that hand their input to a script.
#pragma once

#include "fuzz.h"
#include "glowplug/engine.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>

static GpEngine *fuzz_engine;

static void interrupt_script(int signal_number) {
  // NOLINTNEXTLINE(bugprone-signal-handler): it only stores to atomics.
  gp_interrupt(fuzz_engine);
}

static void destroy_engine(void) {
  gp_engine_destroy(fuzz_engine);
}

// Calls the function that `source` gives with the input as a string. It is a fault for that to throw, but not
// for it to be interrupted: some patterns rightly take exponential time.
static int run_script_target(const char *source, const uint8_t *data, size_t size) {
  static GpHandle check;
  if (!fuzz_engine) {
    fuzz_engine = gp_engine_create(NULL, NULL);
    check = gp_handle(fuzz_engine, gp_eval(fuzz_engine, "check", source, GP_STRLEN));
    (void)atexit(destroy_engine);
    (void)signal(SIGVTALRM, interrupt_script);
  }
  GpValue input = gp_string(fuzz_engine, (const char *)data, size);
  setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_usec = 100000}, NULL);
  GpValue result = gp_call(fuzz_engine, check.value, GP_UNDEFINED, 1, &input);
  setitimer(ITIMER_VIRTUAL, &(struct itimerval){}, NULL);
  gp_cancel_interrupt(fuzz_engine);
  if (result != GP_EXCEPTION) return 0;
  GpValue exception = gp_take_exception(fuzz_engine);
  if (gp_is_interruption(fuzz_engine, exception)) return 0;
  (void)fprintf(stderr, "%s\n", gp_to_string(fuzz_engine, exception, NULL));
  abort();
}
