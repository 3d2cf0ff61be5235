// The event loop's core: after each task come the ticks, the jobs and the unhandled rejections. The tasks
// themselves come from modules/internal/loop.js, which a program without any never loads.
#include "runtime/builtins/promise/promise.h"
#include "runtime/host/host.h"
#include "runtime/interpreter/jobs.h"
#include "runtime/objects/array.h"
#include "runtime/objects/convert.h"
#include "runtime/objects/error.h"

#include <poll.h>

static Value check_callback(Engine *engine, Value callback) {
  return value_is_callable(callback) ? callback
                                     : built_in_call(engine, "internal/errors", "checkType",
                                                     ARGUMENTS(host_string(engine, "callback"),
                                                               host_string(engine, "function"), callback));
}

BUILTIN(loop_queue_microtask) {
  job_enqueue_call(engine, TRY(check_callback(engine, argument(arguments, 0))));
  return VALUE_UNDEFINED;
}

// A tick is an array of the callback and its arguments.
static BUILTIN(next_tick) {
  TRY(check_callback(engine, argument(arguments, 0)));
  Host *host = host_of(engine);
  if (!host->ticks) host->ticks = array_create(engine, 0);
  Array *tick = TRY_OK(array_from_values(engine, arguments.values, arguments.count));
  TRY_OK(array_push(engine, host->ticks, value_from_cell(tick)));
  return VALUE_UNDEFINED;
}

static bool has_ticks(Engine *engine) {
  return host_of(engine)->ticks && host_of(engine)->ticks->length;
}

static Value run_ticks(Engine *engine) {
  while (has_ticks(engine)) {
    Array *ticks = host_of(engine)->ticks, *tick = value_as_cell(ticks->elements[0]);
    TRY_OK(array_splice(engine, ticks, 0, 1, 0));
    TRY(value_call(engine, tick->elements[0], VALUE_UNDEFINED,
                   (Arguments){tick->elements + 1, tick->length - 1}));
    heap_keep_alive(tick);
  }
  return VALUE_UNDEFINED;
}

Value process_notify(Engine *engine, const char *event, Arguments arguments) {
  return built_in_if_loaded(engine, "internal/lifetime")
             ? built_in_call(engine, "internal/lifetime", event, arguments)
             : VALUE_FALSE;
}

// Offers the pending exception to the program's listeners, and leaves it pending if there are none.
static Value recover(Engine *engine, bool is_rejection) {
  Value error = TRY(exception_catch(engine));
  Value handled = process_notify(engine, "uncaught", ARGUMENTS(error, value_from_boolean(is_rejection)));
  if (handled == VALUE_EXCEPTION) host_of(engine)->listener_failed = true;
  return TRY(handled) == VALUE_TRUE ? VALUE_UNDEFINED : throw_value(engine, error);
}

// Gives a rejection that nothing handles, or else undefined.
static Value settle(Engine *engine, Promise **completion) {
  for (;;) {
    do {
      TRY(run_ticks(engine));
      TRY_OK(jobs_run(engine));
    } while (has_ticks(engine));
    Promise *rejected = *completion;
    if (rejected && rejected->state == PROMISE_REJECTED) {
      *completion = NULL;
      return value_from_cell(rejected);
    }
    // The conformance suite leaves rejections unhandled on purpose.
    if (host_of(engine)->program->options->test262 || !(rejected = promise_take_unhandled(engine)))
      return VALUE_UNDEFINED;
    if (TRY(process_notify(engine, "rejected", ARGUMENTS(rejected->result, value_from_cell(rejected)))) !=
        VALUE_TRUE)
      return value_from_cell(rejected);
  }
}

static Value next_task(Engine *engine) {
  Value loop = built_in_if_loaded(engine, "internal/loop");
  return loop ? value_invoke(engine, loop, NAME_KEY(engine, next), NO_ARGUMENTS) : VALUE_UNDEFINED;
}

Value loop_run(Engine *engine, Value result, Promise **completion) {
  // A module runs as a job would, so other jobs come before its ticks.
  if (result != VALUE_EXCEPTION && *completion && !jobs_run(engine)) result = VALUE_EXCEPTION;
  for (bool was_idle = false;;) {
    if (result == VALUE_EXCEPTION) TRY(recover(engine, false));
    if ((result = settle(engine, completion)) == VALUE_EXCEPTION) continue;
    if (result != VALUE_UNDEFINED) {
      throw_value(engine, ((Promise *)value_as_cell(result))->result);
      TRY(recover(engine, true));
      continue;
    }
    Value task = TRY(next_task(engine));
    if (task == VALUE_UNDEFINED && was_idle) return task;
    was_idle = task == VALUE_UNDEFINED;
    result = was_idle ? process_notify(engine, "idle", NO_ARGUMENTS)
                      : value_call(engine, task, VALUE_UNDEFINED, NO_ARGUMENTS);
  }
}

// (descriptors, milliseconds): those that can be read, once one can, a signal comes or the time is up.
static BUILTIN(wait_for_events) {
  const Array *descriptors = value_as_cell(arguments.values[0]);
  struct pollfd *files = memory_allocate((descriptors->length + 1) * sizeof(struct pollfd));
  for (uint32_t i = 0; i < descriptors->length; i++)
    files[i] = (struct pollfd){(int)value_as_number(descriptors->elements[i]), POLLIN};
  bool is_fine = host_wait(engine, files, descriptors->length, value_as_number(arguments.values[1]), true);
  Array *ready = array_create(engine, 0);
  for (uint32_t i = 0; i < descriptors->length && is_fine; i++)
    if (files[i].revents) is_fine = array_push(engine, ready, descriptors->elements[i]);
  free(files);
  return is_fine ? value_from_cell(ready) : VALUE_EXCEPTION;
}

static BUILTIN(take_signal) {
  return value_from_int32(signals_take());
}

static BUILTIN(now) {
  return value_from_double(host_clock() - host_of(engine)->started_at);
}

Value loop_binding_create(Engine *engine) {
  static const Member members[] = {METHOD("nextTick", next_tick, 1),
                                   METHOD("wait", wait_for_events, 2),
                                   METHOD("takeSignal", take_signal, 0),
                                   METHOD("now", now, 0),
                                   {}};
  return value_from_cell(host_object(engine, members));
}
