// Generators, async functions and async generators: all that resumes a suspended call.
#pragma once

#include "runtime/builtins/promise/promise.h"
#include "runtime/interpreter/interpreter.h"
#include "runtime/objects/builtin.h"

typedef enum GeneratorState : uint8_t {
  GENERATOR_AT_START,
  GENERATOR_AT_YIELD,
  GENERATOR_RUNNING, // Or awaiting.
  GENERATOR_FINISHED,
} GeneratorState;

typedef struct AsyncRequest AsyncRequest;

// What a CELL_GENERATOR is.
typedef struct Coroutine {
  Generator generator;
  uint16_t function_flags; // FUNCTION_GENERATOR and FUNCTION_ASYNC.
  GeneratorState state;
  bool is_awaiting;          // Await came before the last Suspend.
  bool yields_result_object; // YieldResultObject did.
  union {
    Promise *promise;            // Of an async function.
    AsyncRequest *first_request; // Of an async generator.
  };
  AsyncRequest *last_request;
} Coroutine;

// NULL unless the value is a coroutine with just these flags.
static inline Coroutine *coroutine_if(Value value, uint16_t function_flags) {
  Coroutine *coroutine = value_as_cell(value);
  return value_is(value, CELL_GENERATOR) && coroutine->function_flags == function_flags ? coroutine : NULL;
}

// Runs it until it suspends, returns or throws, and sets its state.
Value coroutine_resume(Engine *engine, Coroutine *coroutine, Value value, ResumeMode mode);
void coroutine_finish(Coroutine *coroutine);
// Goes on with an async generator whose await has ended.
Value async_generator_continue(Engine *engine, Value generator, Value result, bool rejected);

// `next`, `throw` and `return`, by a ResumeMode variant.
BUILTIN(generator_resume);
// What iteration_next gives for a generator whose `next` is the built-in one.
Value generator_step(Engine *engine, Coroutine *generator);
// GetIterator(iterable, async), from a method that has been looked up for either protocol.
Value async_iterator_from_method(Engine *engine, Value iterable, Value method, bool is_async);

BUILTIN(array_from_async);

#define RESUMING_METHODS(code)                                                                    \
  METHOD_VARIANT("next", code, 1, RESUME_NEXT), METHOD_VARIANT("return", code, 1, RESUME_RETURN), \
      METHOD_VARIANT("throw", code, 1, RESUME_THROW)
