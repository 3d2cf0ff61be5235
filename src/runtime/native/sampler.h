// Where a thread's processor time goes, for --stats. Nothing is paid unless it is started.
#pragma once

#include "runtime/engine.h"

#include <time.h>

typedef enum Activity : uint8_t {
  ACTIVITY_NATIVE,
  ACTIVITY_INTERPRETER,
  ACTIVITY_RUNTIME,
  ACTIVITY_COLLECTOR,
  ACTIVITY_COUNT,
} Activity;

typedef struct Sampler {
  Engine *engine; // NULL unless it is running.
  timer_t timer;
  _Atomic uint64_t samples[ACTIVITY_COUNT];
} Sampler;

// Samples the calling thread, and takes over the process's SIGPROF.
void sampler_start(Sampler *sampler, Engine *engine);
// Stops it, and adds a line with the shares.
void sampler_finish(Sampler *sampler, Buffer *text);
