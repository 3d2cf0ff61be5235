// Patterns, their cache, and the objects that hold them.
#include "runtime/builtins/regexp/matching.h"

static void trace_pattern(Tracer *tracer, Cell *cell) {
  const RegexpPattern *pattern = (RegexpPattern *)cell;
  trace_cell(tracer, pattern->source);
  trace_storage(tracer, pattern->program);
  trace_cell(tracer, pattern->group_keys);
}

static void trace_state(Tracer *tracer, Cell *cell) {
  const RegexpState *state = (RegexpState *)cell;
  trace_cell(tracer, state->last_pattern);
  trace_cell(tracer, state->last_subject);
  trace_storage(tracer, state->last_registers);
  trace_cell(tracer, state->input);
  trace_values(tracer, (const Value *)state->cache, sizeof(state->cache) / sizeof(Value));
}

static void trace_regexp(Tracer *tracer, Cell *cell) {
  trace_cell(tracer, ((Regexp *)cell)->pattern);
}

static const RecordType pattern_type = {"RegExp pattern", trace_pattern};
const RecordType regexp_state_type = {"RegExp state", trace_state};
const CellClass regexp_class = {trace_regexp};

static void throw_invalid_pattern(Engine *engine, String *source, uint8_t flags, const char *error) {
  char letters[REGEXP_FLAG_COUNT + 1];
  regexp_format_flags(flags, letters);
  throw_syntax_error(engine, "Invalid regular expression: /%S/%s: %s", source, letters, error);
}

static bool pattern_is(Engine *engine, const RegexpPattern *pattern, String *source, uint8_t flags) {
  return pattern && pattern->flags == flags && string_equals(engine, pattern->source, source);
}

static RegexpPattern *find_pattern(Engine *engine, String *source, uint8_t flags, bool check) {
  RegexpPattern **entries =
      regexp_state(engine)->cache[(string_hash(engine, source) + flags) % REGEXP_CACHE_SIZE];
  if (pattern_is(engine, entries[0], source, flags)) return entries[0];
  RegexpPattern *pattern = entries[1];
  if (!pattern_is(engine, pattern, source, flags)) {
    const char *error = check ? regexp_pattern_error(string_text(engine, source), flags) : NULL;
    if (error) {
      throw_invalid_pattern(engine, source, flags, error);
      return NULL;
    }
    pattern = record_create(engine, &pattern_type, sizeof(RegexpPattern));
    pattern->source = source;
    pattern->flags = flags;
  }
  entries[1] = entries[0];
  return entries[0] = pattern;
}

RegexpPattern *regexp_pattern(Engine *engine, String *source, uint8_t flags) {
  return find_pattern(engine, source, flags, false);
}

RegexpPattern *regexp_pattern_checked(Engine *engine, String *source, uint8_t flags) {
  return find_pattern(engine, source, flags, true);
}

static String *string_or_empty(Engine *engine, Value value) {
  return value == VALUE_UNDEFINED ? engine->empty_string : value_to_string(engine, value);
}

RegexpPattern *regexp_pattern_from_values(Engine *engine, Value source_value, Value flags_value) {
  String *source = string_or_empty(engine, source_value);
  String *letters = source ? string_or_empty(engine, flags_value) : NULL;
  if (!letters) return NULL;
  uint8_t flags;
  if (regexp_parse_flags(string_text(engine, letters), &flags))
    return regexp_pattern_checked(engine, source, flags);
  throw_syntax_error(engine, "Invalid flags supplied to RegExp constructor '%S'", letters);
  return NULL;
}

static Array *make_group_keys(Engine *engine, const RegexpProgram *program) {
  Array *keys = array_create(engine, program->name_count);
  const RegexpGroupName *names = regexp_group_names(program);
  for (uint32_t i = 0; keys && i < program->name_count; i++)
    array_push(
        engine, keys,
        key_from_text(engine, (Text){regexp_data(program, names[i].offset), names[i].length, true}).bits);
  return keys;
}

bool regexp_pattern_compile(Engine *engine, RegexpPattern *pattern) {
  const char *error;
  RegexpProgram *compiled = regexp_compile(string_text(engine, pattern->source), pattern->flags, &error);
  if (!compiled) {
    throw_invalid_pattern(engine, pattern->source, pattern->flags, error);
    return false;
  }
  // In the heap, a program counts towards the limit and needs no finalizer.
  Cell *bytes = heap_try_allocate(engine, CELL_BYTES, sizeof(Cell) + compiled->size);
  const RegexpProgram *program = bytes ? memcpy(bytes + 1, compiled, compiled->size) : NULL;
  free(compiled);
  if (!program || (program->name_count && !(pattern->group_keys = make_group_keys(engine, program))))
    return false;
  pattern->program = program;
  heap_barrier(engine, pattern);
  return true;
}

Regexp *regexp_create_with_prototype(Engine *engine, RegexpPattern *pattern, Object *prototype) {
  Regexp *regexp = object_allocate(engine, CELL_REGEXP, sizeof(Regexp), prototype);
  regexp->pattern = pattern;
  object_add(engine, &regexp->object, NAME_KEY(engine, lastIndex), value_from_int32(0), PROPERTY_WRITABLE);
  return regexp;
}

Regexp *regexp_create(Engine *engine, RegexpPattern *pattern) {
  RegexpState *state = regexp_state(engine);
  if (UNLIKELY(!state->plain_shape)) {
    Regexp *first =
        regexp_create_with_prototype(engine, pattern, intrinsic(engine, INTRINSIC_REGEXP_PROTOTYPE));
    shape_pin(engine, object_shape(engine, &first->object));
    state->plain_shape = first->object.cell.shape;
    return first;
  }
  Overflow *overflow = overflow_allocate(engine, 1);
  overflow->slots[0] = value_from_int32(0);
  Regexp *regexp = heap_allocate(engine, CELL_REGEXP, sizeof(Regexp));
  regexp->object.cell.shape = state->plain_shape;
  regexp->object.overflow = overflow;
  regexp->pattern = pattern;
  return regexp;
}

Outcome value_is_regexp(Engine *engine, Value value) {
  if (!value_is_object(value)) return OUTCOME_FALSE;
  if (regexp_if_plain(engine, value)) return OUTCOME_TRUE;
  Value matcher = object_get(engine, value_as_cell(value), SYMBOL_KEY(engine, match));
  if (matcher == VALUE_EXCEPTION) return OUTCOME_EXCEPTION;
  return matcher == VALUE_UNDEFINED ? value_is(value, CELL_REGEXP) : value_to_boolean(matcher);
}

String *regexp_escaped_source(Engine *engine, const RegexpPattern *pattern) {
  Text source = string_text(engine, pattern->source);
  if (source.length == 0) return string_from_ascii(engine, "(?:)");
  StringBuilder builder = {engine};
  uint32_t copied = 0;
  bool in_class = false;
  for (uint32_t i = 0; i < source.length; i++) {
    bool escaped = text_at(source, i) == '\\';
    i += escaped;
    uint16_t unit = text_at(source, i);
    if (!escaped && (unit == '[' || unit == ']')) in_class = unit == '[';
    if (!unicode_is_line_terminator(unit) && (unit != '/' || escaped || in_class)) continue;
    string_builder_append_text(&builder, text_slice(source, copied, i - escaped));
    string_builder_append_ascii(&builder, unit == '/'      ? "\\/"
                                          : unit == '\n'   ? "\\n"
                                          : unit == '\r'   ? "\\r"
                                          : unit == 0x2028 ? "\\u2028"
                                                           : "\\u2029");
    copied = i + 1;
  }
  if (copied == 0) return pattern->source;
  string_builder_append_text(&builder, text_slice(source, copied, source.length));
  return string_builder_finish(&builder);
}

String *regexp_describe(Engine *engine, const Regexp *regexp) {
  String *source = regexp_escaped_source(engine, regexp->pattern);
  if (!source) return NULL;
  char letters[REGEXP_FLAG_COUNT + 1];
  regexp_format_flags(regexp->pattern->flags, letters);
  return regexp_join(engine, source, string_from_ascii(engine, letters));
}

String *regexp_join(Engine *engine, String *source, String *flags) {
  StringBuilder builder = {engine};
  string_builder_append_unit(&builder, '/');
  string_builder_append(&builder, source);
  string_builder_append_unit(&builder, '/');
  string_builder_append(&builder, flags);
  return string_builder_finish(&builder);
}
