// What the files that implement Promise share.
#pragma once

#include "runtime/builtins/promise/promise.h"
#include "runtime/objects/builtin.h"

typedef struct Capability {
  Value promise;
  Value resolve;
  Value reject;
} Capability;

// NewPromiseCapability.
bool capability_create(Engine *engine, Value constructor, Capability *capability);
// CreateResolvingFunctions.
Capability capability_of(Engine *engine, Promise *promise);
// Rejects with the pending exception, and gives the promise.
Value capability_abort(Engine *engine, const Capability *capability);
// PerformPromiseThen. `derived` is undefined, a Promise that nothing else will settle, or an array of a
// capability's two functions.
void promise_then(Engine *engine, Promise *promise, Value on_fulfilled, Value on_rejected, Value derived);
// The promise if its `then` and `constructor` are the built-in ones, or NULL.
Promise *promise_if_plain(Engine *engine, Value value);
// PromiseResolve.
Value promise_resolve_with(Engine *engine, Value constructor, Value value);

typedef enum Combinator : uint8_t { COMBINE_ALL, COMBINE_ALL_SETTLED, COMBINE_ANY, COMBINE_RACE } Combinator;

BUILTIN(promise_prototype_then);
// By a Combinator variant.
BUILTIN(promise_combine);

static inline bool is_promise_constructor(Engine *engine, Value value) {
  return value == value_from_cell(engine->intrinsics[INTRINSIC_PROMISE_CONSTRUCTOR]);
}
