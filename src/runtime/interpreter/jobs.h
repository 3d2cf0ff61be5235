// The queue of microtasks.
#pragma once

#include "runtime/engine.h"

// Gives VALUE_EXCEPTION, or else any value.
typedef Value JobCode(Engine *engine, Value first, Value second, Value third);

void job_enqueue(Engine *engine, JobCode *code, Value first, Value second, Value third);
// For queueMicrotask.
void job_enqueue_call(Engine *engine, Value callback);
bool jobs_are_pending(Engine *engine);
// Runs jobs until there are none. False if one threw: its exception is pending, and the rest stay queued.
bool jobs_run(Engine *engine);
