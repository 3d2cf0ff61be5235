// String.prototype.normalize. It works on code points, because utf8proc's functions on whole strings refuse
// lone surrogates and order marks in quadratic time.
#include "runtime/builtins/string/string.h"

#include <utf8proc.h>

enum { JUNGSEONG_O_YAE = 0x11a7 };

static uint64_t combining_class(int32_t character) {
  return character < 0x300 ? 0 : utf8proc_get_property(character)->combining_class;
}

static int compare_keys(const void *left, const void *right) {
  return *(const uint64_t *)left < *(const uint64_t *)right ? -1 : 1;
}

// A stable sort by combining class.
static void order_marks(int32_t *marks, uint32_t count) {
  uint64_t *keys = memory_allocate(count * sizeof(uint64_t));
  for (uint64_t i = 0; i < count; i++) keys[i] = combining_class(marks[i]) << 56 | i << 24 | marks[i];
  qsort(keys, count, sizeof(uint64_t), compare_keys);
  for (uint32_t i = 0; i < count; i++) marks[i] = (int32_t)(keys[i] & 0xffffff);
  free(keys);
}

CodePoints string_decompose(Text text, bool compatibility) {
  CodePoints result = {};
  utf8proc_option_t options = UTF8PROC_DECOMPOSE | (compatibility ? UTF8PROC_COMPAT : 0);
  for (uint32_t i = 0; i < text.length && result.count <= STRING_MAX_LENGTH;) {
    if (text_at(text, i) < 0xa0) {
      VECTOR_PUSH(&result, text_at(text, i++));
      continue;
    }
    int32_t parts[LONGEST_DECOMPOSITION];
    utf8proc_ssize_t count = utf8proc_decompose_char((int32_t)text_next_code_point(text, &i), parts,
                                                     COUNT_OF(parts), options, NULL);
    for (utf8proc_ssize_t j = 0; j < count; j++) VECTOR_PUSH(&result, parts[j]);
  }
  for (uint32_t end = 0; end < result.count; end++) {
    uint32_t start = end;
    while (end < result.count && combining_class(result.items[end])) end++;
    if (end - start > 1) order_marks(result.items + start, end - start);
  }
  return result;
}

static Value normalize(Engine *engine, Text text, bool compatibility, bool compose) {
  CodePoints characters = string_decompose(text, compatibility);
  StringBuilder builder = {engine};
  for (uint32_t start = 0, end; start < characters.count; start = end) {
    // utf8proc 2.8 drops this one vowel after a syllable. Nothing composes with it, so a run may start there.
    for (end = start + 1; end < characters.count && characters.items[end] != JUNGSEONG_O_YAE;) end++;
    int32_t *run = characters.items + start;
    utf8proc_ssize_t count =
        compose ? utf8proc_normalize_utf32(run, end - start, UTF8PROC_COMPOSE | UTF8PROC_STABLE)
                : end - start;
    for (utf8proc_ssize_t i = 0; i < count; i++) string_builder_append_code_point(&builder, run[i]);
  }
  builder.failed |= characters.count > STRING_MAX_LENGTH;
  VECTOR_FREE(&characters);
  return value_from_result(string_builder_finish(&builder));
}

// Whether the unit neither decomposes nor can be moved or joined to what precedes it.
static bool is_stable(uint16_t unit, bool compose) {
  if (unicode_is_surrogate(unit) || (unit >= 0x1100 && unit <= 0x11ff)) return false; // Hangul letters.
  if (unit >= 0xac00 && unit <= 0xd7a3) return compose;                               // Hangul syllables.
  const utf8proc_property_t *property = utf8proc_get_property(unit);
  return property->decomp_seqindex == UINT16_MAX && property->category != UTF8PROC_CATEGORY_MN &&
         property->category != UTF8PROC_CATEGORY_MC;
}

BUILTIN(string_normalize) {
  String *string = TRY_OK(string_receiver(engine, callee, receiver));
  Text form = argument(arguments, 0) == VALUE_UNDEFINED
                  ? TEXT("NFC")
                  : string_text(engine, TRY_OK(string_argument(engine, arguments, 0)));
  bool compose = text_equals(form, TEXT("NFC")) || text_equals(form, TEXT("NFKC"));
  if (!compose && !text_equals(form, TEXT("NFD")) && !text_equals(form, TEXT("NFKD")))
    return throw_range_error(engine, "The normalization form should be one of NFC, NFD, NFKC, NFKD.");
  bool compatibility = form.length == 4;
  Text text = string_text(engine, string);
  uint32_t first_unstable = compatibility ? 0xa0 : compose ? 0x300 : 0xc0;
  for (uint32_t i = 0; i < text.length; i++)
    if (text_at(text, i) >= first_unstable && !is_stable(text_at(text, i), compose))
      return normalize(engine, text, compatibility, compose);
  return value_from_cell(string);
}
