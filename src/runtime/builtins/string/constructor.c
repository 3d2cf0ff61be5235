// String and its static methods.
#include "runtime/builtins/string/string.h"

static BUILTIN(construct) {
  Value value = argument(arguments, 0);
  if (new_target == VALUE_UNDEFINED && value_is(value, CELL_SYMBOL))
    return value_from_result(symbol_describe(engine, value_as_cell(value)));
  value =
      value_from_cell(arguments.count ? TRY_OK(string_argument(engine, arguments, 0)) : engine->empty_string);
  if (new_target == VALUE_UNDEFINED) return value;
  Object *prototype = TRY_OK(prototype_from_constructor(engine, new_target, INTRINSIC_STRING_PROTOTYPE));
  return value_from_cell(primitive_wrapper_create(engine, value, prototype));
}

static BUILTIN(from_char_code) {
  StringBuilder builder = {engine};
  if (arguments.count > 1) string_builder_reserve(&builder, arguments.count, false);
  for (size_t i = 0; i < arguments.count; i++) {
    int32_t unit = value_as_int32(arguments.values[i]);
    if (!value_is_int32(arguments.values[i])) TRY_OK(value_to_int32(engine, arguments.values[i], &unit));
    if (arguments.count == 1) return value_from_cell(string_from_unit(engine, (uint16_t)unit));
    string_builder_append_unit(&builder, (uint16_t)unit);
  }
  return value_from_result(string_builder_finish(&builder));
}

static BUILTIN(from_code_point) {
  StringBuilder builder = {engine};
  for (size_t i = 0; i < arguments.count; i++) {
    double number;
    TRY_OK(value_to_number(engine, arguments.values[i], &number));
    if (!(number >= 0 && number <= UNICODE_LAST) || (uint32_t)number != number)
      return throw_range_error(engine, "Invalid code point %V", arguments.values[i]);
    if (arguments.count == 1 && number <= 0xffff)
      return value_from_cell(string_from_unit(engine, (uint16_t)number));
    string_builder_append_code_point(&builder, (uint32_t)number);
  }
  return value_from_result(string_builder_finish(&builder));
}

static BUILTIN(raw) {
  Object *template = TRY_OK(value_to_object(engine, argument(arguments, 0)));
  Object *literals =
      TRY_OK(value_to_object(engine, TRY(object_get(engine, template, NAME_KEY(engine, raw)))));
  uint64_t count;
  TRY_OK(object_length(engine, literals, &count));
  StringBuilder builder = {engine};
  for (uint64_t i = 0; i < count && !builder.failed; i++) {
    TRY_OK(engine_check_stack(engine));
    if (i > 0 && i < arguments.count)
      string_builder_append(&builder, TRY_OK(string_argument(engine, arguments, i)));
    string_builder_append(
        &builder,
        TRY_OK(value_to_string(engine, TRY(object_get(engine, literals, key_from_integer(engine, i))))));
  }
  return value_from_result(string_builder_finish(&builder));
}

const IntrinsicSpec string_constructor_spec = {
    METHOD("String", construct, 1),
    true,
    .members =
        MEMBERS(PROTOTYPE_MEMBER(INTRINSIC_STRING_PROTOTYPE), METHOD("fromCharCode", from_char_code, 1),
                METHOD("fromCodePoint", from_code_point, 1), METHOD("raw", raw, 1)),
};
