// The JSON parser. An object's keys and values wait on a stack until it closes, so that it is made once,
// at its final size. Small caches recognize keys and whole shapes that have been seen before.
#include "runtime/builtins/json/json.h"
#include "runtime/objects/array.h"
#include "runtime/objects/error.h"
#include "support/number.h"

enum { KEY_CACHE_BITS = 8, SHAPE_CACHE_BITS = 7, LONGEST_CACHED_KEY = 48, END = UINT16_MAX + 1 };

typedef struct JsonCaches {
  Record record;
  String *keys[1 << KEY_CACHE_BITS]; // Latin-1, and no index.
  Shape *shapes[1 << SHAPE_CACHE_BITS];
} JsonCaches;

static void trace_caches(Tracer *tracer, Cell *cell) {
  const JsonCaches *caches = (JsonCaches *)cell;
  trace_values(tracer, (const Value *)caches->keys, COUNT_OF(caches->keys));
  trace_values(tracer, (const Value *)caches->shapes, COUNT_OF(caches->shapes));
}

static void trace_snapshot(Tracer *tracer, Cell *cell) {
  trace_value(tracer, ((JsonSnapshot *)cell)->value);
  trace_cell(tracer, ((JsonSnapshot *)cell)->children);
}

static const RecordType caches_type = {"JSON caches", trace_caches};
static const RecordType snapshot_type = {"JSON snapshot", trace_snapshot};

typedef struct JsonParser {
  Engine *engine;
  Text text;
  uint32_t position;
  bool takes_snapshots;
  Collection *children; // The snapshots of the members so far of the innermost array or object.
  JsonCaches *caches;
  ValueList stack;
} JsonParser;

ALWAYS_INLINE uint32_t peek(const JsonParser *parser) {
  return LIKELY(parser->position < parser->text.length) ? text_at(parser->text, parser->position) : END;
}

ALWAYS_INLINE uint32_t peek_past_space(JsonParser *parser) {
  for (;; parser->position++) {
    uint32_t unit = peek(parser);
    if (LIKELY(unit > ' ') || !json_is_space(unit)) return unit;
  }
}

static bool is_digit(uint32_t unit) {
  return unit - '0' < 10;
}

static COLD Value fail_at(JsonParser *parser, const char *problem) {
  return throw_syntax_error(parser->engine, "%s in JSON at position %u", problem, parser->position);
}

static COLD Value fail_unexpected(JsonParser *parser) {
  enum { CONTEXT = 10 };
  Engine *engine = parser->engine;
  uint32_t unit = peek(parser);
  if (unit == END) return throw_syntax_error(engine, "Unexpected end of JSON input");
  if (unit == '"') return fail_at(parser, "Unexpected string");
  if (unit == '-' || is_digit(unit)) return fail_at(parser, "Unexpected number");
  Text text = parser->text;
  bool whole = text.length <= 2 * CONTEXT;
  bool cut_before = !whole && parser->position >= CONTEXT;
  bool cut_after = !whole && parser->position + CONTEXT < text.length;
  String *excerpt =
      string_from_text(engine, text_slice(text, cut_before ? parser->position - CONTEXT : 0,
                                          cut_after ? parser->position + CONTEXT : text.length));
  if (text_equals(text, TEXT("undefined")) || text_equals(text, TEXT("NaN")) ||
      text_equals(text, TEXT("Infinity")) || text_equals(text, TEXT("[object Object]")))
    return throw_syntax_error(engine, "\"%S\" is not valid JSON", excerpt);
  return throw_syntax_error(engine, "Unexpected token '%S', %s\"%S\"%s is not valid JSON",
                            string_from_unit(engine, (uint16_t)unit), cut_before ? "..." : "", excerpt,
                            cut_after ? "..." : "");
}

// After a backslash. Gives the unit as an int32.
static Value parse_escape(JsonParser *parser) {
  static const char spelled[] = "\"\\/bfnrt";
  uint32_t unit = peek(parser);
  const char *simple = unit < 0x80 ? memchr(spelled, (int)unit, sizeof(spelled) - 1) : NULL;
  if (!simple && unit != 'u')
    return unit > 0xff ? fail_unexpected(parser) : fail_at(parser, "Bad escaped character");
  parser->position++;
  if (simple) return value_from_int32("\"\\/\b\f\n\r\t"[simple - spelled]);
  unit = 0;
  for (int count = 0; count < 4; count++, parser->position++) {
    uint32_t digit = number_digit_value(peek(parser));
    if (digit >= 16) return fail_at(parser, "Bad Unicode escape");
    unit = unit * 16 + digit;
  }
  return value_from_int32((int32_t)unit);
}

// The units up to the next that a string cannot hold as it is.
ALWAYS_INLINE Text scan_plain_text(JsonParser *parser) {
  uint32_t start = parser->position;
  parser->position = json_find_special(parser->text, start, false);
  return text_slice(parser->text, start, parser->position);
}

static NEVER_INLINE Value parse_escaped_string(JsonParser *parser, Text plain) {
  StringBuilder builder = {parser->engine};
  for (;; plain = scan_plain_text(parser)) {
    string_builder_append_text(&builder, plain);
    uint32_t unit = peek(parser);
    if (unit == END) return fail_at(parser, "Unterminated string");
    if (unit < ' ') return fail_at(parser, "Bad control character in string literal");
    parser->position++;
    if (unit == '"') return value_from_result(string_builder_finish(&builder));
    string_builder_append_unit(&builder, (uint16_t)TRY(parse_escape(parser)));
  }
}

static Value parse_string(JsonParser *parser) {
  parser->position++;
  Text plain = scan_plain_text(parser);
  if (UNLIKELY(peek(parser) != '"')) return parse_escaped_string(parser, plain);
  parser->position++;
  return value_from_cell(string_from_text(parser->engine, plain));
}

// Gives the bits of a Key.
static Value parse_key(JsonParser *parser) {
  Engine *engine = parser->engine;
  parser->position++;
  Text name = scan_plain_text(parser);
  if (UNLIKELY(peek(parser) != '"'))
    return key_from_string(engine, value_as_cell(TRY(parse_escaped_string(parser, name)))).bits;
  parser->position++;
  if (!name.length || name.length > LONGEST_CACHED_KEY) return key_from_text(engine, name).bits;
  uint32_t sample = name.length ^ (uint32_t)text_at(name, 0) << 8 ^
                    (uint32_t)text_at(name, name.length / 2) << 16 ^
                    (uint32_t)text_at(name, name.length - 1) << 24;
  String **cached = &parser->caches->keys[sample * 0x9e3779b1U >> (32 - KEY_CACHE_BITS)];
  if (*cached && text_equals(string_text(engine, *cached), name)) return value_from_cell(*cached);
  Key key = key_from_text(engine, name);
  if (!key_is_index(key)) *cached = value_as_cell(key.bits);
  return key.bits;
}

// Accumulates modulo 2^64, and returns how many digits there were.
ALWAYS_INLINE uint32_t scan_digits(JsonParser *parser, uint64_t *value) {
  uint32_t start = parser->position;
  for (uint32_t unit; is_digit(unit = peek(parser)); parser->position++) *value = *value * 10 + (unit - '0');
  return parser->position - start;
}

static Value parse_number(JsonParser *parser) {
  // A whole number and a power of ten that are both exact divide with one correct rounding.
  static const double powers[] = {1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                  1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
  uint32_t start = parser->position;
  bool negative = peek(parser) == '-';
  parser->position += negative;
  bool leading_zero = peek(parser) == '0';
  uint64_t digits = 0;
  uint32_t whole = scan_digits(parser, &digits);
  if (!whole) return fail_at(parser, "No number after minus sign");
  if (leading_zero && whole > 1) {
    parser->position -= whole - 1;
    return fail_unexpected(parser);
  }
  uint32_t fraction = 0;
  if (peek(parser) == '.') {
    parser->position++;
    fraction = scan_digits(parser, &digits);
    if (!fraction) return fail_at(parser, "Unterminated fractional number");
  }
  if ((peek(parser) | 0x20) == 'e') {
    parser->position++;
    parser->position += peek(parser) == '+' || peek(parser) == '-';
    if (!scan_digits(parser, &digits)) return fail_at(parser, "Exponent part is missing a number");
  } else if (whole + fraction < COUNT_OF(powers)) {
    if (!fraction && digits) return value_from_int64(negative ? -(int64_t)digits : (int64_t)digits);
    return value_from_number((double)(int64_t)digits / (negative ? -powers[fraction] : powers[fraction]));
  }
  return value_from_number(number_parse(text_slice(parser->text, start, parser->position)));
}

ALWAYS_INLINE Value parse_word(JsonParser *parser, const char *word, Value value) {
  for (; *word; word++, parser->position++)
    if (peek(parser) != (uint8_t)*word) return fail_unexpected(parser);
  return value;
}

static Value parse_value(JsonParser *parser);

// Gives a JsonSnapshot.
static NEVER_INLINE Value parse_snapshot(JsonParser *parser) {
  Collection *siblings = parser->children;
  parser->children = NULL;
  peek_past_space(parser);
  uint32_t start = parser->position;
  Value value = TRY(parse_value(parser));
  JsonSnapshot *snapshot = record_create(parser->engine, &snapshot_type, sizeof(JsonSnapshot));
  *snapshot = (JsonSnapshot){snapshot->record, value, parser->children, start, parser->position};
  parser->children = siblings;
  return value_from_cell(snapshot);
}

ALWAYS_INLINE Value parse_member(JsonParser *parser, Key key) {
  if (LIKELY(!parser->takes_snapshots)) return parse_value(parser);
  JsonSnapshot *snapshot = value_as_cell(TRY(parse_snapshot(parser)));
  if (!parser->children) parser->children = collection_create(parser->engine, CELL_MAP);
  TRY(map_object_set(parser->engine, parser->children, key.bits, value_from_cell(snapshot)));
  return snapshot->value;
}

static NEVER_INLINE Value parse_array(JsonParser *parser) {
  TRY_OK(engine_check_stack(parser->engine));
  uint32_t base = parser->stack.count;
  parser->position++;
  for (bool more = peek_past_space(parser) != ']'; more; parser->position += more) {
    Value element = TRY(parse_member(parser, key_from_index(parser->stack.count - base)));
    value_list_push(parser->engine, &parser->stack, element);
    more = peek_past_space(parser) == ',';
    if (!more && peek(parser) != ']') return fail_at(parser, "Expected ',' or ']' after array element");
  }
  parser->position++;
  uint32_t count = parser->stack.count - base;
  Array *array = array_from_values(parser->engine, count ? parser->stack.items + base : NULL, count);
  parser->stack.count = base;
  return value_from_result(array);
}

static bool shape_has_keys(const Shape *shape, const Value *pairs, size_t count) {
  if (!shape || shape->property_count != count) return false;
  for (; count--; shape = shape->parent)
    if (shape->key.bits != pairs[2 * count]) return false;
  return true;
}

// That of the same object literal; or NULL if a key is an index or is repeated.
static Shape *make_shape(Engine *engine, const Value *pairs, size_t count) {
  for (size_t index = 0; index < count; index++) {
    if (key_is_index((Key){pairs[2 * index]})) return NULL;
    for (size_t earlier = 0; earlier < index; earlier++)
      if (pairs[2 * earlier] == pairs[2 * index]) return NULL;
  }
  Shape *shape = shape_root(engine, intrinsic(engine, INTRINSIC_OBJECT_PROTOTYPE), CELL_OBJECT,
                            literal_inline_capacity((uint32_t)count));
  for (size_t index = 0; index < count; index++)
    shape = shape_add(engine, shape, (Key){pairs[2 * index]}, PROPERTY_DEFAULT);
  return shape;
}

static Shape *find_shape(JsonParser *parser, const Value *pairs, size_t count) {
  if (count > SHAPE_MAX_INLINE_CAPACITY) return NULL;
  uint64_t hash = 0;
  for (size_t index = 0; index < count; index++) hash = (hash ^ pairs[2 * index]) * 0x9e3779b97f4a7c15U;
  Shape **cached = &parser->caches->shapes[hash >> (64 - SHAPE_CACHE_BITS)];
  if (!shape_has_keys(*cached, pairs, count)) *cached = make_shape(parser->engine, pairs, count);
  return *cached;
}

static Value make_object(JsonParser *parser, const Value *pairs, size_t count) {
  Engine *engine = parser->engine;
  Shape *shape = find_shape(parser, pairs, count);
  Object *object = shape ? object_create_with_shape(engine, shape) : object_create_plain(engine);
  for (size_t index = 0; index < count; index++) {
    if (shape)
      object_inline_slots(object)[index] = pairs[2 * index + 1];
    else
      TRY_OK(object_define_value(engine, object, (Key){pairs[2 * index]}, pairs[2 * index + 1],
                                 PROPERTY_DEFAULT));
  }
  return value_from_cell(object);
}

static NEVER_INLINE Value parse_object(JsonParser *parser) {
  TRY_OK(engine_check_stack(parser->engine));
  uint32_t base = parser->stack.count;
  parser->position++;
  for (bool more = peek_past_space(parser) != '}'; more; parser->position += more) {
    if (peek_past_space(parser) != '"')
      return fail_at(parser, parser->stack.count == base ? "Expected property name or '}'"
                                                         : "Expected double-quoted property name");
    Key key = {TRY(parse_key(parser))};
    if (peek_past_space(parser) != ':') return fail_at(parser, "Expected ':' after property name");
    parser->position++;
    Value value = TRY(parse_member(parser, key));
    value_list_push(parser->engine, &parser->stack, key.bits);
    value_list_push(parser->engine, &parser->stack, value);
    more = peek_past_space(parser) == ',';
    if (!more && peek(parser) != '}') return fail_at(parser, "Expected ',' or '}' after property value");
  }
  parser->position++;
  uint32_t count = (parser->stack.count - base) / 2;
  Value object = make_object(parser, count ? parser->stack.items + base : NULL, count);
  parser->stack.count = base;
  return object;
}

static Value parse_value(JsonParser *parser) {
  uint32_t unit = peek_past_space(parser);
  switch (unit) {
  case '"': return parse_string(parser);
  case '{': return parse_object(parser);
  case '[': return parse_array(parser);
  case 't': return parse_word(parser, "true", VALUE_TRUE);
  case 'f': return parse_word(parser, "false", VALUE_FALSE);
  case 'n': return parse_word(parser, "null", VALUE_NULL);
  default: return unit == '-' || is_digit(unit) ? parse_number(parser) : fail_unexpected(parser);
  }
}

Value json_parse(Engine *engine, String *source, JsonSnapshot **snapshot) {
  JsonParser parser = {engine, string_text(engine, source), .takes_snapshots = snapshot};
  parser.caches = engine_part(engine, PART_JSON, &caches_type, sizeof(JsonCaches));
  Value result = TRY(snapshot ? parse_snapshot(&parser) : parse_value(&parser));
  if (peek_past_space(&parser) != END)
    return throw_syntax_error(engine, "Unexpected non-whitespace character after JSON at position %u",
                              parser.position);
  if (!snapshot) return result;
  *snapshot = value_as_cell(result);
  return (*snapshot)->value;
}
