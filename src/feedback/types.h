// Sets of the types that a value can have, as the tags and cell kinds tell them apart.
#pragma once

#include "support/buffer.h"

typedef uint16_t TypeSet;

enum : TypeSet {
  TYPE_INT32 = 1 << 0,
  TYPE_DOUBLE = 1 << 1,
  TYPE_UNDEFINED = 1 << 2,
  TYPE_NULL = 1 << 3,
  TYPE_BOOLEAN = 1 << 4,
  TYPE_HOLE = 1 << 5,
  TYPE_STRING = 1 << 6,
  TYPE_SYMBOL = 1 << 7,
  TYPE_BIGINT = 1 << 8,
  TYPE_INTERNAL = 1 << 9, // A cell or pointer that scripts never see.
  TYPE_OBJECT = 1 << 10,  // One that cannot be called.
  TYPE_BUILTIN = 1 << 11, // Any callable object but a closure.
  TYPE_CLOSURE = 1 << 12,

  TYPE_NUMBER = TYPE_INT32 | TYPE_DOUBLE,
  TYPE_NULLISH = TYPE_UNDEFINED | TYPE_NULL,
  TYPE_ODDBALL = TYPE_NULLISH | TYPE_BOOLEAN,
  TYPE_CALLABLE = TYPE_BUILTIN | TYPE_CLOSURE,
  TYPE_RECEIVER = TYPE_OBJECT | TYPE_CALLABLE,
  TYPE_CELL = TYPE_STRING | TYPE_SYMBOL | TYPE_BIGINT | TYPE_INTERNAL | TYPE_RECEIVER,
  // Values that are equal only to the same bits.
  TYPE_IDENTITY = TYPE_ODDBALL | TYPE_SYMBOL | TYPE_RECEIVER,
  TYPE_ANY = TYPE_NUMBER | TYPE_ODDBALL | TYPE_HOLE | TYPE_CELL,
  TYPE_VALUE = TYPE_ANY & ~(TYPE_HOLE | TYPE_INTERNAL),
};

enum { TYPE_BIT_COUNT = 13 };

extern const char *const type_names[TYPE_BIT_COUNT];

static inline bool types_within(TypeSet types, TypeSet allowed) {
  return !(types & ~allowed);
}

// Appends "int32|string", with shorter words for the common unions.
void types_describe(Buffer *buffer, TypeSet types);
