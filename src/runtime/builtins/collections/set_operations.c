// Set.prototype's union, intersection and the rest.
#include "runtime/builtins/collections/collection.h"
#include "runtime/builtins/iteration.h"
#include "runtime/objects/convert.h"
#include "runtime/objects/error.h"

#include <math.h>

// The specification's Set Record.
typedef struct SetLike {
  Value object;
  double size;
  Function *has;
  Value keys;
} SetLike;

static Value read_set_like(Engine *engine, Value value, SetLike *other) {
  if (!value_is_object(value)) return throw_type_error(engine, "%V is not a set-like object", value);
  double size;
  TRY_OK(value_to_number(engine, TRY(value_get(engine, value, NAME_KEY(engine, size))), &size));
  if (isnan(size)) return throw_type_error(engine, "The 'size' property must be a number");
  if (trunc(size) < 0) return throw_range_error(engine, "The 'size' property must not be negative");
  Value has = TRY(value_get(engine, value, NAME_KEY(engine, has)));
  if (!value_is_callable(has)) return throw_type_error(engine, "The 'has' property must be a function");
  Value keys = TRY(value_get(engine, value, NAME_KEY(engine, keys)));
  if (!value_is_callable(keys)) return throw_type_error(engine, "The 'keys' property must be a function");
  *other = (SetLike){value, trunc(size), value_as_cell(has), keys};
  return value;
}

static bool gives_boolean(SetOperation operation) {
  return operation >= SET_IS_SUBSET;
}

// The set that the operation goes on to change, or true, which a single key can turn to false.
static Value initial_result(Engine *engine, SetOperation operation, const Collection *set) {
  if (gives_boolean(operation)) return VALUE_TRUE;
  Collection *result = collection_create(engine, CELL_SET);
  if (operation != SET_INTERSECTION) collection_copy(engine, result, set);
  return value_from_cell(result);
}

// The result, after a key of one operand has been looked for in the other.
static Value apply_key(Engine *engine, SetOperation operation, Value result, Value key, bool shared) {
  if (gives_boolean(operation)) return value_from_boolean(shared != (operation == SET_IS_DISJOINT));
  bool included = operation == SET_UNION || shared == (operation == SET_INTERSECTION);
  if (included && operation != SET_DIFFERENCE) return set_object_add(engine, value_as_cell(result), key);
  if (!included && operation != SET_INTERSECTION) collection_delete(engine, value_as_cell(result), key);
  return result;
}

static Value visit_own_keys(Engine *engine, SetOperation operation, Collection *set, const SetLike *other) {
  Value result = initial_result(engine, operation, set);
  CollectionCursor cursor = {operation == SET_DIFFERENCE ? value_as_cell(result) : set};
  for (const CollectionEntry *entry; result != VALUE_FALSE && (entry = collection_next(&cursor));) {
    Value key = entry->key;
    bool shared = value_to_boolean(TRY(function_call(engine, other->has, other->object, ARGUMENTS(key))));
    result = TRY(apply_key(engine, operation, result, key, shared));
  }
  return result;
}

static Value visit_other_keys(Engine *engine, SetOperation operation, Collection *set, const SetLike *other) {
  // A difference copies its set before `keys` can change it, and the others after.
  Value result = operation == SET_DIFFERENCE ? initial_result(engine, operation, set) : 0;
  Iteration iteration;
  TRY_OK(iteration_open_with(engine, other->object, other->keys, &iteration));
  if (!result) result = initial_result(engine, operation, set);
  for (Value key; (key = TRY(iteration_next(engine, &iteration))) != VALUE_HOLE;) {
    bool shared = operation == SET_UNION || operation == SET_DIFFERENCE || collection_has(engine, set, key);
    result = TRY(apply_key(engine, operation, result, key, shared));
    if (result == VALUE_FALSE) return iteration_close(engine, &iteration) ? result : VALUE_EXCEPTION;
  }
  return result;
}

BUILTIN(set_operate) {
  Collection *set = TRY_OK(collection_receiver(engine, callee, receiver, CELL_SET));
  SetLike other = {};
  TRY(read_set_like(engine, argument(arguments, 0), &other));
  SetOperation operation = builtin_variant(callee);
  if (operation == SET_IS_SUBSET && set->size > other.size) return VALUE_FALSE;
  if (operation == SET_IS_SUPERSET && set->size < other.size) return VALUE_FALSE;
  bool needs_other =
      operation == SET_UNION || operation == SET_SYMMETRIC_DIFFERENCE || operation == SET_IS_SUPERSET;
  return needs_other || set->size > other.size ? visit_other_keys(engine, operation, set, &other)
                                               : visit_own_keys(engine, operation, set, &other);
}
