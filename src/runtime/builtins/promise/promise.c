// Settling promises, and running their reactions.
#include "runtime/builtins/promise/capability.h"
#include "runtime/interpreter/jobs.h"
#include "runtime/objects/array.h"
#include "runtime/objects/error.h"

struct Reaction {
  Record record;
  Reaction *next;
  Continuation *continuation; // NULL for `then`.
  Value data;                 // For `then`, what promise_then calls `derived`.
  Value handlers[2];          // By whether the promise was rejected.
};

typedef struct PromiseTracker {
  Record record;
  Shape *shape;    // Of a new promise.
  Array *rejected; // Those that had no handler at the time.
  uint32_t taken;
} PromiseTracker;

static void trace_promise(Tracer *tracer, Cell *cell) {
  trace_value(tracer, ((Promise *)cell)->result);
  trace_cell(tracer, ((Promise *)cell)->reactions);
}

const CellClass promise_class = {trace_promise};

static void trace_reaction(Tracer *tracer, Cell *cell) {
  const Reaction *reaction = (Reaction *)cell;
  trace_cell(tracer, reaction->next);
  trace_value(tracer, reaction->data);
  trace_values(tracer, reaction->handlers, COUNT_OF(reaction->handlers));
}

static const RecordType reaction_type = {"reaction", trace_reaction};

static void trace_tracker(Tracer *tracer, Cell *cell) {
  trace_cell(tracer, ((PromiseTracker *)cell)->shape);
  trace_cell(tracer, ((PromiseTracker *)cell)->rejected);
}

static const RecordType tracker_type = {"promises", trace_tracker};

static PromiseTracker *tracker_of(Engine *engine) {
  PromiseTracker *tracker = engine_part(engine, PART_PROMISES, &tracker_type, sizeof(PromiseTracker));
  if (UNLIKELY(!tracker->shape)) {
    tracker->rejected = array_create(engine, 0);
    tracker->shape = shape_root(engine, intrinsic(engine, INTRINSIC_PROMISE_PROTOTYPE), CELL_PROMISE, 0);
  }
  return tracker;
}

Promise *promise_create(Engine *engine) {
  ShapeId shape = tracker_of(engine)->shape->id;
  Promise *promise = heap_allocate(engine, CELL_PROMISE, sizeof(Promise));
  promise->object.cell.shape = shape;
  return promise;
}

Promise *promise_if_plain(Engine *engine, Value value) {
  if (!value_is(value, CELL_PROMISE) || !protector_holds(engine, PROTECTOR_PROMISE)) return NULL;
  Promise *promise = value_as_cell(value);
  return promise->object.cell.shape == tracker_of(engine)->shape->id ? promise : NULL;
}

static void track_rejection(Engine *engine, Promise *promise) {
  PromiseTracker *tracker = tracker_of(engine);
  Array *rejected = tracker->rejected;
  if (rejected->length == rejected->capacity) {
    uint32_t kept = 0;
    for (uint32_t index = tracker->taken; index < rejected->length; index++)
      if (!((Promise *)value_as_cell(rejected->elements[index]))->is_handled)
        rejected->elements[kept++] = rejected->elements[index];
    tracker->taken = 0;
    array_resize(engine, rejected, kept);
    array_reserve(engine, rejected, ((size_t)kept * 2) + 8);
  }
  array_push(engine, rejected, value_from_cell(promise));
}

Promise *promise_take_unhandled(Engine *engine) {
  PromiseTracker *tracker = (PromiseTracker *)engine->parts[PART_PROMISES];
  while (tracker && tracker->taken < tracker->rejected->length) {
    Promise *promise = value_as_cell(tracker->rejected->elements[tracker->taken++]);
    if (!promise->is_handled) return promise;
  }
  return NULL;
}

static Value run_reaction(Engine *engine, Value reaction_value, Value result, Value is_rejected) {
  const Reaction *reaction = value_as_cell(reaction_value);
  bool rejected = is_rejected == VALUE_TRUE;
  if (reaction->continuation) return reaction->continuation(engine, reaction->data, result, rejected);
  Value handler = reaction->handlers[rejected];
  if (value_is_callable(handler)) {
    result = function_call(engine, value_as_cell(handler), VALUE_UNDEFINED, ARGUMENTS(result));
    rejected = result == VALUE_EXCEPTION;
    if (rejected) result = TRY(exception_catch(engine));
  }
  if (value_is(reaction->data, CELL_ARRAY))
    return value_call(engine, ((Array *)value_as_cell(reaction->data))->elements[rejected], VALUE_UNDEFINED,
                      ARGUMENTS(result));
  if (reaction->data == VALUE_UNDEFINED) return VALUE_UNDEFINED;
  return promise_settle(engine, value_as_cell(reaction->data),
                        rejected ? throw_value(engine, result) : result);
}

static void schedule(Engine *engine, const Promise *promise, Reaction *reaction) {
  job_enqueue(engine, run_reaction, value_from_cell(reaction), promise->result,
              value_from_boolean(promise->state == PROMISE_REJECTED));
}

static void settle(Engine *engine, Promise *promise, PromiseState state, Value result) {
  Reaction *earliest = NULL;
  while (promise->reactions) {
    Reaction *reaction = promise->reactions;
    promise->reactions = reaction->next;
    reaction->next = earliest;
    heap_barrier(engine, reaction);
    earliest = reaction;
  }
  promise->state = state;
  heap_store(engine, promise, &promise->result, result);
  for (; earliest; earliest = earliest->next) schedule(engine, promise, earliest);
}

static void subscribe(Engine *engine, Promise *promise, Continuation *continuation, Value data,
                      Value on_fulfilled, Value on_rejected) {
  Reaction *reaction = heap_allocate(engine, CELL_RECORD, sizeof(Reaction));
  reaction->record.type = &reaction_type;
  reaction->continuation = continuation;
  reaction->data = data;
  reaction->handlers[0] = on_fulfilled;
  reaction->handlers[1] = on_rejected;
  promise->is_handled = true;
  if (promise->state != PROMISE_PENDING) {
    schedule(engine, promise, reaction);
    return;
  }
  reaction->next = promise->reactions;
  promise->reactions = reaction;
  heap_barrier(engine, promise);
}

void promise_then(Engine *engine, Promise *promise, Value on_fulfilled, Value on_rejected, Value derived) {
  subscribe(engine, promise, NULL, derived, on_fulfilled, on_rejected);
}

void promise_continue(Engine *engine, Promise *promise, Continuation *continuation, Value data) {
  subscribe(engine, promise, continuation, data, 0, 0);
}

void promise_reject(Engine *engine, Promise *promise, Value reason) {
  settle(engine, promise, PROMISE_REJECTED, reason);
  if (!promise->is_handled) track_rejection(engine, promise);
}

// `then` is zero if it was the built-in one.
static Value follow_thenable(Engine *engine, Value promise, Value thenable, Value then) {
  if (!then && promise_if_plain(engine, thenable)) {
    promise_then(engine, value_as_cell(thenable), VALUE_UNDEFINED, VALUE_UNDEFINED, promise);
    return VALUE_UNDEFINED;
  }
  Capability capability = capability_of(engine, value_as_cell(promise));
  Arguments functions = ARGUMENTS(capability.resolve, capability.reject);
  Value result = then ? value_call(engine, then, thenable, functions)
                      : promise_prototype_then(engine, NULL, thenable, functions, VALUE_UNDEFINED);
  return result == VALUE_EXCEPTION ? capability_abort(engine, &capability) : VALUE_UNDEFINED;
}

static bool reject_with_exception(Engine *engine, Promise *promise) {
  Value reason = exception_catch(engine);
  if (reason != VALUE_EXCEPTION) promise_reject(engine, promise, reason);
  return reason != VALUE_EXCEPTION;
}

bool promise_resolve(Engine *engine, Promise *promise, Value resolution) {
  Value then = VALUE_UNDEFINED;
  if (resolution == value_from_cell(promise))
    then = throw_type_error(engine, "Chaining cycle detected for promise %V", resolution);
  else if (value_is_object(resolution))
    then = promise_if_plain(engine, resolution) ? 0 : value_get(engine, resolution, NAME_KEY(engine, then));
  if (then == VALUE_EXCEPTION) return reject_with_exception(engine, promise);
  if (!then || value_is_callable(then))
    job_enqueue(engine, follow_thenable, value_from_cell(promise), resolution, then);
  else
    settle(engine, promise, PROMISE_FULFILLED, resolution);
  return true;
}

Value promise_settle(Engine *engine, Promise *promise, Value completion) {
  TRY_OK(completion == VALUE_EXCEPTION ? reject_with_exception(engine, promise)
                                       : promise_resolve(engine, promise, completion));
  return value_from_cell(promise);
}

Promise *promise_from_value(Engine *engine, Value value) {
  if (promise_if_plain(engine, value)) return value_as_cell(value);
  if (value_is(value, CELL_PROMISE)) {
    Value constructor = value_get(engine, value, NAME_KEY(engine, constructor));
    if (constructor == VALUE_EXCEPTION) return NULL;
    if (is_promise_constructor(engine, constructor)) return value_as_cell(value);
  }
  Promise *promise = promise_create(engine);
  return promise_resolve(engine, promise, value) ? promise : NULL;
}

// The continuation's address travels as a number, so that the collector leaves it alone.
static Value continue_with_value(Engine *engine, Value data, Value result, Value address) {
  Continuation *continuation = (Continuation *)(uintptr_t)(address - VALUE_DOUBLE_OFFSET);
  return continuation(engine, data, result, false);
}

bool promise_await(Engine *engine, Value value, Continuation *continuation, Value data) {
  if (value_is_object(value)) {
    Promise *promise = promise_from_value(engine, value);
    if (!promise) return false;
    if (promise->state != PROMISE_FULFILLED) {
      promise_continue(engine, promise, continuation, data);
      return true;
    }
    value = promise->result;
  }
  job_enqueue(engine, continue_with_value, data, value, (uintptr_t)continuation + VALUE_DOUBLE_OFFSET);
  return true;
}
