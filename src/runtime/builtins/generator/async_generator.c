// AsyncGenerator.prototype. Each call joins a queue, and the first in it is the one being served.
#include "runtime/builtins/generator/generator.h"
#include "runtime/builtins/iteration.h"
#include "runtime/objects/error.h"

struct AsyncRequest {
  Record record;
  AsyncRequest *next;
  Promise *promise;
  Value value;
  ResumeMode mode;
};

static void trace_request(Tracer *tracer, Cell *cell) {
  const AsyncRequest *request = (AsyncRequest *)cell;
  trace_cell(tracer, request->next);
  trace_cell(tracer, request->promise);
  trace_value(tracer, request->value);
}

static const RecordType request_type = {"async generator request", trace_request};

// Answers the first request. That may run a script, which must find the generator busy.
static Value answer(Engine *engine, Coroutine *generator, Value completion) {
  const AsyncRequest *request = generator->first_request;
  GeneratorState state = generator->state;
  generator->first_request = request->next;
  heap_barrier(engine, generator);
  generator->state = GENERATOR_RUNNING;
  if (completion != VALUE_EXCEPTION)
    completion = iteration_result(engine, completion, state == GENERATOR_FINISHED);
  Value result = promise_settle(engine, request->promise, completion);
  generator->state = state;
  return result;
}

static Value serve_queue(Engine *engine, Coroutine *generator);

static Value finish_return(Engine *engine, Value generator_value, Value result, bool rejected) {
  Coroutine *generator = value_as_cell(generator_value);
  generator->state = GENERATOR_FINISHED;
  TRY(answer(engine, generator, rejected ? throw_value(engine, result) : result));
  return serve_queue(engine, generator);
}

static Value serve_finished(Engine *engine, Coroutine *generator, const AsyncRequest *request) {
  if (request->mode == RESUME_NEXT) return answer(engine, generator, VALUE_UNDEFINED);
  if (request->mode == RESUME_THROW) return answer(engine, generator, throw_value(engine, request->value));
  generator->state = GENERATOR_RUNNING;
  if (promise_await(engine, request->value, finish_return, value_from_cell(generator)))
    return VALUE_UNDEFINED;
  generator->state = GENERATOR_FINISHED;
  return answer(engine, generator, VALUE_EXCEPTION);
}

static Value run(Engine *engine, Coroutine *generator, Value value, ResumeMode mode) {
  Value completion = coroutine_resume(engine, generator, value, mode);
  return generator->state == GENERATOR_RUNNING ? VALUE_UNDEFINED : answer(engine, generator, completion);
}

static Value serve_queue(Engine *engine, Coroutine *generator) {
  while (generator->first_request && generator->state != GENERATOR_RUNNING) {
    const AsyncRequest *request = generator->first_request;
    if (generator->state == GENERATOR_AT_START && request->mode != RESUME_NEXT) coroutine_finish(generator);
    TRY(generator->state == GENERATOR_FINISHED ? serve_finished(engine, generator, request)
                                               : run(engine, generator, request->value, request->mode));
  }
  return VALUE_UNDEFINED;
}

Value async_generator_continue(Engine *engine, Value generator, Value result, bool rejected) {
  TRY(run(engine, value_as_cell(generator), result, rejected ? RESUME_THROW : RESUME_NEXT));
  return serve_queue(engine, value_as_cell(generator));
}

static BUILTIN(enqueue) {
  Promise *promise = promise_create(engine);
  Coroutine *generator = coroutine_if(receiver, FUNCTION_GENERATOR | FUNCTION_ASYNC);
  if (!generator)
    return promise_settle(engine, promise,
                          throw_type_error(engine, "%s method called on incompatible receiver %V",
                                           ((const Member *)callee->info)->name, receiver));
  AsyncRequest *request = record_create(engine, &request_type, sizeof(AsyncRequest));
  request->promise = promise;
  request->value = argument(arguments, 0);
  request->mode = builtin_variant(callee);
  if (generator->first_request) {
    generator->last_request->next = request;
    heap_barrier(engine, generator->last_request);
  } else {
    generator->first_request = request;
    heap_barrier(engine, generator);
  }
  generator->last_request = request;
  TRY(serve_queue(engine, generator));
  return value_from_cell(promise);
}

const IntrinsicSpec async_generator_prototype_spec = {
    .prototype = INTRINSIC_ASYNC_ITERATOR_PROTOTYPE,
    .members = MEMBERS(
        INTRINSIC_MEMBER("constructor", INTRINSIC_ASYNC_GENERATOR_FUNCTION_PROTOTYPE, PROPERTY_CONFIGURABLE),
        RESUMING_METHODS(enqueue), TO_STRING_TAG("AsyncGenerator")),
};
