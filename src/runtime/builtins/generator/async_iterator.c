// AsyncIterator.prototype, and the adapter that makes any iterator an async one.
#include "runtime/builtins/generator/generator.h"
#include "runtime/builtins/iteration.h"
#include "runtime/interpreter/expression_text.h"
#include "runtime/interpreter/operations.h"
#include "runtime/objects/convert.h"
#include "runtime/objects/error.h"

typedef struct Adapter {
  Instance instance;
  Iteration source;
} Adapter;

// A result whose value is being awaited.
typedef struct PendingResult {
  Record record;
  Promise *promise;
  Adapter *closing; // What to close if the value is a rejection, or NULL.
  bool done;
} PendingResult;

static void trace_adapter(Tracer *tracer, Cell *cell) {
  trace_value(tracer, ((Adapter *)cell)->source.iterator);
  trace_value(tracer, ((Adapter *)cell)->source.next);
}

static void trace_pending(Tracer *tracer, Cell *cell) {
  trace_cell(tracer, ((PendingResult *)cell)->promise);
  trace_cell(tracer, ((PendingResult *)cell)->closing);
}

static const RecordType adapter_type = {"Async-from-Sync Iterator", trace_adapter};
static const RecordType pending_type = {"pending result", trace_pending};

Value async_iterator_from_method(Engine *engine, Value iterable, Value method, bool is_async) {
  Value iterator = TRY(value_call(engine, method, iterable, NO_ARGUMENTS));
  if (!value_is_object(iterator))
    return throw_type_error(engine, "Result of the Symbol.%s method is not an object",
                            is_async ? "asyncIterator" : "iterator");
  if (is_async) return iterator;
  Iteration source;
  TRY_OK(iteration_open_direct(engine, iterator, &source));
  Adapter *adapter = instance_create(engine, &adapter_type, sizeof(Adapter),
                                     intrinsic(engine, INTRINSIC_ASYNC_FROM_SYNC_ITERATOR_PROTOTYPE));
  adapter->source = source;
  return value_from_cell(adapter);
}

RUNTIME(GetAsyncIterator) {
  Value iterable = arguments.values[0];
  Value method = TRY(value_get_method(engine, iterable, SYMBOL_KEY(engine, asyncIterator)));
  bool is_async = method != VALUE_UNDEFINED;
  if (!is_async) method = TRY(value_get_method(engine, iterable, SYMBOL_KEY(engine, iterator)));
  if (method == VALUE_UNDEFINED) {
    bool is_call = false;
    String *text = expression_text_of_iterable(engine, &is_call);
    return throw_type_error(engine, "%V is not %sasync iterable", text ? value_from_cell(text) : iterable,
                            is_call ? "a function or its return value is not " : "");
  }
  return async_iterator_from_method(engine, iterable, method, is_async);
}

static Value fail(Engine *engine, const PendingResult *pending) {
  return pending->closing ? iteration_abort(engine, &pending->closing->source) : VALUE_EXCEPTION;
}

static Value deliver(Engine *engine, Value data, Value result, bool rejected) {
  const PendingResult *pending = value_as_cell(data);
  if (!rejected)
    return promise_settle(engine, pending->promise, iteration_result(engine, result, pending->done));
  throw_value(engine, result);
  return promise_settle(engine, pending->promise, fail(engine, pending));
}

// Gives the hole once it has arranged to settle the promise, and otherwise what to settle it with.
static Value forward(Engine *engine, Adapter *adapter, ResumeMode mode, Arguments arguments,
                     Promise *promise) {
  Value iterator = adapter->source.iterator;
  Value method = adapter->source.next;
  if (mode != RESUME_NEXT) {
    method = TRY(value_get_method(engine, iterator,
                                  mode == RESUME_THROW ? NAME_KEY(engine, throw) : NAME_KEY(engine, return)));
    if (method == VALUE_UNDEFINED && mode == RESUME_RETURN)
      return iteration_result(engine, argument(arguments, 0), true);
    if (method == VALUE_UNDEFINED) {
      TRY_OK(iteration_close(engine, &adapter->source));
      return throw_type_error(engine, "The iterator does not provide a 'throw' method");
    }
  }
  Value result =
      TRY(value_call(engine, method, iterator, (Arguments){arguments.values, MIN(arguments.count, 1U)}));
  if (!value_is_object(result)) return runtime_ThrowIteratorResultNotAnObject(engine, ARGUMENTS(result));
  bool done = value_to_boolean(TRY(value_get(engine, result, NAME_KEY(engine, done))));
  Value value = TRY(value_get(engine, result, NAME_KEY(engine, value)));
  PendingResult *pending = record_create(engine, &pending_type, sizeof(PendingResult));
  pending->promise = promise;
  pending->closing = done || mode == RESUME_RETURN ? NULL : adapter;
  pending->done = done;
  return promise_await(engine, value, deliver, value_from_cell(pending)) ? VALUE_HOLE : fail(engine, pending);
}

// No script can reach an adapter or its methods.
static BUILTIN(adapt) {
  Promise *promise = promise_create(engine);
  Value completion = forward(engine, value_as_cell(receiver), builtin_variant(callee), arguments, promise);
  return completion == VALUE_HOLE ? value_from_cell(promise) : promise_settle(engine, promise, completion);
}

const IntrinsicSpec async_from_sync_iterator_prototype_spec = {
    .prototype = INTRINSIC_ASYNC_ITERATOR_PROTOTYPE, .members = MEMBERS(RESUMING_METHODS(adapt))};

static Value discard_result(Engine *engine, Value promise, Value result, bool rejected) {
  return promise_settle(engine, value_as_cell(promise),
                        rejected ? throw_value(engine, result) : VALUE_UNDEFINED);
}

static BUILTIN(async_dispose) {
  Promise *promise = promise_create(engine);
  Value method = value_get_method(engine, receiver, NAME_KEY(engine, return));
  if (!value_is_callable(method)) return promise_settle(engine, promise, method);
  Value result = value_call(engine, method, receiver, NO_ARGUMENTS);
  if (result != VALUE_EXCEPTION && promise_await(engine, result, discard_result, value_from_cell(promise)))
    return value_from_cell(promise);
  return promise_settle(engine, promise, VALUE_EXCEPTION);
}

const IntrinsicSpec async_iterator_prototype_spec = {
    .members = MEMBERS(METHOD("@asyncIterator", builtin_return_receiver, 0),
                       METHOD("@asyncDispose", async_dispose, 0)),
};
