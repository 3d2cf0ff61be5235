// Iterator helpers: the lazy iterators that `map`, `Iterator.zip` and their kin return.
#pragma once

#include "runtime/builtins/array/sequence.h"
#include "runtime/builtins/iteration.h"

typedef struct Helper Helper;

// Gives what iteration_next does. Whatever it leaves open when it ends or throws, it has to close itself.
typedef Value HelperStep(Engine *engine, Helper *helper);

typedef enum HelperState : uint8_t {
  HELPER_FRESH,
  HELPER_SUSPENDED,
  HELPER_RUNNING,
  HELPER_DONE
} HelperState;

struct Helper {
  Instance instance;
  HelperStep *step;
  // What `return` closes, the last first: an iterator and its `next` for each, undefined once it has ended.
  Array *sources;
  Value data; // A callback, or whatever else the step needs.
  Value keys;
  double limit;
  uint64_t count;
  uint8_t mode;
  HelperState state;
};

Helper *iterator_helper_create(Engine *engine, HelperStep *step);
// Takes an iteration from iteration_open_direct.
void helper_add_source(Engine *engine, Helper *helper, Iteration iteration);
// The next value of a source, which counts as ended afterward unless there is one.
Value helper_next(Engine *engine, Helper *helper, uint32_t source);
// IteratorCloseAll. `completion` is VALUE_EXCEPTION, or what to give if all goes well.
Value helper_close(Engine *engine, Helper *helper, Value completion);

static inline uint32_t helper_source_count(const Helper *helper) {
  return helper->sources->length / 2;
}
static inline Iteration *helper_source(const Helper *helper, uint32_t source) {
  return (Iteration *)helper->sources->elements + source;
}

// GetIteratorFlattenable.
bool iteration_open_flattenable(Engine *engine, Value value, bool accepts_strings, Iteration *iteration);
// Throws unless the receiver is an object.
Value iterator_require_receiver(Engine *engine, const Function *callee, Value receiver);
// Closes a receiver whose `next` has not been read, after an argument was found wrong.
Value iterator_reject_argument(Engine *engine, Value receiver);
// For a callback that is the first argument: checks both, and opens the receiver. Gives the callback.
Value iterator_open_with_callback(Engine *engine, const Function *callee, Value receiver, Arguments arguments,
                                  Iteration *iteration);

// adapters.c
enum { ADAPT_MAP, ADAPT_FILTER, ADAPT_FLAT_MAP };
enum { LIMIT_TAKE, LIMIT_DROP };
enum { GROUP_CHUNKS, GROUP_WINDOWS };
BUILTIN(iterator_adapt);
BUILTIN(iterator_limit);
BUILTIN(iterator_group);

// combine.c
BUILTIN(iterator_concat);
BUILTIN(iterator_zip);
BUILTIN(iterator_zip_keyed);

// consumers.c
enum { CONSUME_FOR_EACH, CONSUME_SOME, CONSUME_EVERY, CONSUME_FIND };
BUILTIN(iterator_consume);
BUILTIN(iterator_reduce);
BUILTIN(iterator_to_array);
BUILTIN(iterator_includes);
