// Running a pattern for an object, and the array that `exec` returns.
#include "runtime/builtins/regexp/matching.h"

int32_t *regexp_allocate_registers(Engine *engine, size_t count) {
  Cell *bytes = heap_try_allocate(engine, CELL_BYTES, sizeof(Cell) + count * sizeof(int32_t));
  return bytes ? (int32_t *)(bytes + 1) : NULL;
}

ALWAYS_INLINE Outcome find(Matching *matching, uint32_t start, bool sticky) {
  Outcome outcome = regexp_match(matching->engine, matching->pattern->program, matching->text, start, sticky,
                                 matching->registers);
  if (outcome != OUTCOME_TRUE) return outcome;
  RegexpState *state = regexp_state(matching->engine);
  state->last_pattern = matching->pattern;
  state->last_subject = state->input = matching->subject;
  state->last_start = matching->registers[0];
  state->last_registers = NULL;
  return OUTCOME_TRUE;
}

Outcome matching_find(Matching *matching, uint32_t start, bool sticky) {
  return find(matching, start, sticky);
}

Outcome matching_find_next(Matching *matching, uint32_t *start) {
  if (*start > matching->text.length) return OUTCOME_FALSE;
  if (!engine_check_stack(matching->engine)) return OUTCOME_EXCEPTION;
  uint8_t flags = matching->pattern->flags;
  Outcome outcome = find(matching, *start, flags & REGEXP_STICKY);
  if (outcome != OUTCOME_TRUE) return outcome;
  *start = matching->registers[1];
  if (matching->registers[0] == matching->registers[1])
    *start = (uint32_t)regexp_advance(matching->text, *start, flags & REGEXP_EITHER_UNICODE);
  return OUTCOME_TRUE;
}

static Value *last_index_slot(Engine *engine, Object *object) {
  return regexp_last_index_slot(engine, (Regexp *)object);
}

bool regexp_get_last_index(Engine *engine, Object *object, uint64_t *index) {
  Value value = object_get(engine, object, NAME_KEY(engine, lastIndex));
  return value != VALUE_EXCEPTION && value_to_length(engine, value, index);
}

bool regexp_set_last_index(Engine *engine, Object *object, Value index) {
  Value *slot = last_index_slot(engine, object);
  if (UNLIKELY(!slot || !value_is_number(index)))
    return object_set(engine, object, NAME_KEY(engine, lastIndex), index);
  *slot = index;
  return true;
}

Outcome matching_execute(Matching *matching, Engine *engine, Regexp *regexp, String *subject) {
  const Value *slot = regexp_last_index_slot(engine, regexp);
  uint64_t start;
  if (LIKELY(slot && value_is_int32(*slot)))
    start = MAX(value_as_int32(*slot), 0);
  else if (!regexp_get_last_index(engine, &regexp->object, &start))
    return OUTCOME_EXCEPTION;
  if (!matching_start(matching, engine, regexp->pattern, subject)) return OUTCOME_EXCEPTION;
  uint8_t flags = regexp->pattern->flags;
  bool resumes = flags & (REGEXP_GLOBAL | REGEXP_STICKY);
  if (!resumes) start = 0;
  Outcome outcome =
      start > subject->length ? OUTCOME_FALSE : find(matching, (uint32_t)start, flags & REGEXP_STICKY);
  if (!resumes || outcome == OUTCOME_EXCEPTION) return outcome;
  Value next = value_from_int32(outcome == OUTCOME_TRUE ? matching->registers[1] : 0);
  return regexp_set_last_index(engine, &regexp->object, next) ? outcome : OUTCOME_EXCEPTION;
}

// An object with each name's element of `by_group`, or with its text if that is NULL.
static Value make_groups(const Matching *matching, const Array *by_group) {
  const RegexpProgram *program = matching->pattern->program;
  if (LIKELY(program->name_count == 0)) return VALUE_UNDEFINED;
  Engine *engine = matching->engine;
  Object *groups = object_create(engine, NULL);
  const RegexpGroupName *names = regexp_group_names(program);
  for (uint32_t i = 0; i < program->name_count; i++) {
    Key key = {matching->pattern->group_keys->elements[i]};
    Value value = by_group ? by_group->elements[names[i].group] : matching_capture(matching, names[i].group);
    if (!names[i].namesake)
      object_add(engine, groups, key, value, PROPERTY_DEFAULT);
    else if (value != VALUE_UNDEFINED)
      object_set(engine, groups, key, value);
  }
  return value_from_cell(groups);
}

Value matching_groups(const Matching *matching) {
  return make_groups(matching, NULL);
}

static Value make_indices(const Matching *matching) {
  Engine *engine = matching->engine;
  size_t count = matching->pattern->program->group_count;
  Array *indices = TRY_OK(array_create(engine, count));
  for (const int32_t *bounds = matching->registers; bounds < matching->registers + 2 * count; bounds += 2) {
    Value pair[] = {value_from_int32(bounds[0]), value_from_int32(bounds[1])};
    array_push(engine, indices,
               bounds[1] < 0 ? VALUE_UNDEFINED : value_from_cell(array_from_values(engine, pair, 2)));
  }
  object_add(engine, &indices->object, NAME_KEY(engine, groups), make_groups(matching, indices),
             PROPERTY_DEFAULT);
  return value_from_cell(indices);
}

static COLD ShapeId make_result_shape(Engine *engine, const Array *bare) {
  Shape *shape = object_shape(engine, &bare->object);
  static const KnownKey keys[] = {KNOWN_NAME_index, KNOWN_NAME_input, KNOWN_NAME_groups};
  for (size_t i = 0; i < COUNT_OF(keys); i++)
    shape = shape_add(engine, shape, known_key(engine, keys[i]), PROPERTY_DEFAULT);
  shape_pin(engine, shape);
  return shape->id;
}

static Value make_result(const Matching *matching) {
  Engine *engine = matching->engine;
  uint32_t count = matching->pattern->program->group_count;
  Array *result = TRY_OK(array_create(engine, count));
  for (uint32_t group = 0; group < count; group++)
    array_push(engine, result, matching_capture(matching, group));
  RegexpState *state = regexp_state(engine);
  if (UNLIKELY(!state->result_shape)) state->result_shape = make_result_shape(engine, result);
  Value groups = make_groups(matching, result);
  Overflow *overflow = overflow_allocate(engine, 3);
  overflow->slots[0] = value_from_int32(matching->registers[0]);
  overflow->slots[1] = value_from_cell(matching->subject);
  overflow->slots[2] = groups;
  result->object.overflow = overflow;
  result->object.cell.shape = state->result_shape;
  heap_barrier(engine, result);
  if (matching->pattern->flags & REGEXP_HAS_INDICES)
    object_add(engine, &result->object, NAME_KEY(engine, indices), TRY(make_indices(matching)),
               PROPERTY_DEFAULT);
  return value_from_cell(result);
}

Value regexp_builtin_exec(Engine *engine, Regexp *regexp, String *subject) {
  Matching matching;
  return TRY_OUTCOME(matching_execute(&matching, engine, regexp, subject)) ? make_result(&matching)
                                                                           : VALUE_NULL;
}

Value regexp_exec(Engine *engine, Object *object, String *subject) {
  TRY_OK(engine_check_stack(engine));
  Value receiver = value_from_cell(object);
  Value exec = regexp_if_plain(engine, receiver) ? VALUE_UNDEFINED
                                                 : TRY(object_get(engine, object, NAME_KEY(engine, exec)));
  if (!value_is_callable(exec)) {
    if (object->cell.kind == CELL_REGEXP) return regexp_builtin_exec(engine, (Regexp *)object, subject);
    return throw_type_error(engine, "Method RegExp.prototype.exec called on incompatible receiver %V",
                            receiver);
  }
  Value result = TRY(value_call(engine, exec, receiver, ARGUMENTS(value_from_cell(subject))));
  if (result == VALUE_NULL || value_is_object(result)) return result;
  return throw_type_error(engine, "%V is not an object or null", result);
}

String *regexp_step_over_match(Engine *engine, Object *object, String *subject, Value result, bool unicode) {
  Value first = value_get(engine, result, key_from_index(0));
  String *matched = first == VALUE_EXCEPTION ? NULL : value_to_string(engine, first);
  if (!matched || matched->length) return matched;
  uint64_t index;
  if (!regexp_get_last_index(engine, object, &index)) return NULL;
  index = regexp_advance(string_text(engine, subject), index, unicode);
  return regexp_set_last_index(engine, object, value_from_int64((int64_t)index)) ? matched : NULL;
}

String *regexp_read_flags(Engine *engine, Object *object, uint8_t *mask) {
  Value value = object_get(engine, object, NAME_KEY(engine, flags));
  String *letters = value == VALUE_EXCEPTION ? NULL : value_to_string(engine, value);
  *mask = 0;
  for (uint32_t i = 0; letters && i < letters->length; i++) {
    uint8_t flag;
    if (regexp_parse_flags(text_slice(string_text(engine, letters), i, i + 1), &flag)) *mask |= flag;
  }
  return letters;
}
