// The Array constructor, its own functions, and Array.prototype's table.
#include "runtime/builtins/array/methods.h"
#include "runtime/builtins/generator/generator.h"
#include "runtime/builtins/iteration.h"

static BUILTIN(construct) {
  Object *prototype = new_target == VALUE_UNDEFINED || new_target == value_from_cell(callee)
                          ? NULL
                          : TRY_OK(prototype_from_constructor(engine, new_target, INTRINSIC_ARRAY_PROTOTYPE));
  if (arguments.count == 1 && value_is_number(arguments.values[0])) {
    double length = value_as_number(arguments.values[0]);
    if (!(length >= 0 && length <= UINT32_MAX) || length != (uint32_t)length)
      return throw_range_error(engine, "Invalid array length");
    return value_from_result(array_create_with_length(engine, (uint32_t)length, prototype));
  }
  Array *array = TRY_OK(array_create_with_length(engine, 0, prototype));
  TRY_OK(array_reserve(engine, array, arguments.count));
  for (size_t i = 0; i < arguments.count; i++) array_push(engine, array, arguments.values[i]);
  return value_from_cell(array);
}

static BUILTIN(is_array) {
  return value_from_boolean(TRY_OUTCOME(value_is_array(engine, argument(arguments, 0))));
}

static bool makes_plain_arrays(Engine *engine, Value constructor) {
  return constructor == value_from_cell(intrinsic(engine, INTRINSIC_ARRAY_CONSTRUCTOR)) ||
         !value_is_constructor(constructor);
}

// `arguments` is empty, or a length.
static Value create_by(Engine *engine, Value constructor, Arguments arguments) {
  if (!makes_plain_arrays(engine, constructor))
    return value_construct(engine, constructor, arguments, constructor);
  uint64_t length = arguments.count ? (uint64_t)value_as_number(arguments.values[0]) : 0;
  return value_from_result(array_create_with_length(engine, length, NULL));
}

static BUILTIN(of) {
  Object *result =
      value_as_cell(TRY(create_by(engine, receiver, ARGUMENTS(value_from_length(arguments.count)))));
  for (size_t i = 0; i < arguments.count; i++)
    TRY_OK(sequence_define(engine, result, i, arguments.values[i]));
  TRY_OK(sequence_set_length(engine, result, arguments.count));
  return value_from_cell(result);
}

// `arguments` are those of `from`.
static bool define_mapped(Engine *engine, Object *result, uint64_t index, Value value, Arguments arguments) {
  if (argument(arguments, 1) != VALUE_UNDEFINED)
    value = function_call(engine, value_as_cell(arguments.values[1]), argument(arguments, 2),
                          ARGUMENTS(value, value_from_length(index)));
  return value != VALUE_EXCEPTION && sequence_define(engine, result, index, value);
}

static Value from_iterable(Engine *engine, Value constructor, Value method, Arguments arguments) {
  Object *result = value_as_cell(TRY(create_by(engine, constructor, NO_ARGUMENTS)));
  Iteration iteration;
  TRY_OK(iteration_open_with(engine, arguments.values[0], method, &iteration));
  uint64_t count = 0;
  for (Value value; (value = TRY(iteration_next(engine, &iteration))) != VALUE_HOLE; count++)
    if (!define_mapped(engine, result, count, value, arguments)) return iteration_abort(engine, &iteration);
  TRY_OK(sequence_set_length(engine, result, count));
  return value_from_cell(result);
}

static BUILTIN(from) {
  Value items = argument(arguments, 0), mapper = argument(arguments, 1);
  if (mapper != VALUE_UNDEFINED) TRY_OK(require_callable(engine, mapper));
  if (value_is_nullish(items)) return iteration_get_iterator(engine, items);
  if (mapper == VALUE_UNDEFINED && iteration_plain_array(engine, items) &&
      makes_plain_arrays(engine, receiver)) {
    Array *copy = array_create(engine, 0);
    TRY_OK(iteration_append(engine, items, copy));
    return value_from_cell(copy);
  }
  Value method = TRY(value_get_method(engine, items, SYMBOL_KEY(engine, iterator)));
  if (method != VALUE_UNDEFINED) return from_iterable(engine, receiver, method, arguments);
  Object *source = value_to_object(engine, items);
  uint64_t length;
  TRY_OK(object_length(engine, source, &length));
  Object *result = value_as_cell(TRY(create_by(engine, receiver, ARGUMENTS(value_from_length(length)))));
  for (uint64_t i = 0; i < length; i++)
    TRY_OK(define_mapped(engine, result, i, TRY(sequence_get(engine, source, i)), arguments));
  TRY_OK(sequence_set_length(engine, result, length));
  return value_from_cell(result);
}

const IntrinsicSpec array_constructor_spec = {
    .function = METHOD("Array", construct, 1),
    .is_constructor = true,
    .members = MEMBERS(PROTOTYPE_MEMBER(INTRINSIC_ARRAY_PROTOTYPE), METHOD("isArray", is_array, 1),
                       METHOD("from", from, 1), METHOD("fromAsync", array_from_async, 1), METHOD("of", of, 0),
                       GETTER("@species", builtin_return_receiver)),
};

// Sparse, so that no inline store can give it an element unnoticed.
static Object *create_prototype(Engine *engine, Object *prototype) {
  Array *array = object_allocate(engine, CELL_SLOW_ARRAY, sizeof(Array), prototype);
  array_make_sparse(engine, array);
  return &array->object;
}

static const Member prototype_members[] = {
    CONSTRUCTOR_MEMBER(INTRINSIC_ARRAY_CONSTRUCTOR),
    SEQUENCE_MEMBERS(0),
    METHOD("concat", array_concat, 1),
    METHOD("fill", array_fill, 1),
    METHOD("pop", array_pop, 0),
    METHOD("push", array_method_push, 1),
    METHOD("reverse", array_reverse, 0),
    METHOD("shift", array_shift, 0),
    METHOD("unshift", array_unshift, 1),
    METHOD("slice", array_slice, 2),
    METHOD("splice", array_method_splice, 2),
    METHOD_VARIANT("keys", array_iterate, 0, ITERATE_KEYS),
    METHOD_VARIANT("entries", array_iterate, 0, ITERATE_ENTRIES),
    INTRINSIC_MEMBER("values", INTRINSIC_ARRAY_VALUES_FUNCTION, PROPERTY_HIDDEN),
    METHOD_VARIANT("flat", array_flat, 0, FLAT_PLAIN),
    METHOD_VARIANT("flatMap", array_flat, 1, FLAT_MAP),
    METHOD("toReversed", array_to_reversed, 0),
    METHOD("toSpliced", array_to_spliced, 2),
    METHOD("with", array_with, 2),
    INTRINSIC_MEMBER("@iterator", INTRINSIC_ARRAY_VALUES_FUNCTION, PROPERTY_HIDDEN),
    INTRINSIC_MEMBER("@unscopables", INTRINSIC_ARRAY_UNSCOPABLES, PROPERTY_CONFIGURABLE),
    {},
};

const IntrinsicSpec array_prototype_spec = {.members = prototype_members, .create = create_prototype};
const IntrinsicSpec array_values_function_spec = {
    .function = METHOD_VARIANT("values", array_iterate, 0, ITERATE_VALUES)};
const IntrinsicSpec array_to_string_function_spec = {.function = METHOD("toString", array_to_string, 0)};

static Object *create_unscopables(Engine *engine, Object *prototype) {
  static const char names[][sizeof("findLastIndex")] = {
      "at",   "copyWithin", "entries",  "fill", "find",       "findIndex", "findLast",  "findLastIndex",
      "flat", "flatMap",    "includes", "keys", "toReversed", "toSorted",  "toSpliced", "values"};
  Object *object = object_create(engine, NULL);
  for (size_t i = 0; i < COUNT_OF(names); i++)
    object_add(engine, object, key_from_ascii(engine, names[i]), VALUE_TRUE, PROPERTY_DEFAULT);
  return object;
}

const IntrinsicSpec array_unscopables_spec = {.create = create_unscopables};
