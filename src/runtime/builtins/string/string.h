// What the files of the String built-ins share.
#pragma once

#include "runtime/objects/array.h"
#include "runtime/objects/builtin.h"
#include "runtime/objects/convert.h"
#include "runtime/objects/error.h"
#include "support/text_search.h"
#include "support/unicode.h"
#include "support/vector.h"

// Converts any receiver but null and undefined.
String *string_convert_receiver(Engine *engine, const Function *callee, Value receiver);

// These return NULL if they have thrown.
ALWAYS_INLINE String *string_receiver(Engine *engine, const Function *callee, Value receiver) {
  return LIKELY(value_is_string(receiver)) ? value_as_cell(receiver)
                                           : string_convert_receiver(engine, callee, receiver);
}

ALWAYS_INLINE String *string_argument(Engine *engine, Arguments arguments, size_t index) {
  Value value = argument(arguments, index);
  return LIKELY(value_is_string(value)) ? value_as_cell(value) : value_to_string(engine, value);
}

// ToIntegerOrInfinity, clamped to the range of an int32, with `fallback` for undefined.
ALWAYS_INLINE bool string_integer_argument(Engine *engine, Arguments arguments, size_t index,
                                           int32_t fallback, int64_t *result) {
  Value value = argument(arguments, index);
  if (LIKELY(value_is_int32(value) || value == VALUE_UNDEFINED)) {
    *result = value == VALUE_UNDEFINED ? fallback : value_as_int32(value);
    return true;
  }
  double integer;
  if (!value_to_integer(engine, value, &integer)) return false;
  *result = (int64_t)MAX(MIN(integer, INT32_MAX), INT32_MIN);
  return true;
}

static inline uint32_t string_clamp(const String *string, int64_t index) {
  return (uint32_t)MAX(MIN(index, string->length), 0);
}

bool string_split_limit(Engine *engine, Value value, uint32_t *limit);
// Adds the piece from `start` to the end, and returns the array.
Value string_split_finish(Engine *engine, Array *pieces, String *subject, uint32_t start);

// search.c
enum { STRING_AT_START, STRING_AT_END, STRING_ANYWHERE };
BUILTIN(string_index_of);
BUILTIN(string_last_index_of);
BUILTIN(string_contains); // The variant says where.

// pattern_methods.c
BUILTIN(string_match);   // The variant is a RegexpMethod.
BUILTIN(string_replace); // Variant 1 replaces all.
BUILTIN(string_split);

// case.c
BUILTIN(string_to_lower_case);
BUILTIN(string_to_upper_case);

// normalize.c
enum { LONGEST_DECOMPOSITION = 18 };
typedef VECTOR(int32_t) CodePoints;
// Form D, or form KD. The caller frees the result.
CodePoints string_decompose(Text text, bool compatibility);
BUILTIN(string_normalize);

BUILTIN(string_locale_compare);
BUILTIN(string_iterate);
