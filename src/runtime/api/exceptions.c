// Exceptions, promises and jobs.
#include "runtime/api/api.h"
#include "runtime/builtins/promise/capability.h"
#include "runtime/interpreter/jobs.h"

GpValue gp_throw(GpEngine *instance, GpValue exception) {
  Engine *engine = (Engine *)instance;
  return API_ACCEPTS(exception) ? throw_value(engine, exception) : VALUE_EXCEPTION;
}

GpValue gp_throw_error(GpEngine *instance, GpErrorKind kind, const char *format, ...) {
  static const Intrinsic prototypes[] = {INTRINSIC_ERROR_PROTOTYPE, INTRINSIC_TYPE_ERROR_PROTOTYPE,
                                         INTRINSIC_RANGE_ERROR_PROTOTYPE, INTRINSIC_SYNTAX_ERROR_PROTOTYPE,
                                         INTRINSIC_REFERENCE_ERROR_PROTOTYPE};
  API_ENTER(instance);
  if (engine->terminating) return VALUE_EXCEPTION;
  Buffer message = {};
  va_list arguments;
  va_start(arguments, format);
  buffer_format_list(&message, format, arguments);
  va_end(arguments);
  throw_error(engine, prototypes[kind < COUNT_OF(prototypes) ? kind : GP_PLAIN_ERROR], "%s",
              buffer_string(&message));
  buffer_free(&message);
  return VALUE_EXCEPTION;
}

GpValue gp_take_exception(GpEngine *instance) {
  Engine *engine = (Engine *)instance;
  return (engine->terminating ? engine->exception : exception_catch(engine)) ?: VALUE_UNDEFINED;
}

bool gp_is_interruption(GpEngine *instance, GpValue exception) {
  return exception == api_of((Engine *)instance)->interruption;
}

const char *gp_describe_exception(GpEngine *instance, GpValue exception) {
  API_ENTER(instance);
  Buffer text = {};
  exception_describe(engine, &text,
                     exception == VALUE_EXCEPTION ? engine->exception ?: VALUE_UNDEFINED : exception);
  return api_take_text(engine, &text, NULL);
}

GpValue gp_promise(GpEngine *instance, GpValue *resolve, GpValue *reject) {
  API_ENTER(instance);
  Capability capability = capability_of(engine, promise_create(engine));
  *resolve = capability.resolve;
  *reject = capability.reject;
  return capability.promise;
}

GpPromiseState gp_promise_state(GpValue value, GpValue *result) {
  static_assert(GP_PENDING == (int)PROMISE_PENDING && GP_REJECTED == (int)PROMISE_REJECTED);
  const Promise *promise = value_is(value, CELL_PROMISE) ? value_as_cell(value) : NULL;
  if (result)
    *result = !promise ? value : promise->state == PROMISE_PENDING ? VALUE_UNDEFINED : promise->result;
  return promise ? (GpPromiseState)promise->state : value == VALUE_EXCEPTION ? GP_REJECTED : GP_FULFILLED;
}

bool gp_run_jobs(GpEngine *instance) {
  API_ENTER(instance);
  return !engine->terminating && jobs_run(engine);
}

bool gp_has_jobs(GpEngine *instance) {
  return jobs_are_pending((Engine *)instance);
}

GpValue gp_await(GpEngine *instance, GpValue value) {
  API_ENTER(instance);
  TRY_OK(API_ACCEPTS(value));
  Promise *promise = TRY_OK(promise_from_value(engine, value));
  bool was_handled = promise->is_handled;
  promise->is_handled = true;
  bool ran = jobs_run(engine);
  if (promise->state == PROMISE_PENDING) promise->is_handled = was_handled || promise->reactions;
  TRY_OK(ran);
  if (promise->state == PROMISE_PENDING)
    return throw_error(engine, INTRINSIC_ERROR_PROTOTYPE,
                       "The promise is still pending, and no jobs are left");
  return promise->state == PROMISE_REJECTED ? throw_value(engine, promise->result) : promise->result;
}

GpValue gp_take_unhandled_rejection(GpEngine *instance) {
  API_ENTER(instance);
  const Promise *promise = promise_take_unhandled(engine);
  return promise ? value_from_cell(promise) : VALUE_UNDEFINED;
}
