// The backtracking machine of program.h. Choices grow up from the bottom of one block of memory, and the
// trail down from its top. When they meet, the attempt starts again in a larger block, so nothing is ever
// moved.
#include "runtime/regexp/matcher.h"
#include "frontend/regexp/char_set.h"
#include "runtime/objects/error.h"
#include "support/text_search.h"

enum { FIRST_STACK_SIZE = 1 << 13, STACK_GROWTH = 32, LARGEST_STACK_SIZE = 1 << 28 };

typedef enum Attempt {
  ATTEMPT_INTERRUPTED = OUTCOME_EXCEPTION,
  ATTEMPT_FAILED,
  ATTEMPT_MATCHED,
  ATTEMPT_OVERFLOWED
} Attempt;

typedef struct Undo {
  uint32_t slot;
  int32_t value;
} Undo;

// With a `bound`, the instruction is a loop that may move its end as far as that. Otherwise it is where to
// go.
typedef struct Choice {
  const RegexpInstruction *instruction;
  const void *cursor;
  const void *bound;
  Undo *trail;
} Choice;

typedef struct Matcher {
  Engine *engine;
  const RegexpProgram *program;
  int32_t *registers;
  const void *subject;
  const void *attempt;   // Where this attempt started.
  const void *ruled_out; // If it fails, so do all that start up to here.
  Choice *choices;
  Undo *trail;
  uintptr_t stack_position;
} Matcher;

static const RegexpSet *set_of(const RegexpInstruction *instruction) {
  return regexp_data(instruction, instruction->set);
}

ALWAYS_INLINE bool set_has(const RegexpSet *set, uint32_t character) {
  if (LIKELY(character <= 0xff)) return set->latin1[character];
  return code_ranges_overlap(set->ranges, set->range_count, character, character);
}

// The test within engine_check_stack, without the call that would cost each step a frame.
ALWAYS_INLINE bool needs_attention(const Matcher *matcher) {
  return matcher->stack_position <= atomic_load_explicit(&matcher->engine->stack_limit, memory_order_relaxed);
}

static bool is_unicode(const Matcher *matcher) {
  return matcher->program->flags & REGEXP_EITHER_UNICODE;
}

ALWAYS_INLINE bool is_word_unit(const Matcher *matcher, const RegexpInstruction *instruction, uint32_t unit) {
  static const uint64_t word_units[] = {0x03ff000000000000U, 0x07fffffe87fffffeU};
  if (LIKELY(unit < 0x80)) return word_units[unit / 64] >> unit % 64 & 1;
  return (unit == 0x17f || unit == 0x212a) && instruction->options & REGEXP_OPTION_IGNORE_CASE &&
         is_unicode(matcher);
}

static bool equal_ignoring_case(Text left, Text right, bool unicode) {
  for (uint32_t i = 0, j = 0; i < left.length || j < right.length;) {
    if (i == left.length || j == right.length) return false;
    uint32_t one = unicode ? text_next_code_point(left, &i) : text_at(left, i++);
    uint32_t other = unicode ? text_next_code_point(right, &j) : text_at(right, j++);
    if (one != other && unicode_canonicalize(one, unicode) != unicode_canonicalize(other, unicode))
      return false;
  }
  return true;
}

ALWAYS_INLINE void clear_registers(const Matcher *matcher) {
  size_t count = matcher->program->register_count;
  memset(matcher->registers, -1, REGEXP_FEWEST_REGISTERS * sizeof(int32_t));
  if (UNLIKELY(count > REGEXP_FEWEST_REGISTERS)) memset(matcher->registers, -1, count * sizeof(int32_t));
}

#define Unit uint8_t
#define SPECIALIZED(name) latin1_##name
#include "runtime/regexp/matcher_steps.h"
#undef Unit
#undef SPECIALIZED

#define Unit uint16_t
#define SPECIALIZED(name) utf16_##name
#include "runtime/regexp/matcher_steps.h"

ALWAYS_INLINE Attempt search(Matcher *matcher, Text subject, uint32_t start, bool sticky, void *stack,
                             size_t size) {
  matcher->choices = stack;
  matcher->trail = (Undo *)((char *)stack + size);
  return subject.wide ? utf16_search(matcher, subject.length, start, sticky)
                      : latin1_search(matcher, subject.length, start, sticky);
}

static COLD Outcome search_with_more_room(Matcher *matcher, Text subject, bool sticky) {
  for (size_t size = (size_t)FIRST_STACK_SIZE * STACK_GROWTH; size <= LARGEST_STACK_SIZE;
       size *= STACK_GROWTH) {
    void *stack = malloc(size);
    if (!stack) break;
    uint32_t start = ((const char *)matcher->attempt - (const char *)subject.units) >> subject.wide;
    Attempt attempt = search(matcher, subject, start, sticky, stack, size);
    free(stack);
    if (attempt != ATTEMPT_OVERFLOWED) return (Outcome)attempt;
  }
  throw_range_error(matcher->engine, "Maximum call stack size exceeded");
  return OUTCOME_EXCEPTION;
}

static NEVER_INLINE Outcome run_program(Engine *engine, const RegexpProgram *program, Text subject,
                                        uint32_t start, bool sticky, int32_t *registers) {
  Choice stack[FIRST_STACK_SIZE / sizeof(Choice)];
  Matcher matcher = {engine, program, registers, subject.units,
                     .stack_position = (uintptr_t)__builtin_frame_address(0)};
  Attempt attempt = search(&matcher, subject, start, sticky, stack, sizeof(stack));
  return LIKELY(attempt != ATTEMPT_OVERFLOWED) ? (Outcome)attempt
                                               : search_with_more_room(&matcher, subject, sticky);
}

// A tokenizer tries many patterns in one place, and most fail on the first character.
Outcome regexp_match(Engine *engine, const RegexpProgram *program, Text subject, uint32_t start, bool sticky,
                     int32_t *registers) {
  if ((program->scan == REGEXP_SCAN_ANCHORED || (sticky && program->scan >= REGEXP_SCAN_PAIR)) &&
      start < subject.length) {
    const RegexpSet *skipped = regexp_data(program, program->skip_set);
    uint16_t unit = text_at(subject, start);
    if (unit <= 0xff && skipped->latin1[unit]) return OUTCOME_FALSE;
  }
  return run_program(engine, program, subject, start, sticky, registers);
}
