// The part of matcher.c that is compiled once for each `Unit`. Each instruction is a function that passes
// the machine's state to the next by a tail call.

#define WIDE (sizeof(Unit) == 2)
#define STEP(name)                                                                          \
  static Attempt SPECIALIZED(name)(Matcher * matcher, const RegexpInstruction *instruction, \
                                   const Unit *cursor, const Unit *end, Choice *choice, Undo *trail)
#define CONTINUE_IN(step, next) \
  __attribute__((musttail)) return step(matcher, next, cursor, end, choice, trail)
#define GO_TO(next) CONTINUE_IN(SPECIALIZED(steps)[(next)->opcode], next)
#define NEXT() GO_TO(instruction + 1)
#define FAIL() CONTINUE_IN(SPECIALIZED(fail), instruction)
#define REQUIRE(condition) \
  if (!(condition)) FAIL()
#define POSITION ((int32_t)(cursor - (const Unit *)matcher->subject))
// Each write to either stack first checks that there is room for the larger of the two kinds of entry.
#define RESERVE() \
  if (UNLIKELY((void *)(choice + 1) > (void *)trail)) return ATTEMPT_OVERFLOWED
#define PUSH_CHOICE(where, bound) \
  RESERVE();                      \
  *choice++ = (Choice) {          \
    where, cursor, bound, trail   \
  }
#define SET_REGISTER(slot, value)                    \
  RESERVE();                                         \
  *--trail = (Undo){slot, matcher->registers[slot]}; \
  matcher->registers[slot] = value
#define POLL() \
  if (UNLIKELY(needs_attention(matcher))) CONTINUE_IN(SPECIALIZED(attend), instruction)

#define X(NAME, name) STEP(name);
REGEXP_OPCODES(X)
#undef X

static typeof(SPECIALIZED(match)) *const SPECIALIZED(steps)[] = {
#define X(NAME, name) SPECIALIZED(name),
    REGEXP_OPCODES(X)
#undef X
};

ALWAYS_INLINE bool SPECIALIZED(splits_pair)(const Matcher *matcher, const Unit *cursor, const Unit *end) {
  return WIDE && cursor < end && UNLIKELY(unicode_is_trail(*cursor)) && is_unicode(matcher) &&
         cursor != matcher->subject && unicode_is_lead(cursor[-1]);
}

ALWAYS_INLINE uint8_t SPECIALIZED(ways)(const RegexpInstruction *instruction, const Unit *cursor,
                                        const Unit *end) {
  const uint8_t *guard = regexp_data(instruction, instruction->guard);
  if (UNLIKELY(cursor == end)) return guard[REGEXP_NEXT_END];
  uint32_t unit = *cursor;
  return guard[MIN(unit, REGEXP_NEXT_WIDE)];
}

// How many units the next character takes if it is in the set, or else 0.
ALWAYS_INLINE size_t SPECIALIZED(member_length)(const RegexpSet *set, const Unit *cursor, const Unit *end) {
  if (cursor == end) return 0;
  if (WIDE && UNLIKELY(unicode_is_lead(*cursor)) && set->reads_pairs && cursor + 1 < end &&
      unicode_is_trail(cursor[1]))
    return set_has(set, unicode_join(cursor[0], cursor[1])) ? 2 : 0;
  return set_has(set, *cursor);
}

ALWAYS_INLINE size_t SPECIALIZED(member_length_behind)(const RegexpSet *set, const Unit *cursor,
                                                       const Unit *start) {
  if (cursor == start) return 0;
  if (WIDE && unicode_is_trail(cursor[-1]) && set->reads_pairs && cursor - 1 > start &&
      unicode_is_lead(cursor[-2]))
    return set_has(set, unicode_join(cursor[-2], cursor[-1])) ? 2 : 0;
  return set_has(set, cursor[-1]);
}

// A bit for each unit of a block that may be outside the set.
ALWAYS_INLINE uint32_t SPECIALIZED(misses)(const RegexpSet *set, const Unit *cursor) {
  return text_block_misses(cursor, WIDE, set->columns, set->wide == REGEXP_COVERS_ALL);
}

// The end of the run of members that starts at `cursor`.
ALWAYS_INLINE const Unit *SPECIALIZED(run_end)(const RegexpSet *set, const Unit *cursor, const Unit *end) {
  for (size_t length; (length = SPECIALIZED(member_length)(set, cursor, end));) {
    uint32_t misses = 0;
    for (cursor += length; end - cursor >= TEXT_BLOCK_LENGTH; cursor += TEXT_BLOCK_LENGTH)
      if ((misses = SPECIALIZED(misses)(set, cursor))) break;
    if (!misses) {
      if (cursor == end || UNLIKELY(!text_can_overread(cursor, TEXT_BLOCK_LENGTH * sizeof(Unit)))) continue;
      misses = SPECIALIZED(misses)(set, cursor) | 1U << (end - cursor);
    }
    cursor += __builtin_ctz(misses);
    if (!WIDE) break;
  }
  return cursor;
}

// Steps over at most `*count` members, and leaves in it how many were lacking.
ALWAYS_INLINE const Unit *SPECIALIZED(take)(const RegexpSet *set, const Unit *cursor, const Unit *end,
                                            uint32_t *count) {
  for (size_t length; *count && (length = SPECIALIZED(member_length)(set, cursor, end)); --*count)
    cursor += length;
  return cursor;
}

// The furthest that a loop can go, or NULL if that is short of its minimum, which ends at `*least`.
ALWAYS_INLINE const Unit *SPECIALIZED(loop_end)(Matcher *matcher, const RegexpInstruction *loop,
                                                const Unit *cursor, const Unit *end, const Unit **least) {
  const RegexpSet *set = set_of(loop);
  const Unit *most;
  if (WIDE && UNLIKELY(set->reads_pairs)) {
    uint32_t count = loop->minimum;
    *least = SPECIALIZED(take)(set, cursor, end, &count);
    if (count) return NULL;
    count = loop->maximum - loop->minimum;
    most = loop->maximum == REGEXP_UNBOUNDED ? SPECIALIZED(run_end)(set, *least, end)
                                             : SPECIALIZED(take)(set, *least, end, &count);
  } else {
    most = SPECIALIZED(run_end)(set, cursor, cursor + MIN(end - cursor, loop->maximum));
    if (most - cursor < loop->minimum) return NULL;
    *least = cursor + loop->minimum;
  }
  if (loop->options & REGEXP_OPTION_LEADING && cursor == matcher->attempt) matcher->ruled_out = most;
  return most;
}

STEP(fail);

// Out of line, so that the steps that poll need no stack frame.
COLD STEP(attend) {
  if (!engine_stack_limit_reached(matcher->engine)) return ATTEMPT_INTERRUPTED;
  if (!instruction) FAIL();
  GO_TO(instruction);
}

// Goes on from the last place up to `cursor` that the guard allows. The loop's choice is the one at `choice`.
STEP(give_back) {
  const Unit *least = choice->bound;
  for (; !SPECIALIZED(ways)(instruction, cursor, end) || SPECIALIZED(splits_pair)(matcher, cursor, end);
       cursor--)
    REQUIRE(cursor > least);
  if (cursor > least) choice++->cursor = cursor - 1;
  NEXT();
}

// Goes on from the first place from `cursor` on that the guard allows. The loop's choice is the one at
// `choice`.
STEP(extend) {
  const RegexpSet *set = set_of(instruction);
  size_t length = SPECIALIZED(member_length)(set, cursor, choice->bound);
  while (!SPECIALIZED(ways)(instruction, cursor, end)) {
    REQUIRE(length);
    cursor += length;
    length = SPECIALIZED(member_length)(set, cursor, choice->bound);
  }
  if (length) choice++->cursor = cursor + length;
  NEXT();
}

STEP(fail) {
  instruction = NULL;
  POLL();
  bool exhausted = choice == matcher->choices;
  for (const Undo *kept = exhausted ? matcher->trail : choice[-1].trail; trail < kept; trail++)
    matcher->registers[trail->slot] = trail->value;
  if (exhausted) return ATTEMPT_FAILED;
  choice--;
  instruction = choice->instruction;
  cursor = choice->cursor;
  if (!choice->bound) GO_TO(instruction);
  if (instruction->opcode == REGEXP_OP_GREEDY) CONTINUE_IN(SPECIALIZED(give_back), instruction);
  CONTINUE_IN(SPECIALIZED(extend), instruction);
}

STEP(match) {
  matcher->registers[0] = (int32_t)((const Unit *)matcher->attempt - (const Unit *)matcher->subject);
  matcher->registers[1] = POSITION;
  return ATTEMPT_MATCHED;
}

STEP(text) {
  size_t length = instruction->length;
  REQUIRE((size_t)(end - cursor) >= length);
  size_t i = 0;
  do REQUIRE((cursor[i] | instruction->masks[i]) == instruction->units[i]);
  while (++i < length);
  cursor += length;
  NEXT();
}

STEP(unit) {
  REQUIRE(WIDE && cursor < end && *cursor == instruction->value);
  cursor++;
  NEXT();
}

STEP(set) {
  size_t length = SPECIALIZED(member_length)(set_of(instruction), cursor, end);
  REQUIRE(length);
  cursor += length;
  NEXT();
}

STEP(set_behind) {
  size_t length = SPECIALIZED(member_length_behind)(set_of(instruction), cursor, matcher->subject);
  REQUIRE(length);
  cursor -= length;
  NEXT();
}

STEP(span) {
  const Unit *least;
  REQUIRE(cursor = SPECIALIZED(loop_end)(matcher, instruction, cursor, end, &least));
  NEXT();
}

STEP(greedy) {
  const Unit *least;
  REQUIRE(cursor = SPECIALIZED(loop_end)(matcher, instruction, cursor, end, &least));
  if (cursor == least) NEXT();
  RESERVE();
  *choice = (Choice){instruction, cursor, least, trail};
  CONTINUE_IN(SPECIALIZED(give_back), instruction);
}

STEP(lazy) {
  uint32_t count = instruction->minimum;
  cursor = SPECIALIZED(take)(set_of(instruction), cursor, end, &count);
  REQUIRE(count == 0);
  count = instruction->maximum - instruction->minimum;
  const Unit *most =
      count >= end - cursor ? end : SPECIALIZED(take)(set_of(instruction), cursor, end, &count);
  RESERVE();
  *choice = (Choice){instruction, cursor, most, trail};
  CONTINUE_IN(SPECIALIZED(extend), instruction);
}

STEP(peek) {
  const RegexpSet *set = set_of(instruction);
  size_t length = instruction->options & REGEXP_OPTION_BEHIND
                      ? SPECIALIZED(member_length_behind)(set, cursor, matcher->subject)
                      : SPECIALIZED(member_length)(set, cursor, end);
  REQUIRE((length == 0) == (instruction->options & REGEXP_OPTION_NEGATED));
  NEXT();
}

STEP(input_start) {
  REQUIRE(cursor == matcher->subject);
  NEXT();
}

STEP(input_end) {
  REQUIRE(cursor == end);
  NEXT();
}

STEP(line_start) {
  REQUIRE(cursor == matcher->subject || unicode_is_line_terminator(cursor[-1]));
  NEXT();
}

STEP(line_end) {
  REQUIRE(cursor == end || unicode_is_line_terminator(*cursor));
  NEXT();
}

STEP(boundary) {
  bool before = cursor != matcher->subject && is_word_unit(matcher, instruction, cursor[-1]);
  bool after = cursor < end && is_word_unit(matcher, instruction, *cursor);
  REQUIRE((before == after) == (instruction->options & REGEXP_OPTION_NEGATED));
  NEXT();
}

STEP(reference) {
  POLL();
  const int32_t *bounds = matcher->registers + instruction->slot;
  if (bounds[0] < 0 || bounds[1] < 0) NEXT();
  int32_t length = bounds[1] - bounds[0];
  bool behind = instruction->options & REGEXP_OPTION_BEHIND;
  REQUIRE(length <= (behind ? POSITION : end - cursor));
  Text captured = {(const Unit *)matcher->subject + bounds[0], length, WIDE};
  Text here = {behind ? cursor - length : cursor, length, WIDE};
  REQUIRE(instruction->options & REGEXP_OPTION_IGNORE_CASE
              ? equal_ignoring_case(captured, here, is_unicode(matcher))
              : text_equals(captured, here));
  cursor += behind ? -length : length;
  REQUIRE(!SPECIALIZED(splits_pair)(matcher, cursor, end));
  NEXT();
}

STEP(jump) {
  GO_TO(instruction + instruction->target);
}

STEP(fork) {
  uint8_t ways;
  while ((ways = SPECIALIZED(ways)(instruction, cursor, end)) == REGEXP_WAY_TARGET) {
    instruction += instruction->target;
    if (instruction->opcode != REGEXP_OP_FORK) GO_TO(instruction);
  }
  if (ways == REGEXP_WAY_NEXT) NEXT();
  REQUIRE(ways);
  PUSH_CHOICE(instruction + instruction->target, NULL);
  NEXT();
}

STEP(branch) {
  uint8_t ways = SPECIALIZED(ways)(instruction, cursor, end);
  if (ways == REGEXP_WAY_NEXT) NEXT();
  REQUIRE(ways);
  if (ways != REGEXP_WAY_TARGET) {
    PUSH_CHOICE(instruction + 1, NULL);
  }
  GO_TO(instruction + instruction->target);
}

STEP(mark) {
  matcher->registers[instruction->slot] = POSITION;
  NEXT();
}

STEP(save) {
  uint32_t slot = instruction->slot;
  SET_REGISTER(slot, POSITION);
  NEXT();
}

STEP(clear) {
  for (uint32_t slot = instruction->slot, last = slot + instruction->value; slot < last; slot++) {
    if (matcher->registers[slot] < 0) continue;
    SET_REGISTER(slot, -1);
  }
  NEXT();
}

STEP(progress) {
  REQUIRE(matcher->registers[instruction->slot] != POSITION);
  NEXT();
}

STEP(count) {
  uint32_t slot = instruction->slot;
  int32_t count = matcher->registers[slot] + 1;
  SET_REGISTER(slot, count);
  if ((uint32_t)count < instruction->minimum) GO_TO(instruction + 2);
  if ((uint32_t)count == instruction->maximum) GO_TO(instruction + instruction->target);
  NEXT();
}

STEP(count_progress) {
  const int32_t *registers = matcher->registers + instruction->slot;
  REQUIRE((uint32_t)registers[0] < instruction->minimum || registers[1] != POSITION);
  NEXT();
}

// A lookaround cannot be entered again before it ends, nor returned to after, so these need no undoing.
STEP(look) {
  POLL();
  matcher->registers[instruction->slot] = (int32_t)(choice - matcher->choices);
  matcher->registers[instruction->slot + 1] = POSITION;
  NEXT();
}

STEP(look_end) {
  choice = matcher->choices + matcher->registers[instruction->slot];
  cursor = (const Unit *)matcher->subject + matcher->registers[instruction->slot + 1];
  REQUIRE(!(instruction->options & REGEXP_OPTION_NEGATED));
  NEXT();
}

ALWAYS_INLINE Attempt SPECIALIZED(attempt)(Matcher *matcher, const Unit *cursor, const Unit *end) {
  const RegexpInstruction *code = matcher->program->code;
  matcher->attempt = matcher->ruled_out = cursor;
  code += code->opcode == REGEXP_OP_INPUT_START && cursor == matcher->subject;
  return SPECIALIZED(steps)[code->opcode](matcher, code, cursor, end, matcher->choices, matcher->trail);
}

// The first place from `cursor` on where a match could start, or NULL.
ALWAYS_INLINE const Unit *SPECIALIZED(scan)(const Matcher *matcher, const Unit *cursor, const Unit *end) {
  const RegexpProgram *program = matcher->program;
  const RegexpSet *skipped = regexp_data(program, program->skip_set);
  if (program->scan == REGEXP_SCAN_PAIR) {
    const RegexpSet *second = regexp_data(program, program->second_skip_set);
    for (; end - cursor > TEXT_BLOCK_LENGTH; cursor += TEXT_BLOCK_LENGTH) {
      uint32_t stops = SPECIALIZED(misses)(skipped, cursor) & SPECIALIZED(misses)(second, cursor + 1);
      if (stops) return cursor + __builtin_ctz(stops);
    }
  }
  if (program->scan >= REGEXP_SCAN_PAIR) return SPECIALIZED(run_end)(skipped, cursor, end);
  if (program->scan != REGEXP_SCAN_LINES || cursor == matcher->subject) return cursor;
  cursor = SPECIALIZED(run_end)(skipped, cursor - 1, end);
  return cursor < end ? cursor + 1 : NULL;
}

ALWAYS_INLINE Attempt SPECIALIZED(search)(Matcher *matcher, uint32_t length, uint32_t start, bool sticky) {
  const RegexpProgram *program = matcher->program;
  bool single = sticky || program->scan == REGEXP_SCAN_ANCHORED;
  if (!single && length - start > program->reach) start = length - program->reach;
  const Unit *end = (const Unit *)matcher->subject + length;
  const Unit *cursor = (const Unit *)matcher->subject + start;
  cursor -= SPECIALIZED(splits_pair)(matcher, cursor, end);
  if (end - cursor < program->shortest) return ATTEMPT_FAILED;
  clear_registers(matcher);
  if (single) return SPECIALIZED(attempt)(matcher, cursor, end);
  const RegexpLiteral *literal = &program->literal;
  // Up to `promising`, the literal is known to lie ahead.
  const Unit *last = end - program->shortest;
  const Unit *promising = literal->length ? NULL : last;
  while (cursor && cursor <= last) {
    if ((uintptr_t)cursor > (uintptr_t)promising) {
      int32_t index = text_find((Text){cursor, (uint32_t)(end - cursor), WIDE},
                                (Text){literal->units, literal->length, true}, literal->nearest);
      if (index < 0) break;
      promising = MIN(cursor + index - literal->nearest, last);
      if ((uint32_t)index > literal->furthest) cursor += index - literal->furthest;
    }
    cursor = SPECIALIZED(scan)(matcher, cursor, end);
    if (!cursor || cursor > promising) continue;
    if (SPECIALIZED(splits_pair)(matcher, cursor, end)) {
      cursor++;
      continue;
    }
    Attempt attempt = SPECIALIZED(attempt)(matcher, cursor, end);
    if (attempt != ATTEMPT_FAILED) return attempt;
    cursor = (const Unit *)matcher->ruled_out + 1;
  }
  return ATTEMPT_FAILED;
}
