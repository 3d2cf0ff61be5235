// RegExp, RegExp.escape, and the legacy properties that describe the last match.
#include "runtime/builtins/regexp/matching.h"
#include "runtime/builtins/string/string.h"
#include "support/number.h"

#include <stdio.h>

static BUILTIN(construct) {
  Value source = argument(arguments, 0);
  Value flags = argument(arguments, 1);
  bool is_regexp = TRY_OUTCOME(value_is_regexp(engine, source));
  if (new_target == VALUE_UNDEFINED) {
    new_target = value_from_cell(callee);
    if (is_regexp && flags == VALUE_UNDEFINED &&
        TRY(value_get(engine, source, NAME_KEY(engine, constructor))) == new_target)
      return source;
  }
  RegexpPattern *pattern = NULL;
  if (value_is(source, CELL_REGEXP)) {
    RegexpPattern *original = ((Regexp *)value_as_cell(source))->pattern;
    source = value_from_cell(original->source);
    if (flags == VALUE_UNDEFINED) pattern = original;
  } else if (is_regexp) {
    Value object = source;
    source = TRY(value_get(engine, object, NAME_KEY(engine, source)));
    if (flags == VALUE_UNDEFINED) flags = TRY(value_get(engine, object, NAME_KEY(engine, flags)));
  }
  bool subclassed = new_target != value_from_cell(callee);
  Object *prototype =
      subclassed ? TRY_OK(prototype_from_constructor(engine, new_target, INTRINSIC_REGEXP_PROTOTYPE)) : NULL;
  if (!pattern) pattern = TRY_OK(regexp_pattern_from_values(engine, source, flags));
  if (!subclassed) return value_from_cell(regexp_create(engine, pattern));
  Regexp *regexp = regexp_create_with_prototype(engine, pattern, prototype);
  regexp->object.cell.flags |= REGEXP_IS_SUBCLASSED;
  return value_from_cell(regexp);
}

// EncodeForRegExpEscape.
static void append_escaped(StringBuilder *builder, uint32_t character, bool is_first) {
  char text[8];
  if (unit_is_one_of(character, "^$\\.*+?()[]{}|/\t\n\v\f\r")) {
    snprintf(text, sizeof(text), "\\%c", character <= '\r' ? "tnvfr"[character - '\t'] : (char)character);
  } else if ((is_first && number_digit_value(character) < 36) ||
             unit_is_one_of(character, ",-=<>#&!%:;@~'`\"") || unicode_is_space(character) ||
             unicode_is_surrogate(character)) {
    snprintf(text, sizeof(text), character <= 0xff ? "\\x%02x" : "\\u%04x", (uint16_t)character);
  } else {
    string_builder_append_code_point(builder, character);
    return;
  }
  string_builder_append_ascii(builder, text);
}

static BUILTIN(escape) {
  Value input = argument(arguments, 0);
  if (!value_is_string(input)) return throw_type_error(engine, "%V is not a string", input);
  Text text = string_text(engine, value_as_cell(input));
  StringBuilder builder = {engine};
  for (uint32_t i = 0; i < text.length;)
    append_escaped(&builder, text_next_code_point(text, &i), builder.length == 0);
  return value_from_result(string_builder_finish(&builder));
}

// Variants below these are the numbers of groups.
enum { LEGACY_LAST_GROUP = 10, LEGACY_BEFORE, LEGACY_AFTER, LEGACY_INPUT };

static RegexpState *legacy_state(Engine *engine, const Function *callee, Value receiver) {
  if (receiver == value_from_cell(intrinsic(engine, INTRINSIC_REGEXP_CONSTRUCTOR)))
    return regexp_state(engine);
  throw_type_error(engine, "RegExp.%s accessed on incompatible receiver %V",
                   ((const Member *)callee->info)->name, receiver);
  return NULL;
}

static const int32_t *last_registers(Engine *engine, RegexpState *state) {
  if (state->last_registers) return state->last_registers;
  const RegexpProgram *program = state->last_pattern->program;
  int32_t *registers = regexp_allocate_registers(engine, program->register_count);
  if (!registers || regexp_match(engine, program, string_text(engine, state->last_subject), state->last_start,
                                 true, registers) == OUTCOME_EXCEPTION)
    return NULL;
  return state->last_registers = registers;
}

static BUILTIN(get_legacy) {
  RegexpState *state = TRY_OK(legacy_state(engine, callee, receiver));
  size_t variant = builtin_variant(callee);
  Value empty = value_from_cell(engine->empty_string);
  if (variant == LEGACY_INPUT) return state->input ? value_from_cell(state->input) : empty;
  if (!state->last_pattern) return empty;
  const int32_t *registers = TRY_OK(last_registers(engine, state));
  String *subject = state->last_subject;
  if (variant == LEGACY_BEFORE) return value_from_cell(string_slice(engine, subject, 0, registers[0]));
  if (variant == LEGACY_AFTER)
    return value_from_cell(string_slice(engine, subject, registers[1], subject->length));
  size_t count = state->last_pattern->program->group_count;
  size_t group = variant == LEGACY_LAST_GROUP ? MAX(count - 1, 1) : variant;
  if (group >= count || registers[2 * group + 1] < 0) return empty;
  return value_from_cell(string_slice(engine, subject, registers[2 * group], registers[2 * group + 1]));
}

static BUILTIN(set_input) {
  RegexpState *state = TRY_OK(legacy_state(engine, callee, receiver));
  state->input = TRY_OK(string_argument(engine, arguments, 0));
  return VALUE_UNDEFINED;
}

static const Member members[] = {
    PROTOTYPE_MEMBER(INTRINSIC_REGEXP_PROTOTYPE),
    GETTER_VARIANT("input", get_legacy, LEGACY_INPUT),
    SETTER("input", set_input),
    GETTER_VARIANT("$_", get_legacy, LEGACY_INPUT),
    SETTER("$_", set_input),
    GETTER_VARIANT("lastMatch", get_legacy, 0),
    GETTER_VARIANT("$&", get_legacy, 0),
    GETTER_VARIANT("lastParen", get_legacy, LEGACY_LAST_GROUP),
    GETTER_VARIANT("$+", get_legacy, LEGACY_LAST_GROUP),
    GETTER_VARIANT("leftContext", get_legacy, LEGACY_BEFORE),
    GETTER_VARIANT("$`", get_legacy, LEGACY_BEFORE),
    GETTER_VARIANT("rightContext", get_legacy, LEGACY_AFTER),
    GETTER_VARIANT("$'", get_legacy, LEGACY_AFTER),
    GETTER_VARIANT("$1", get_legacy, 1),
    GETTER_VARIANT("$2", get_legacy, 2),
    GETTER_VARIANT("$3", get_legacy, 3),
    GETTER_VARIANT("$4", get_legacy, 4),
    GETTER_VARIANT("$5", get_legacy, 5),
    GETTER_VARIANT("$6", get_legacy, 6),
    GETTER_VARIANT("$7", get_legacy, 7),
    GETTER_VARIANT("$8", get_legacy, 8),
    GETTER_VARIANT("$9", get_legacy, 9),
    METHOD("escape", escape, 1),
    GETTER("@species", builtin_return_receiver),
    {},
};

const IntrinsicSpec regexp_constructor_spec = {METHOD("RegExp", construct, 2), true, .members = members};
