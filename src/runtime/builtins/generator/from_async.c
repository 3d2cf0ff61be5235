// Array.fromAsync, as a state machine that each await resumes.
#include "runtime/builtins/generator/generator.h"
#include "runtime/builtins/iteration.h"
#include "runtime/interpreter/operations.h"
#include "runtime/objects/array.h"
#include "runtime/objects/convert.h"
#include "runtime/objects/error.h"

// What is being awaited.
typedef enum Stage : uint8_t { STAGE_ITEM, STAGE_MAPPED, STAGE_CLOSE } Stage;

typedef struct Collection {
  Record record;
  union {
    struct {
      Value promise;
      Value target;
      Value source; // An async iterator, or an array-like object.
      Value next;   // Zero for the latter.
      Value mapper;
      Value receiver;
      Value error; // While closing.
    };
    Value values[7];
  };
  uint64_t index;
  uint64_t length;
  Stage stage;
} Collection;

static void trace_collection(Tracer *tracer, Cell *cell) {
  trace_values(tracer, ((Collection *)cell)->values, COUNT_OF(((Collection *)cell)->values));
}

static const RecordType collection_type = {"Array.fromAsync", trace_collection};

// The steps below give the hole while an await is pending, and otherwise what to settle the promise with.
static Continuation resume;

static Value await(Engine *engine, Collection *collection, Stage stage, Value value) {
  collection->stage = stage;
  TRY_OK(promise_await(engine, TRY(value), resume, value_from_cell(collection)));
  return VALUE_HOLE;
}

static Value finish(Engine *engine, const Collection *collection) {
  TRY_OK(value_set(engine, collection->target, NAME_KEY(engine, length),
                   value_from_int64((int64_t)collection->index), true));
  return collection->target;
}

static Value request_item(Engine *engine, Collection *collection) {
  if (collection->next)
    return await(engine, collection, STAGE_ITEM,
                 value_call(engine, collection->next, collection->source, NO_ARGUMENTS));
  if (collection->index == collection->length) return finish(engine, collection);
  return await(engine, collection, STAGE_ITEM,
               value_get(engine, collection->source, key_from_integer(engine, collection->index)));
}

// AsyncIteratorClose, with an exception pending.
static Value abort_iteration(Engine *engine, Collection *collection) {
  if (!collection->next) return VALUE_EXCEPTION;
  heap_store(engine, collection, &collection->error, TRY(exception_catch(engine)));
  Value method = value_get_method(engine, collection->source, NAME_KEY(engine, return));
  if (value_is_callable(method) &&
      await(engine, collection, STAGE_CLOSE, value_call(engine, method, collection->source, NO_ARGUMENTS)) ==
          VALUE_HOLE)
    return VALUE_HOLE;
  TRY(exception_catch(engine));
  return throw_value(engine, collection->error);
}

static Value store(Engine *engine, Collection *collection, Value value) {
  if (value == VALUE_EXCEPTION ||
      !object_define_value(engine, value_as_cell(collection->target),
                           key_from_integer(engine, collection->index), value, PROPERTY_DEFAULT))
    return abort_iteration(engine, collection);
  collection->index++;
  return request_item(engine, collection);
}

static Value receive_item(Engine *engine, Collection *collection, Value item) {
  TRY(item);
  if (collection->next) item = TRY(iteration_unwrap(engine, item));
  if (item == VALUE_HOLE) return finish(engine, collection);
  if (collection->mapper == VALUE_UNDEFINED) return store(engine, collection, item);
  Value mapped = value_call(engine, collection->mapper, collection->receiver,
                            ARGUMENTS(item, value_from_int64((int64_t)collection->index)));
  return await(engine, collection, STAGE_MAPPED, mapped) == VALUE_HOLE ? VALUE_HOLE
                                                                       : abort_iteration(engine, collection);
}

static Value conclude(Engine *engine, const Collection *collection, Value completion) {
  return completion == VALUE_HOLE ? collection->promise
                                  : promise_settle(engine, value_as_cell(collection->promise), completion);
}

static Value resume(Engine *engine, Value data, Value result, bool rejected) {
  Collection *collection = value_as_cell(data);
  if (collection->stage == STAGE_CLOSE)
    return conclude(engine, collection, throw_value(engine, collection->error));
  if (rejected) result = throw_value(engine, result);
  return conclude(engine, collection,
                  collection->stage == STAGE_ITEM ? receive_item(engine, collection, result)
                                                  : store(engine, collection, result));
}

static Value create_target(Engine *engine, Value constructor, Arguments length) {
  if (value_is_constructor(constructor)) return value_construct(engine, constructor, length, constructor);
  return value_from_result(
      array_create_with_length(engine, length.count ? (uint64_t)value_as_number(length.values[0]) : 0,
                               intrinsic(engine, INTRINSIC_ARRAY_PROTOTYPE)));
}

static Value start(Engine *engine, Collection *collection, Value constructor, Value items) {
  if (collection->mapper != VALUE_UNDEFINED && !value_is_callable(collection->mapper))
    return throw_type_error(engine, "%V is not a function", collection->mapper);
  Value method = TRY(value_get_method(engine, items, SYMBOL_KEY(engine, asyncIterator)));
  bool is_async = method != VALUE_UNDEFINED;
  if (!is_async) method = TRY(value_get_method(engine, items, SYMBOL_KEY(engine, iterator)));
  if (method != VALUE_UNDEFINED) {
    heap_store(engine, collection, &collection->target,
               TRY(create_target(engine, constructor, NO_ARGUMENTS)));
    heap_store(engine, collection, &collection->source,
               TRY(async_iterator_from_method(engine, items, method, is_async)));
    heap_store(engine, collection, &collection->next,
               TRY(value_get(engine, collection->source, NAME_KEY(engine, next))));
  } else {
    heap_store(engine, collection, &collection->source,
               value_from_cell(TRY_OK(value_to_object(engine, items))));
    TRY_OK(object_length(engine, value_as_cell(collection->source), &collection->length));
    Value length = value_from_int64((int64_t)collection->length);
    heap_store(engine, collection, &collection->target,
               TRY(create_target(engine, constructor, ARGUMENTS(length))));
  }
  return request_item(engine, collection);
}

BUILTIN(array_from_async) {
  Value promise = value_from_cell(promise_create(engine));
  Collection *collection = record_create(engine, &collection_type, sizeof(Collection));
  collection->promise = promise;
  collection->mapper = argument(arguments, 1);
  collection->receiver = argument(arguments, 2);
  return conclude(engine, collection, start(engine, collection, receiver, argument(arguments, 0)));
}
