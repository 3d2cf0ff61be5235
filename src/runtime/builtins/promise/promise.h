// Promises, for C code.
#pragma once

#include "runtime/objects/function.h"

typedef enum PromiseState : uint8_t { PROMISE_PENDING, PROMISE_FULFILLED, PROMISE_REJECTED } PromiseState;

typedef struct Reaction Reaction;

typedef struct Promise {
  Object object;
  Value result;
  Reaction *reactions; // The latest first.
  PromiseState state;
  bool is_handled;
} Promise;

Promise *promise_create(Engine *engine);
// Call one of these, once. Resolving follows a thenable; it is false only if the engine is terminating.
bool promise_resolve(Engine *engine, Promise *promise, Value resolution);
void promise_reject(Engine *engine, Promise *promise, Value reason);
// Resolves with a result, or for VALUE_EXCEPTION rejects with the pending exception. Gives the promise.
Value promise_settle(Engine *engine, Promise *promise, Value completion);
// PromiseResolve(Promise, value).
Promise *promise_from_value(Engine *engine, Value value);

// What C code does, in a job, once a promise has settled. VALUE_EXCEPTION fails the job.
typedef Value Continuation(Engine *engine, Value data, Value result, bool rejected);

void promise_continue(Engine *engine, Promise *promise, Continuation *continuation, Value data);
// The specification's Await: promise_from_value, then promise_continue. False if the first threw.
bool promise_await(Engine *engine, Value value, Continuation *continuation, Value data);

// The earliest promise that was rejected and still has no handler, or NULL. Each is given once. A host
// asks after jobs_run.
Promise *promise_take_unhandled(Engine *engine);
