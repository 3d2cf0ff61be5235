// What follows a String's common fields. Only strings themselves and the collector need to know.
//
// A flat string's units follow it directly, and stay as they are even if it is forwarded. An interned
// string is always flat, and is wide only if it has to be.
#pragma once

#include "runtime/objects/string.h"

// Concatenations of up to this many bytes are copied, which takes no more room than a Rope.
enum { STRING_LARGEST_COPY = 24 };

typedef struct Slice {
  String string;
  Cell *owner; // A flat String or a StringStorage.
} Slice;

// Neither half is empty.
typedef struct Rope {
  String string;
  String *left;
  String *right;
} Rope;

// Units with room to grow. A string that ends where the used ones do can be extended in place.
typedef struct StringStorage {
  Cell cell;
  uint32_t used; // Bytes.
  uint32_t capacity;
  char bytes[];
} StringStorage;

// The cell that holds the units of a string that is not a rope.
static inline Cell *string_owner(const String *string) {
  if (!(string->cell.flags & STRING_SLICE)) return (Cell *)string;
  if (string->cell.flags & STRING_FORWARDED) return (Cell *)((const String *)string->units - 1);
  return ((const Slice *)string)->owner;
}

// Makes a string of a cell with room for its units, and returns where they go.
static inline void *string_initialize_flat(String *string, size_t length, bool wide) {
  string->cell.flags = wide ? STRING_WIDE : 0;
  string->length = (uint32_t)length;
  string->units = string + 1;
  return string + 1;
}

// A wide text goes to narrow units only if text_fits_latin1.
void string_copy_units(void *target, bool wide, Text text);
bool text_fits_latin1(Text text);
// A flat copy, as narrow as it can be, of a text that is no longer than a string may be.
String *string_copy_narrowest(Engine *engine, Text text);
String *string_slice_of(Engine *engine, Cell *owner, Text text);
String *string_throw_too_long(Engine *engine);
