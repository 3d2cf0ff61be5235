// What the RegExp built-ins share: running a pattern without making a result, and making one on demand.
#pragma once

#include "runtime/builtins/regexp/regexp.h"
#include "runtime/objects/array.h"
#include "runtime/objects/builtin.h"
#include "runtime/objects/convert.h"
#include "runtime/objects/error.h"
#include "runtime/regexp/matcher.h"

enum { REGEXP_IS_SUBCLASSED = 1 << 0 }; // In `cell.flags`.
enum { REGEXP_CACHE_SIZE = 256, MATCHING_INLINE_REGISTERS = 64 };

typedef struct RegexpState {
  Record record;
  ShapeId plain_shape;  // Of an object with RegExp.prototype and only a writable `lastIndex`.
  ShapeId result_shape; // Of an array with `index`, `input` and `groups`.
  // The last match, which RegExp.$1 and its kin run again when they are first read.
  RegexpPattern *last_pattern;
  String *last_subject;
  uint32_t last_start;
  const int32_t *last_registers; // Points into a cell of bytes, or is NULL until then.
  String *input;
  RegexpPattern *cache[REGEXP_CACHE_SIZE][2]; // The more recent first.
} RegexpState;

extern const RecordType regexp_state_type;

static inline RegexpState *regexp_state(Engine *engine) {
  return engine_part(engine, PART_REGEXP, &regexp_state_type, sizeof(RegexpState));
}

// Where `lastIndex` is, if the object has the plain shape; or NULL.
static inline Value *regexp_last_index_slot(Engine *engine, const Regexp *regexp) {
  return regexp->object.cell.shape == regexp_state(engine)->plain_shape ? regexp->object.overflow->slots
                                                                        : NULL;
}

// The object, if reading its standard properties and converting its `lastIndex` would run no script; or NULL.
static inline Regexp *regexp_if_plain(Engine *engine, Value value) {
  if (!value_is(value, CELL_REGEXP) || !protector_holds(engine, PROTECTOR_REGEXP)) return NULL;
  Value *last_index = regexp_last_index_slot(engine, value_as_cell(value));
  return last_index && value_is_int32(*last_index) ? value_as_cell(value) : NULL;
}

// AdvanceStringIndex.
static inline uint64_t regexp_advance(Text text, uint64_t index, bool unicode) {
  if (!unicode || index >= text.length) return index + 1;
  uint32_t next = (uint32_t)index;
  text_next_code_point(text, &next);
  return next;
}

// pattern.c
bool regexp_pattern_compile(Engine *engine, RegexpPattern *pattern);
// The conversions and checks of RegExpInitialize.
RegexpPattern *regexp_pattern_from_values(Engine *engine, Value source, Value flags);
RegexpPattern *regexp_pattern_checked(Engine *engine, String *source, uint8_t flags);
// EscapeRegExpPattern.
String *regexp_escaped_source(Engine *engine, const RegexpPattern *pattern);
Regexp *regexp_create_with_prototype(Engine *engine, RegexpPattern *pattern, Object *prototype);
// "/source/flags".
String *regexp_join(Engine *engine, String *source, String *flags);
// IsRegExp.
Outcome value_is_regexp(Engine *engine, Value value);

// One pattern at work on one subject. It lives on the stack, and cannot be copied.
typedef struct Matching {
  Engine *engine;
  RegexpPattern *pattern;
  String *subject;
  Text text;
  int32_t *registers;
  int32_t inline_registers[MATCHING_INLINE_REGISTERS];
} Matching;

// NULL if it has thrown. The result points into a cell of bytes.
int32_t *regexp_allocate_registers(Engine *engine, size_t count);

ALWAYS_INLINE bool matching_start(Matching *matching, Engine *engine, RegexpPattern *pattern,
                                  String *subject) {
  if (UNLIKELY(!pattern->program) && !regexp_pattern_compile(engine, pattern)) return false;
  matching->engine = engine;
  matching->pattern = pattern;
  matching->subject = subject;
  matching->text = string_text(engine, subject);
  uint32_t count = pattern->program->register_count;
  matching->registers = count <= MATCHING_INLINE_REGISTERS ? matching->inline_registers
                                                           : regexp_allocate_registers(engine, count);
  return matching->registers;
}

// exec.c
Outcome matching_find(Matching *matching, uint32_t start, bool sticky);
// Finds the next of all the matches of a global pattern. `*start` begins at 0.
Outcome matching_find_next(Matching *matching, uint32_t *start);
// RegExpBuiltinExec up to making the result. It starts `matching` itself.
Outcome matching_execute(Matching *matching, Engine *engine, Regexp *regexp, String *subject);
// The text of a group of the match in `registers`, or undefined.
ALWAYS_INLINE Value matching_capture(const Matching *matching, uint32_t group) {
  const int32_t *bounds = matching->registers + 2 * (size_t)group;
  if (bounds[1] < 0) return VALUE_UNDEFINED;
  return value_from_cell(string_slice(matching->engine, matching->subject, bounds[0], bounds[1]));
}
// The `groups` object, or undefined.
Value matching_groups(const Matching *matching);
// RegExpBuiltinExec.
Value regexp_builtin_exec(Engine *engine, Regexp *regexp, String *subject);
// RegExpExec.
Value regexp_exec(Engine *engine, Object *object, String *subject);
bool regexp_set_last_index(Engine *engine, Object *object, Value index);
bool regexp_get_last_index(Engine *engine, Object *object, uint64_t *index);
// The text that a result of RegExpExec matched. If that is empty, it also moves `lastIndex` on.
String *regexp_step_over_match(Engine *engine, Object *object, String *subject, Value result, bool unicode);

// The `flags` property as a string, and as a mask in which unknown letters count for nothing.
String *regexp_read_flags(Engine *engine, Object *object, uint8_t *mask);

// The methods that symbols name, after the conversion of their first argument.
Value regexp_match_method(Engine *engine, Object *object, String *subject, Value unused);
Value regexp_match_all_method(Engine *engine, Object *object, String *subject, Value unused);
Value regexp_replace_method(Engine *engine, Object *object, String *subject, Value replacement);
Value regexp_search_method(Engine *engine, Object *object, String *subject, Value unused);
Value regexp_split_method(Engine *engine, Object *object, String *subject, Value limit);

typedef enum RegexpMethod : uint8_t {
  REGEXP_MATCH,
  REGEXP_MATCH_ALL,
  REGEXP_REPLACE,
  REGEXP_SEARCH,
  REGEXP_SPLIT
} RegexpMethod;

extern typeof(regexp_match_method) *const regexp_methods[];
