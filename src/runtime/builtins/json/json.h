// JSON.parse and JSON.stringify.
#pragma once

#include "runtime/builtins/collections/collection.h"

#include <emmintrin.h>

// What was parsed at one place, for a reviver.
typedef struct JsonSnapshot {
  Record record;
  Value value;
  Collection *children; // A Map from the bits of each Key to its snapshot, or NULL.
  uint32_t start;
  uint32_t end;
} JsonSnapshot;

// The result of JSON.rawJSON.
typedef struct RawJson {
  Instance instance;
  String *text;
} RawJson;

extern const RecordType raw_json_type;

// `snapshot` may be NULL.
Value json_parse(Engine *engine, String *source, JsonSnapshot **snapshot);
// A string, undefined or an exception.
Value json_stringify(Engine *engine, Value value, Value replacer, Value space);

static inline bool json_is_space(uint32_t unit) {
  return unit == ' ' || unit == '\n' || unit == '\r' || unit == '\t';
}

// From `index` on, the first quote, backslash or control character, or surrogate if those are asked for.
ALWAYS_INLINE uint32_t json_find_special(Text text, uint32_t index, bool surrogates) {
  for (; index + 16 <= text.length; index += 16) {
    const __m128i *units = text_slice(text, index, index).units;
    __m128i bytes = _mm_loadu_si128(units);
    if (text.wide) {
      // Packing saturates as signed: from 0x8000 up a unit becomes zero, and so is looked at below.
      bytes = _mm_packus_epi16(bytes, _mm_loadu_si128(units + 1));
    }
    __m128i marks =
        _mm_or_si128(_mm_cmpeq_epi8(bytes, _mm_set1_epi8('"')), _mm_cmpeq_epi8(bytes, _mm_set1_epi8('\\')));
    marks = _mm_or_si128(marks, _mm_cmpeq_epi8(_mm_min_epu8(bytes, _mm_set1_epi8(0x1f)), bytes));
    uint32_t found = (uint32_t)_mm_movemask_epi8(marks);
    if (!found) continue;
    index += (uint32_t)__builtin_ctz(found);
    if (!text.wide) return index;
    break;
  }
  for (; index < text.length; index++) {
    uint16_t unit = text_at(text, index);
    if (unit == '"' || unit == '\\' || unit < ' ' || (surrogates && (unit & 0xf800) == 0xd800)) break;
  }
  return index;
}
