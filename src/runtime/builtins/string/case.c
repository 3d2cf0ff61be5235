// toLowerCase and toUpperCase.
#include "runtime/builtins/string/string.h"

enum { CAPITAL_SIGMA = 0x3a3, FINAL_SIGMA = 0x3c2 };

// Whether the nearest character on one side that case does not ignore is cased.
static bool has_cased_neighbour(Text text, uint32_t index, bool before) {
  while (before ? index > 0 : index < text.length) {
    uint32_t character = before ? text_previous_code_point(text, &index) : text_next_code_point(text, &index);
    if (!unicode_is_case_ignorable(character)) return unicode_is_cased(character);
  }
  return false;
}

ALWAYS_INLINE uint8_t convert_ascii(uint8_t unit, bool upper) {
  return unit ^ ((uint8_t)(unit - (upper ? 'a' : 'A')) < 26 ? 0x20 : 0);
}

static Value convert_unicode(Engine *engine, Text text, bool upper) {
  StringBuilder builder = {engine};
  string_builder_reserve(&builder, text.length, false);
  for (uint32_t i = 0; i < text.length;) {
    uint32_t character = text_next_code_point(text, &i);
    if (character < 0x80) {
      string_builder_append_unit(&builder, convert_ascii(character, upper));
      continue;
    }
    uint32_t mapped[UNICODE_MAX_CASE_LENGTH];
    uint32_t count = (upper ? unicode_to_upper : unicode_to_lower)(character, mapped);
    if (!upper && character == CAPITAL_SIGMA && has_cased_neighbour(text, i - 1, true) &&
        !has_cased_neighbour(text, i, false))
      mapped[0] = FINAL_SIGMA;
    for (uint32_t j = 0; j < count; j++) string_builder_append_code_point(&builder, mapped[j]);
  }
  return value_from_result(string_builder_finish(&builder));
}

ALWAYS_INLINE Value convert(Engine *engine, String *string, bool upper) {
  Text text = string_text(engine, string);
  if (text.wide) return convert_unicode(engine, text, upper);
  const uint8_t *units = text.units;
  uint8_t all_bits = 0;
  uint8_t changes = 0;
  for (size_t i = 0; i < text.length; i++) {
    all_bits |= units[i];
    changes |= units[i] ^ convert_ascii(units[i], upper);
  }
  if (all_bits >= 0x80) return convert_unicode(engine, text, upper);
  if (!changes) return value_from_cell(string);
  if (text.length == 1) return value_from_cell(string_from_unit(engine, units[0] ^ 0x20));
  void *storage;
  String *result = TRY_OK(string_allocate(engine, text.length, false, &storage));
  uint8_t *restrict converted = storage;
  for (size_t i = 0; i < text.length; i++) converted[i] = convert_ascii(units[i], upper);
  return value_from_cell(result);
}

BUILTIN(string_to_lower_case) {
  return convert(engine, TRY_OK(string_receiver(engine, callee, receiver)), false);
}

BUILTIN(string_to_upper_case) {
  return convert(engine, TRY_OK(string_receiver(engine, callee, receiver)), true);
}
