// String.prototype.localeCompare. It follows the root order of the Unicode Collation Algorithm for Latin
// text: letters first, then accents, then case. Other scripts order by their lower-case code points. The
// locale is ignored; of the options, `numeric` and `sensitivity` count.
#include "runtime/builtins/string/string.h"
#include "support/number.h"

#include <utf8proc.h>

enum { LEVEL_LETTER, LEVEL_ACCENT, LEVEL_CASE, LEVEL_COUNT, ALL_LEVELS = (1 << LEVEL_COUNT) - 1 };

// A weight of 0 is skipped.
typedef struct Element {
  uint32_t weights[LEVEL_COUNT];
} Element;

typedef VECTOR(Element) Elements;

enum { WEIGHT_PLAIN = 1, WEIGHT_VARIANT = 1, WEIGHT_UPPER = 2 };
enum {
  WEIGHT_SYMBOLS = 0x100,
  WEIGHT_CURRENCIES = 0x200000,
  WEIGHT_DIGITS = 0x400000,
  WEIGHT_LETTERS = 0x40000000
};

static const uint16_t sign_order[] =
    u"\t\n\v\f\r\x85\u2028\u2029 _-‐‒–—,;:!¡?¿.·'‘’‚‹›\"“”„«»()[]{}§¶@*/\\&#%‰†‡•`´^¯¨¸°©®←→↑↓+±÷×<=>¬|¦~−";
static const uint16_t currency_order[] = u"¤¢$£¥";
static const uint16_t accent_order[] = u"\u0313\u0314\u0301\u0300\u0306\u0302\u030c\u030a\u0342\u0308\u030b"
                                       u"\u0303\u0307\u0338\u0327\u0328\u0304\u0335";

// Letters without a decomposition that sort as others: the letter, then what it stands for.
static const uint16_t expansions[][4] = {u"ßs\u036fs", u"æa\u036fe", u"œo\u036fe", u"øo\u0338",
                                         u"đd\u0335",  u"ðd\u036f",  u"łl\u0335",  u"ħh\u0335"};

// Counted from 1; or 0.
static uint32_t rank_in(const uint16_t *order, uint32_t character) {
  for (uint32_t i = 0; order[i]; i++)
    if (order[i] == character) return i + 1;
  return 0;
}

static uint32_t ascii_weight(uint32_t character) {
  uint32_t value = number_digit_value(character);
  if (value < 36) return value < 10 ? WEIGHT_DIGITS + value : WEIGHT_LETTERS + 2 * (character | 0x20);
  return character == '$' ? WEIGHT_CURRENCIES + rank_in(currency_order, '$') : rank_in(sign_order, character);
}

// Of a character that is not in upper case, nor a mark.
static uint32_t letter_weight(uint32_t character) {
  if (character < 0x80) return ascii_weight(character);
  uint32_t rank = rank_in(sign_order, character);
  if (rank) return rank;
  // Each of these follows an ASCII letter.
  if ((rank = rank_in(u"ıĸŋŧ", character))) return ascii_weight("iqnt"[rank - 1]) + 1;
  utf8proc_category_t category = utf8proc_category((int32_t)character);
  if (category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_CF) return 0;
  if (category < UTF8PROC_CATEGORY_PC || category > UTF8PROC_CATEGORY_SO)
    return WEIGHT_LETTERS + 2 * character;
  if (category != UTF8PROC_CATEGORY_SC) return WEIGHT_SYMBOLS + character;
  rank = rank_in(currency_order, character);
  return WEIGHT_CURRENCIES + (rank ? rank : character);
}

static void add_character(Elements *elements, uint32_t character, uint32_t form) {
  uint32_t lower = utf8proc_tolower((int32_t)character);
  if (lower != character) form |= WEIGHT_UPPER;
  for (size_t i = 0; lower >= 0x80 && i < COUNT_OF(expansions); i++) {
    if (expansions[i][0] != lower) continue;
    for (size_t j = 1; j < COUNT_OF(*expansions) && expansions[i][j]; j++)
      add_character(elements, expansions[i][j], form);
    return;
  }
  if (utf8proc_get_property((int32_t)character)->combining_class) {
    uint32_t rank = rank_in(accent_order, character);
    VECTOR_PUSH(elements, (Element){{0, WEIGHT_PLAIN + (rank ? rank : character)}});
    return;
  }
  uint32_t weight = letter_weight(lower);
  if (weight) VECTOR_PUSH(elements, (Element){{weight, WEIGHT_PLAIN, WEIGHT_PLAIN + form}});
}

// A character such as a ligature or a no-break space sorts just after what it is compatible with.
static void add_with_compatibility(Elements *elements, int32_t character) {
  int32_t parts[LONGEST_DECOMPOSITION] = {character};
  utf8proc_ssize_t count = 1;
  if (character >= 0x80 && !rank_in(sign_order, character))
    count = utf8proc_decompose_char(character, parts, COUNT_OF(parts), UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT,
                                    NULL);
  for (utf8proc_ssize_t i = 0; i < count; i++)
    add_character(elements, parts[i], parts[0] == character ? 0 : WEIGHT_VARIANT);
}

static Elements make_elements(Text text, bool numeric) {
  CodePoints characters = string_decompose(text, false);
  Elements elements = {};
  for (uint32_t i = 0, number_end = 0; i < characters.count; i++) {
    if (numeric && i >= number_end && number_digit_value(characters.items[i]) < 10) {
      // A number sorts by its count of significant digits first.
      for (number_end = i;
           number_end < characters.count && number_digit_value(characters.items[number_end]) < 10;)
        number_end++;
      while (i + 1 < number_end && characters.items[i] == '0') i++;
      VECTOR_PUSH(&elements, (Element){{WEIGHT_DIGITS + number_end - i}});
    }
    add_with_compatibility(&elements, characters.items[i]);
  }
  VECTOR_FREE(&characters);
  return elements;
}

static uint32_t next_weight(const Elements *elements, uint32_t *index, int level) {
  uint32_t weight = 0;
  while (!weight && *index < elements->count) weight = elements->items[(*index)++].weights[level];
  return weight;
}

static int compare_level(const Elements *left, const Elements *right, int level) {
  for (uint32_t i = 0, j = 0;;) {
    uint32_t one = next_weight(left, &i, level);
    uint32_t other = next_weight(right, &j, level);
    if (one != other || !one) return (one > other) - (one < other);
  }
}

static bool is_printable(uint32_t unit) {
  return unit - ' ' <= '~' - ' ';
}

// Settles the order without making elements, if printable ASCII is enough for that.
static bool compare_ascii(Text left, Text right, int *order) {
  *order = 0;
  uint32_t shared = MIN(left.length, right.length);
  for (uint32_t i = 0; i < shared; i++) {
    uint32_t one = text_at(left, i);
    uint32_t other = text_at(right, i);
    if (!is_printable(one) || !is_printable(other)) return false;
    if (one == other) continue;
    if (ascii_weight(one) != ascii_weight(other)) {
      *order = ascii_weight(one) < ascii_weight(other) ? -1 : 1;
      return true;
    }
    if (!*order) *order = one > other ? -1 : 1;
  }
  if (left.length == right.length) return true;
  *order = left.length > shared ? 1 : -1;
  return is_printable(text_at(left.length > shared ? left : right, shared));
}

static Value read_options(Engine *engine, Value options, bool *numeric, unsigned *levels) {
  static const char *const sensitivities[] = {"base", "accent", "case", "variant"};
  *numeric = value_to_boolean(TRY(value_get(engine, options, key_from_ascii(engine, "numeric"))));
  Value value = TRY(value_get(engine, options, key_from_ascii(engine, "sensitivity")));
  if (value == VALUE_UNDEFINED) return value;
  String *name = TRY_OK(value_to_string(engine, value));
  for (unsigned i = 0; i < COUNT_OF(sensitivities); i++) {
    *levels = 1 << LEVEL_LETTER | i << LEVEL_ACCENT;
    if (text_equals(string_text(engine, name), text_from_ascii(sensitivities[i]))) return value;
  }
  return throw_range_error(engine, "Value %S out of range for Intl.Collator options property sensitivity",
                           name);
}

BUILTIN(string_locale_compare) {
  Text left = string_text(engine, TRY_OK(string_receiver(engine, callee, receiver)));
  Text right = string_text(engine, TRY_OK(string_argument(engine, arguments, 0)));
  bool numeric = false;
  unsigned levels = ALL_LEVELS;
  if (value_is_object(argument(arguments, 2)))
    TRY(read_options(engine, argument(arguments, 2), &numeric, &levels));
  int order;
  if (!numeric && levels == ALL_LEVELS && compare_ascii(left, right, &order)) return value_from_int32(order);
  Elements left_elements = make_elements(left, numeric);
  Elements right_elements = make_elements(right, numeric);
  order = 0;
  for (int level = 0; level < LEVEL_COUNT && !order; level++)
    if (levels >> level & 1) order = compare_level(&left_elements, &right_elements, level);
  VECTOR_FREE(&left_elements);
  VECTOR_FREE(&right_elements);
  return value_from_int32(order);
}
