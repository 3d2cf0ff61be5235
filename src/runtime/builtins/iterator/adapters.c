// The helpers that draw on one iterator: map, filter, flatMap, take, drop, chunks and windows.
#include "runtime/builtins/iterator/helper.h"
#include "runtime/builtins/options_object.h"

#include <math.h>

static Helper *create_over(Engine *engine, HelperStep *step, Iteration source, Value data) {
  Helper *helper = iterator_helper_create(engine, step);
  helper->data = data;
  helper_add_source(engine, helper, source);
  return helper;
}

// Closes the source if the callback throws.
static Value call_back(Engine *engine, Helper *helper, Value value) {
  Value index = value_from_length(helper->count++);
  Value result = function_call(engine, value_as_cell(helper->data), VALUE_UNDEFINED, ARGUMENTS(value, index));
  return result == VALUE_EXCEPTION ? helper_close(engine, helper, result) : result;
}

static Value step_map(Engine *engine, Helper *helper) {
  Value value = TRY(helper_next(engine, helper, 0));
  return value == VALUE_HOLE ? value : call_back(engine, helper, value);
}

static Value step_filter(Engine *engine, Helper *helper) {
  for (;;) {
    Value value = TRY(helper_next(engine, helper, 0));
    if (value == VALUE_HOLE || is_truthy(TRY(call_back(engine, helper, value)))) return value;
  }
}

// The inner iterator, while there is one, is the second source.
static Value step_flat_map(Engine *engine, Helper *helper) {
  for (;;) {
    if (helper_source_count(helper) > 1) {
      Value value = helper_next(engine, helper, 1);
      if (value != VALUE_HOLE) return value == VALUE_EXCEPTION ? helper_close(engine, helper, value) : value;
      TRY_OK(array_resize(engine, helper->sources, 2));
    }
    Value mapped = TRY(step_map(engine, helper));
    if (mapped == VALUE_HOLE) return mapped;
    Iteration inner;
    if (!iteration_open_flattenable(engine, mapped, false, &inner))
      return helper_close(engine, helper, VALUE_EXCEPTION);
    helper_add_source(engine, helper, inner);
  }
}

BUILTIN(iterator_adapt) {
  static HelperStep *const steps[] = {
      [ADAPT_MAP] = step_map, [ADAPT_FILTER] = step_filter, [ADAPT_FLAT_MAP] = step_flat_map};
  Iteration source;
  Value callback = TRY(iterator_open_with_callback(engine, callee, receiver, arguments, &source));
  return value_from_cell(create_over(engine, steps[builtin_variant(callee)], source, callback));
}

static Value step_take(Engine *engine, Helper *helper) {
  return helper->limit-- > 0 ? helper_next(engine, helper, 0) : helper_close(engine, helper, VALUE_HOLE);
}

static Value step_drop(Engine *engine, Helper *helper) {
  for (; helper->limit > 0; helper->limit--)
    if (!TRY_OUTCOME(iteration_skip(engine, helper_source(helper, 0)))) return VALUE_HOLE;
  return helper_next(engine, helper, 0);
}

static Value create_limited(Engine *engine, HelperStep *step, Value receiver, double limit) {
  Iteration source;
  TRY_OK(iteration_open_direct(engine, receiver, &source));
  Helper *helper = create_over(engine, step, source, VALUE_UNDEFINED);
  helper->limit = limit;
  return value_from_cell(helper);
}

BUILTIN(iterator_limit) {
  TRY(iterator_require_receiver(engine, callee, receiver));
  double limit;
  if (!value_to_number(engine, argument(arguments, 0), &limit))
    return iterator_reject_argument(engine, receiver);
  if (!(limit > -1) || (isfinite(limit) && limit > (double)SEQUENCE_MAX_LENGTH)) {
    throw_range_error(engine, "%V must be positive and at most 2^53 - 1", value_from_number(limit));
    return iterator_reject_argument(engine, receiver);
  }
  return create_limited(engine, builtin_variant(callee) == LIMIT_TAKE ? step_take : step_drop, receiver,
                        trunc(limit));
}

// Adds values until the group is as long as the limit, or there are no more.
static Value fill_group(Engine *engine, Helper *helper, Array *group) {
  for (Value value;
       group->length < helper->limit && (value = TRY(helper_next(engine, helper, 0))) != VALUE_HOLE;)
    TRY_OK(array_push(engine, group, value));
  return value_from_cell(group);
}

static Value step_chunks(Engine *engine, Helper *helper) {
  Array *chunk = value_as_cell(TRY(fill_group(engine, helper, array_create(engine, 0))));
  return chunk->length ? value_from_cell(chunk) : VALUE_HOLE;
}

// `data` is the latest window.
static Value step_windows(Engine *engine, Helper *helper) {
  bool is_first = helper->data == VALUE_UNDEFINED;
  if (is_first) heap_store(engine, helper, &helper->data, value_from_cell(array_create(engine, 0)));
  Array *window = value_as_cell(helper->data);
  if (!is_first) TRY_OK(array_splice(engine, window, 0, 1, 0));
  TRY(fill_group(engine, helper, window));
  if (window->length < helper->limit && !(is_first && window->length && helper->mode)) return VALUE_HOLE;
  return value_from_result(array_from_values(engine, window->elements, window->length));
}

static Value check_group_size(Engine *engine, Value size) {
  double number = value_is_number(size) ? value_as_number(size) : NAN;
  if (!isfinite(number) || number != trunc(number))
    return throw_type_error(engine, "%V is not an integer", size);
  return number >= 1 && number <= UINT32_MAX
             ? size
             : throw_range_error(engine, "%V must be from 1 to 2^32 - 1", size);
}

BUILTIN(iterator_group) {
  TRY(iterator_require_receiver(engine, callee, receiver));
  bool slides = builtin_variant(callee) == GROUP_WINDOWS;
  uint8_t allows_partial = false;
  Value size = check_group_size(engine, argument(arguments, 0));
  if (size == VALUE_EXCEPTION ||
      (slides && !value_choose(engine, argument(arguments, 1), "undersized",
                               CHOICES("only-full", "allow-partial"), &allows_partial)))
    return iterator_reject_argument(engine, receiver);
  Helper *helper = value_as_cell(
      TRY(create_limited(engine, slides ? step_windows : step_chunks, receiver, value_as_number(size))));
  helper->mode = allows_partial;
  return value_from_cell(helper);
}
