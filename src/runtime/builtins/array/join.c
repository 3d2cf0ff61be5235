// join, toLocaleString and toString. An array that contains itself shows as empty there, as in Node.
#include "runtime/builtins/array/methods.h"
#include "runtime/builtins/object/object.h"
#include "runtime/objects/string_layout.h"
#include "support/number.h"

// The joins in progress, on the C stack.
typedef struct ActiveJoin {
  const struct ActiveJoin *outer;
  const Object *object;
} ActiveJoin;

typedef struct Joins {
  Record record;
  const ActiveJoin *innermost;
} Joins;

static const RecordType joins_type = {"joins"};

static Value append_element(Engine *engine, StringBuilder *builder, Value value, const Arguments *locale) {
  if (value_is_nullish(value)) return VALUE_UNDEFINED;
  if (locale) value = TRY(value_invoke(engine, value, NAME_KEY(engine, toLocaleString), *locale));
  if (value_is_number(value)) {
    char digits[NUMBER_TEXT_CAPACITY];
    string_builder_append_text(builder, (Text){digits, number_format(value_as_number(value), digits)});
  } else {
    string_builder_append(builder, value_is_string(value) ? value_as_cell(value)
                                                          : TRY_OK(value_to_string(engine, value)));
  }
  return VALUE_UNDEFINED;
}

static Value join(Engine *engine, const Sequence *sequence, Text separator, const Arguments *locale) {
  if (separator.length && sequence->length > STRING_MAX_LENGTH / separator.length + 1)
    return value_from_result(string_throw_too_long(engine));
  StringBuilder builder = {engine};
  for (uint64_t i = 0; i < sequence->length && !builder.failed; i++) {
    if (!separator.length &&
        (i = sequence_skip_holes(engine, sequence->object, i, sequence->length)) == sequence->length)
      break;
    if (i && separator.length) string_builder_append_text(&builder, separator);
    Value value = TRY(sequence_get(engine, sequence->object, i));
    if (sequence->length == 1 && value_is_string(value) && !locale) return value;
    TRY(append_element(engine, &builder, value, locale));
  }
  return value_from_result(string_builder_finish(&builder));
}

BUILTIN(sequence_join) {
  Sequence sequence;
  TRY_OK(sequence_open(engine, callee, receiver, &sequence));
  bool is_locale = sequence_variant(callee) == JOIN_LOCALE;
  Text separator = TEXT(",");
  if (!is_locale && argument(arguments, 0) != VALUE_UNDEFINED)
    separator = string_text(engine, TRY_OK(value_to_string(engine, arguments.values[0])));

  Joins *joins = engine_part(engine, PART_JOINS, &joins_type, sizeof(Joins));
  for (const ActiveJoin *active = joins->innermost; active; active = active->outer)
    if (active->object == sequence.object) return value_from_cell(engine->empty_string);
  ActiveJoin active = {joins->innermost, sequence.object};
  if (!sequence.is_typed) joins->innermost = &active;
  Arguments locale = ARGUMENTS(argument(arguments, 0), argument(arguments, 1));
  Value result = join(engine, &sequence, separator, is_locale ? &locale : NULL);
  joins->innermost = active.outer;
  return result;
}

BUILTIN(array_to_string) {
  Value object = value_from_cell(TRY_OK(value_to_object(engine, receiver)));
  Value method = TRY(value_get(engine, object, NAME_KEY(engine, join)));
  if (value_is_callable(method)) return function_call(engine, value_as_cell(method), object, NO_ARGUMENTS);
  return object_prototype_to_string(engine, callee, object, NO_ARGUMENTS, VALUE_UNDEFINED);
}
