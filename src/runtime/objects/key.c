#include "runtime/objects/key.h"

#include "runtime/objects/convert.h"
#include "support/map.h"

static void trace_symbol(Tracer *tracer, Cell *cell) {
  trace_cell(tracer, ((Symbol *)cell)->description);
}

const CellClass symbol_class = {trace_symbol};

static Symbol *create_symbol(Engine *engine, String *description, uint8_t flags, int32_t known) {
  Symbol *symbol = heap_allocate(engine, CELL_SYMBOL, sizeof(Symbol));
  symbol->cell.flags = flags;
  symbol->hash = (uint32_t)hash_combine(engine->hash_seed, (uintptr_t)symbol) | 1U << 31;
  symbol->description = description;
  if (engine->hooks && engine->hooks->name_origin)
    symbol->origin = engine->hooks->name_origin(engine, &symbol->cell, NULL, known);
  return symbol;
}

Symbol *symbol_create(Engine *engine, String *description, uint8_t flags) {
  return create_symbol(engine, description, flags, -1);
}

Key key_from_string(Engine *engine, String *string) {
  uint32_t index;
  if (LIKELY((string->cell.flags & (STRING_INTERNED | STRING_INDEX)) == STRING_INTERNED))
    return (Key){value_from_cell(string)};
  if (string->length <= 10 && text_to_array_index(string_text(engine, string), &index))
    return key_from_index(index);
  return (Key){value_from_cell(string_intern(engine, string))};
}

Key key_from_text(Engine *engine, Text text) {
  uint32_t index;
  if (text_to_array_index(text, &index)) return key_from_index(index);
  return (Key){value_from_cell(string_intern_text(engine, text))};
}

Key key_from_ascii(Engine *engine, const char *ascii) {
  return key_from_text(engine, text_from_ascii(ascii));
}

Key key_from_integer(Engine *engine, uint64_t integer) {
  if (integer < UINT32_MAX) return key_from_index((uint32_t)integer);
  return key_from_string(engine, string_from_number(engine, (double)integer));
}

Value key_to_value(Engine *engine, Key key) {
  return key_is_index(key) ? value_from_cell(string_from_number(engine, key_as_index(key))) : key.bits;
}

Key known_key_create(Engine *engine, KnownKey known) {
  // Fixed rows need no relocation when the program is loaded.
  static const char spellings[KNOWN_KEY_COUNT][32] = {
#define SYMBOL(name) "Symbol." #name,
#define NAME(name) #name,
#include "runtime/objects/known_keys.def"
#undef SYMBOL
#undef NAME
  };
  String *spelling = string_intern_text(engine, text_from_ascii(spellings[known]));
  bool is_symbol = strchr(spellings[known], '.');
  engine->known_keys[known].bits =
      is_symbol ? value_from_cell(create_symbol(engine, spelling, 0, known)) : value_from_cell(spelling);
  return engine->known_keys[known];
}

String *symbol_describe(Engine *engine, const Symbol *symbol) {
  StringBuilder builder = {engine};
  string_builder_append_ascii(&builder, "Symbol(");
  if (symbol->description) string_builder_append(&builder, symbol->description);
  string_builder_append_unit(&builder, ')');
  return string_builder_finish(&builder);
}
