// The helpers that draw on several iterators: concat, zip and zipKeyed.
#include "runtime/builtins/iterator/helper.h"
#include "runtime/builtins/options_object.h"

// `data` has each iterable followed by its method, and `count` is the position of the next.
static Value step_concat(Engine *engine, Helper *helper) {
  const Array *pending = value_as_cell(helper->data);
  for (;; helper->count += 2) {
    Value value = helper_source_count(helper) ? helper_next(engine, helper, 0) : VALUE_HOLE;
    if (value != VALUE_HOLE || helper->count == pending->length) return value;
    Iteration source;
    TRY_OK(iteration_open_with(engine, pending->elements[helper->count], pending->elements[helper->count + 1],
                               &source));
    TRY_OK(array_resize(engine, helper->sources, 0));
    helper_add_source(engine, helper, source);
  }
}

static Value require_object(Engine *engine, const Function *callee, Value value) {
  return value_is_object(value)
             ? value
             : throw_type_error(engine, "Iterator.%s called on non-object", method_name(callee));
}

BUILTIN(iterator_concat) {
  Array *pending = TRY_OK(array_create(engine, 2 * arguments.count));
  for (size_t i = 0; i < arguments.count; i++) {
    Value iterable = TRY(require_object(engine, callee, arguments.values[i]));
    Value method = TRY(value_get_method(engine, iterable, SYMBOL_KEY(engine, iterator)));
    if (method == VALUE_UNDEFINED) return throw_type_error(engine, "%V is not iterable", iterable);
    array_push(engine, pending, iterable);
    array_push(engine, pending, method);
  }
  Helper *helper = iterator_helper_create(engine, step_concat);
  helper->data = value_from_cell(pending);
  return value_from_cell(helper);
}

enum { ZIP_SHORTEST, ZIP_LONGEST, ZIP_STRICT };

// In strict mode, once source number `ended` has ended, all must have.
static Value finish_strictly(Engine *engine, Helper *helper, uint32_t ended) {
  bool is_uneven = ended > 0;
  for (uint32_t i = 1; i < helper_source_count(helper) && !is_uneven; i++) {
    Outcome has_more = iteration_skip(engine, helper_source(helper, i));
    is_uneven = has_more == OUTCOME_TRUE;
    if (!is_uneven) helper_source(helper, i)->iterator = VALUE_UNDEFINED;
    TRY_OUTCOME(has_more);
  }
  return is_uneven ? throw_type_error(engine, "Iterators have different lengths in strict mode") : VALUE_HOLE;
}

// `data` is the padding, `keys` those of zipKeyed, and `count` how many sources have ended.
static Value step_zip(Engine *engine, Helper *helper) {
  uint32_t count = helper_source_count(helper);
  if (!count) return VALUE_HOLE;
  Array *results = TRY_OK(array_create(engine, count));
  for (uint32_t i = 0; i < count; i++) {
    helper->count -= helper_source(helper, i)->iterator == VALUE_UNDEFINED;
    Value value = helper_next(engine, helper, i);
    if (value == VALUE_HOLE && helper->mode == ZIP_STRICT) value = finish_strictly(engine, helper, i);
    if (value == VALUE_HOLE && helper->mode == ZIP_LONGEST && ++helper->count < count)
      value = hole_to_undefined(array_element(value_as_cell(helper->data), i));
    if (value == VALUE_HOLE || value == VALUE_EXCEPTION) return helper_close(engine, helper, value);
    array_push(engine, results, value);
  }
  if (!helper->keys) return value_from_cell(results);
  Object *record = object_create(engine, NULL);
  for (uint32_t i = 0; i < count; i++)
    TRY_OK(object_define_value(engine, record, (Key){((Array *)value_as_cell(helper->keys))->elements[i]},
                               results->elements[i], PROPERTY_DEFAULT));
  return value_from_cell(record);
}

// Reads the options. Gives a helper with no sources yet.
static Value begin_zip(Engine *engine, const Function *callee, Arguments arguments, Value *padding) {
  TRY(require_object(engine, callee, argument(arguments, 0)));
  uint8_t mode;
  TRY_OK(options_object_choose(engine, argument(arguments, 1), "mode",
                               CHOICES("shortest", "longest", "strict"), &mode));
  *padding = mode == ZIP_LONGEST ? TRY(options_object_get(engine, argument(arguments, 1), "padding"))
                                 : VALUE_UNDEFINED;
  if (*padding != VALUE_UNDEFINED && !value_is_object(*padding))
    return throw_type_error(engine, "%V is not an object", *padding);
  Array *fillers = array_create(engine, 0);
  Helper *helper = iterator_helper_create(engine, step_zip);
  helper->mode = mode;
  helper->data = value_from_cell(fillers);
  return value_from_cell(helper);
}

static bool add_flattenable(Engine *engine, Helper *helper, Value value) {
  Iteration source;
  if (!iteration_open_flattenable(engine, value, false, &source)) return false;
  helper_add_source(engine, helper, source);
  return true;
}

static Value read_padding(Engine *engine, Helper *helper, Value padding) {
  if (padding == VALUE_UNDEFINED) return value_from_cell(helper);
  Iteration iteration;
  TRY_OK(iteration_open(engine, padding, &iteration));
  for (uint32_t i = 0; i < helper_source_count(helper); i++) {
    Value value = TRY(iteration_next(engine, &iteration));
    if (value == VALUE_HOLE) return value_from_cell(helper);
    TRY_OK(array_push(engine, value_as_cell(helper->data), value));
  }
  TRY_OK(iteration_close(engine, &iteration));
  return value_from_cell(helper);
}

BUILTIN(iterator_zip) {
  Value padding, value;
  Helper *helper = value_as_cell(TRY(begin_zip(engine, callee, arguments, &padding)));
  Iteration iterables;
  TRY_OK(iteration_open(engine, arguments.values[0], &iterables));
  while ((value = iteration_next(engine, &iterables)) != VALUE_HOLE) {
    if (value == VALUE_EXCEPTION) return helper_close(engine, helper, value);
    if (add_flattenable(engine, helper, value)) continue;
    helper_close(engine, helper, VALUE_EXCEPTION);
    return iteration_abort(engine, &iterables);
  }
  value = read_padding(engine, helper, padding);
  return value == VALUE_EXCEPTION ? helper_close(engine, helper, value) : value;
}

static Value open_keyed(Engine *engine, Helper *helper, Object *iterables, Value padding) {
  ValueList all = {};
  TRY_OK(object_own_keys(engine, iterables, KEYS_STRINGS | KEYS_SYMBOLS, &all));
  Array *keys = array_create(engine, 0);
  heap_store(engine, helper, &helper->keys, value_from_cell(keys));
  for (uint32_t i = 0; i < all.count; i++) {
    Key key = {all.items[i]};
    Descriptor descriptor;
    if (!TRY_OUTCOME(object_get_own(engine, iterables, key, &descriptor)) ||
        !(descriptor.attributes & PROPERTY_ENUMERABLE))
      continue;
    Value value = TRY(object_get(engine, iterables, key));
    if (value != VALUE_UNDEFINED)
      TRY_OK(array_push(engine, keys, key.bits) && add_flattenable(engine, helper, value));
  }
  for (uint32_t i = 0; padding != VALUE_UNDEFINED && i < keys->length; i++)
    TRY_OK(array_push(engine, value_as_cell(helper->data),
                      TRY(value_get(engine, padding, (Key){keys->elements[i]}))));
  return value_from_cell(helper);
}

BUILTIN(iterator_zip_keyed) {
  Value padding;
  Helper *helper = value_as_cell(TRY(begin_zip(engine, callee, arguments, &padding)));
  Value result = open_keyed(engine, helper, value_as_cell(arguments.values[0]), padding);
  return result == VALUE_EXCEPTION ? helper_close(engine, helper, result) : result;
}
