// Strings: Latin-1 or UTF-16, and flat, a slice of a flat string, or a rope.
#pragma once

#include "runtime/heap/heap.h"
#include "support/text.h"

enum { STRING_MAX_LENGTH = (1 << 29) - 24 };

enum {
  STRING_WIDE = 1 << 0,
  STRING_INTERNED = 1 << 1,  // No other interned string is equal to it.
  STRING_SLICE = 1 << 2,     // `units` points into another cell.
  STRING_INDEX = 1 << 3,     // Interned, and spells an array index.
  STRING_FORWARDED = 1 << 4, // A slice whose `units` are those of its interned twin.
};

struct String {
  Cell cell;
  uint32_t length;
  uint32_t hash;     // 0 until first needed.
  const void *units; // NULL for a rope. There is no terminating zero.
};

// Functions that make a string of a length that a script chooses return NULL, with a RangeError
// pending, when it is too long.
String *string_from_text(Engine *engine, Text text);
String *string_from_ascii(Engine *engine, const char *ascii);
// Malformed bytes become U+FFFD.
String *string_from_utf8(Engine *engine, const char *bytes, size_t size);
// As string_from_utf8, but encoded surrogates are kept: for source text.
String *string_from_wtf8(Engine *engine, const char *bytes, size_t size);
// Latin-1 units come from `engine->unit_strings`, and are interned.
String *string_from_unit(Engine *engine, uint16_t unit);
// A flat string whose `*units` the caller fills.
String *string_allocate(Engine *engine, size_t length, bool wide, void **units);
String *string_concat(Engine *engine, String *left, String *right);
String *string_slice(Engine *engine, String *string, uint32_t start, uint32_t end);
// Never fails. A rope becomes a slice of its flat form.
void string_flatten(Engine *engine, String *rope);
bool string_equals(Engine *engine, String *left, String *right);
uint32_t string_hash(Engine *engine, String *string);
// Interning a string a second time costs no lookup. The table holds its strings weakly.
String *string_intern(Engine *engine, String *string);
String *string_intern_text(Engine *engine, Text text);
// Lone surrogates become U+FFFD.
void string_append_utf8(Engine *engine, Buffer *buffer, String *string);

// The view keeps the characters alive while it is on the stack.
static inline Text string_text(Engine *engine, String *string) {
  if (UNLIKELY(!string->units)) string_flatten(engine, string);
  return (Text){string->units, string->length, string->cell.flags & STRING_WIDE};
}

// Builds a string in the heap, so an abandoned builder needs no freeing. Start with `{engine}`.
// Passing the length limit is reported by string_builder_finish, and `failed` tells of it early.
typedef struct StringBuilder {
  Engine *engine;
  void *units;
  uint32_t length;
  uint32_t capacity;
  bool wide;
  bool failed;
} StringBuilder;

// Room for `extra` more units, widened if asked. False once the builder has failed.
bool string_builder_reserve(StringBuilder *builder, size_t extra, bool wide);
void string_builder_append_unit(StringBuilder *builder, uint16_t unit);
void string_builder_append_code_point(StringBuilder *builder, uint32_t code_point);
void string_builder_append_text(StringBuilder *builder, Text text);
void string_builder_append_ascii(StringBuilder *builder, const char *ascii);
void string_builder_append(StringBuilder *builder, String *string);
String *string_builder_finish(StringBuilder *builder);
