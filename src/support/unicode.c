// A set is stored as the ascending code points at which membership changes, and a mapping as runs.
#include "support/unicode.h"

typedef struct CaseExpansion {
  uint16_t from;
  uint16_t to[UNICODE_MAX_CASE_LENGTH]; // Padded with zeros.
} CaseExpansion;

#include "support/generated/unicode_characters.inc"

static bool is_member(const uint32_t *boundaries, uint32_t count, uint32_t code_point) {
  uint32_t low = 0;
  while (low < count) {
    uint32_t middle = (low + count) / 2;
    if (boundaries[middle] <= code_point)
      low = middle + 1;
    else
      count = middle;
  }
  return low & 1;
}

#define IS_MEMBER(boundaries, code_point) is_member(boundaries, COUNT_OF(boundaries), code_point)

bool unicode_is_identifier_start(uint32_t code_point) {
  if (code_point < 0x80) return (code_point | 0x20) - 'a' < 26 || code_point == '$' || code_point == '_';
  return IS_MEMBER(id_start_boundaries, code_point);
}

bool unicode_is_identifier_part(uint32_t code_point) {
  if (code_point < 0x80) return unicode_is_identifier_start(code_point) || code_point - '0' < 10;
  return IS_MEMBER(id_continue_boundaries, code_point);
}

bool unicode_is_space(uint32_t code_point) {
  if (code_point < 0x1680) return code_point == ' ' || code_point - '\t' <= '\r' - '\t' || code_point == 0xa0;
  return code_point == 0x1680 || code_point - 0x2000 <= 0xa || unicode_is_line_terminator(code_point) ||
         code_point == 0x202f || code_point == 0x205f || code_point == 0x3000 || code_point == 0xfeff;
}

Text text_trim_start(Text text) {
  uint32_t start = 0;
  while (start < text.length && unicode_is_space(text_at(text, start))) start++;
  return text_slice(text, start, text.length);
}

Text text_trim_end(Text text) {
  while (text.length > 0 && unicode_is_space(text_at(text, text.length - 1))) text.length--;
  return text;
}

bool unicode_is_cased(uint32_t code_point) {
  return IS_MEMBER(cased_boundaries, code_point);
}

bool unicode_is_case_ignorable(uint32_t code_point) {
  return IS_MEMBER(case_ignorable_boundaries, code_point);
}

static uint32_t apply_runs(const UnicodeCaseRun *runs, uint32_t count, uint32_t code_point) {
  while (count > 1) {
    uint32_t half = count / 2;
    if (runs[half].first <= code_point) runs += half;
    count -= half;
  }
  uint32_t offset = code_point - runs->first;
  return offset <= runs->extent && !(offset & runs->alternating) ? code_point + runs->delta : code_point;
}

uint32_t unicode_to_lower(uint32_t code_point, uint32_t result[UNICODE_MAX_CASE_LENGTH]) {
  result[0] = apply_runs(lower_runs, COUNT_OF(lower_runs), code_point);
  // The dot of a dotted capital I is the only expansion.
  result[1] = 0x307;
  return code_point == 0x130 ? 2 : 1;
}

static int compare_expansion(const void *key, const void *expansion) {
  return (int)*(const uint32_t *)key - ((const CaseExpansion *)expansion)->from;
}

uint32_t unicode_to_upper(uint32_t code_point, uint32_t result[UNICODE_MAX_CASE_LENGTH]) {
  const CaseExpansion *expansion = bsearch(&code_point, upper_expansions, COUNT_OF(upper_expansions),
                                           sizeof(CaseExpansion), compare_expansion);
  if (!expansion) {
    result[0] = apply_runs(upper_runs, COUNT_OF(upper_runs), code_point);
    return 1;
  }
  for (int i = 0; i < UNICODE_MAX_CASE_LENGTH; i++) result[i] = expansion->to[i];
  return result[2] ? 3 : 2;
}

const UnicodeCaseRun *unicode_canonical_runs(bool fold, uint32_t *count) {
  *count = fold ? COUNT_OF(fold_runs) : COUNT_OF(canonical_runs);
  return fold ? fold_runs : canonical_runs;
}

uint32_t unicode_canonicalize(uint32_t code_point, bool fold) {
  uint32_t count;
  const UnicodeCaseRun *runs = unicode_canonical_runs(fold, &count);
  return apply_runs(runs, count, code_point);
}
