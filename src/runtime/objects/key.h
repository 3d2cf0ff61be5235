// Property keys and symbols.
#pragma once

#include "runtime/objects/string.h"

enum {
  SYMBOL_PRIVATE = 1 << 0,    // A private name: an own property that nothing lists, inherits or traps.
  SYMBOL_REGISTERED = 1 << 1, // From Symbol.for.
  SYMBOL_PRIVATE_METHOD = 1 << 2,
};

// In the `cell.extra` of an interned string or a symbol: compiled code relies on what this key names
// in watched objects.
// KEY_IS_CACHED: so may an inline cache. KEY_IS_WATCHED: some watched object's table has had it.
enum { KEY_HAS_FACTS = 1 << 0, KEY_IS_CACHED = 1 << 1, KEY_IS_WATCHED = 1 << 2 };

struct Symbol {
  Cell cell;
  uint32_t origin;     // The hooks' name for it, or 0.
  uint32_t hash;       // Where a String has its own.
  String *description; // NULL if it has none.
};

Symbol *symbol_create(Engine *engine, String *description, uint8_t flags);
// "Symbol(description)". NULL if it has thrown.
String *symbol_describe(Engine *engine, const Symbol *symbol);

// An array index (0 to 2^32 - 2) under the int32 tag, an interned string that is no index, or a
// symbol. Equal keys have equal bits, and trace_value accepts them. Zero bits report an exception.
typedef struct Key {
  Value bits;
} Key;

static inline Key key_from_index(uint32_t index) {
  return (Key){VALUE_INT32_TAG | index};
}
static inline Key key_from_symbol(Symbol *symbol) {
  return (Key){value_from_cell(symbol)};
}
static inline bool key_is_index(Key key) {
  return value_is_int32(key.bits);
}
static inline uint32_t key_as_index(Key key) {
  return (uint32_t)key.bits;
}
static inline bool key_is_symbol(Key key) {
  return value_is(key.bits, CELL_SYMBOL);
}
static inline bool key_equals(Key left, Key right) {
  return left.bits == right.bits;
}

static inline bool key_is_private(Key key) {
  return key_is_symbol(key) && ((Cell *)value_as_cell(key.bits))->flags & SYMBOL_PRIVATE;
}

Key key_from_string(Engine *engine, String *string);
Key key_from_text(Engine *engine, Text text);
Key key_from_ascii(Engine *engine, const char *ascii);
// Any integer up to 2^53.
Key key_from_integer(Engine *engine, uint64_t integer);
// A string or a symbol.
Value key_to_value(Engine *engine, Key key);

// Keys that C code names. Each is made on first use.
typedef enum KnownKey : uint16_t {
#define SYMBOL(name) KNOWN_SYMBOL_##name,
#define NAME(name) KNOWN_NAME_##name,
#include "runtime/objects/known_keys.def"
#undef SYMBOL
#undef NAME
  KNOWN_KEY_COUNT
} KnownKey;

Key known_key_create(Engine *engine, KnownKey known);

// `NAME_KEY(engine, length)`, `SYMBOL_KEY(engine, iterator)`. See known_key in engine.h.
#define NAME_KEY(engine, name) known_key(engine, KNOWN_NAME_##name)
#define SYMBOL_KEY(engine, name) known_key(engine, KNOWN_SYMBOL_##name)
