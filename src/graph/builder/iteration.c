// for-in, and the iteration protocol with its fast path for plain arrays.
#include "graph/builder/builder.h"

static Node *register_at(Builder *builder, int index, int step) {
  return *frame_value(builder->frame, builder->frame->instruction.operands[index] + step);
}

static Node *int32_at(Builder *builder, int index, int step) {
  return emit_convert(builder, register_at(builder, index, step), AS_INT32);
}

static void build_for_in_prepare(Builder *builder) {
  static const TypeSet types[] = {TYPE_INT32, TYPE_OBJECT, TYPE_INT32};
  Node *prepared = CALL_HELPER(builder, native_for_in_prepare, TYPE_ANY, read_operand(builder, 0));
  for (int step = 0; step < 3; step++)
    write_operand(builder, 1, step, emit_output(builder, prepared, (uint32_t)step, types[step]));
}

static Node *build_for_in_next(Builder *builder) {
  Node *object = read_operand(builder, 0), *index = int32_at(builder, 1, 0);
  Node *shape = int32_at(builder, 2, 0), *keys = register_at(builder, 2, 1);
  Attempt attempt;
  attempt_begin(builder, &attempt, false);
  require(builder,
          EMIT_WITH(builder, IntCompare, COMPARE_EQUAL, emit_load(builder, FIELD_SHAPE, object), shape),
          EXIT_WRONG_SHAPE, 0);
  attempt_succeed(builder, emit_load_indexed(builder, FIELD_ELEMENT, emit_load(builder, FIELD_ELEMENTS, keys),
                                             index, 0, TYPE_STRING));
  attempt_start_slow(builder);
  attempt_succeed(builder, CALL_HELPER(builder, operation_for_in_next, TYPE_STRING | TYPE_UNDEFINED, object,
                                       index, shape, keys));
  Node *key = attempt_finish(builder);
  VECTOR_PUSH_IN(&builder->graph->arena, &builder->frame->enumerated, (Enumerated){key, index, shape, keys});
  return key;
}

// Any object of the enumerated shape has the key in the same place. See enumerate.h for when that is its
// index.
void build_enumerated_load(Builder *builder, const Access *access) {
  const Enumerated *source = NULL;
  VECTOR_FOR_EACH (known, &builder->frame->enumerated)
    if (known->key == access->key) source = known;
  if (!source || access->mode != ACCESS_LOAD || builder_is_cold(builder)) return;
  Attempt *outer = builder->attempt, attempt;
  Node *object = access->receiver, *first_word = builder_int32(builder, sizeof(Object) / sizeof(Value));
  attempt_begin(builder, &attempt, false);
  require_type(builder, object, TYPE_CELL);
  require(
      builder,
      EMIT_WITH(builder, IntCompare, COMPARE_EQUAL, emit_load(builder, FIELD_SHAPE, object), source->shape),
      EXIT_WRONG_SHAPE, 0);
  Node *capacity =
      EMIT(builder, IntSub, emit_load(builder, FIELD_CELL_EXTRA, source->keys), builder_int32(builder, 1));
  require(builder, EMIT(builder, Not, emit_equal(builder, capacity, -1)), EXIT_WRONG_SHAPE, 0);
  Node *is_inline = EMIT_WITH(builder, IntCompare, COMPARE_LESS, source->index, capacity);
  Node *base = emit_select(builder, is_inline, object, emit_load(builder, FIELD_OVERFLOW, object));
  Node *slot = emit_select(builder, is_inline, source->index, EMIT(builder, IntSub, source->index, capacity));
  join_add(builder, &outer->done,
           emit_load_indexed(builder, FIELD_ANY_PROPERTY, base, EMIT(builder, IntAdd, slot, first_word), 0,
                             TYPE_VALUE));
  attempt_start_slow(builder);
  builder->attempt = outer;
}

static bool was_always_array(const Builder *builder) {
  return builder->site->count && builder->site->taken >= builder->site->count &&
         builder_speculates(builder) && !builder->graph->options.keep_calls;
}

static void build_iterator_open(Builder *builder) {
  Node *iterable = read_accumulator(builder), *next = builder_int32(builder, 0);
  if (was_always_array(builder)) {
    Attempt attempt;
    attempt_begin(builder, &attempt, true);
    require_kind(builder, iterable, CELL_ARRAY);
    Node *plain = emit_load(builder, FIELD_ARRAY_SHAPE, builder_engine(builder));
    require(builder,
            EMIT_WITH(builder, IntCompare, COMPARE_EQUAL, emit_load(builder, FIELD_SHAPE, iterable), plain),
            EXIT_WRONG_SHAPE, 0);
    require(builder, emit_protector(builder, PROTECTOR_ARRAY_ITERATION), EXIT_BUILTIN_CHANGED, 0);
    attempt_succeed(builder, NULL);
    attempt_finish(builder);
  } else {
    iterable = CALL_HELPER(builder, native_iteration_open, TYPE_RECEIVER, iterable);
    next = emit_output(builder, iterable, 0, TYPE_INT32 | TYPE_CALLABLE | TYPE_UNDEFINED);
  }
  write_operand(builder, 0, 0, iterable);
  write_operand(builder, 0, 1, next);
}

typedef enum Step : uint8_t { STEP_VALUE, STEP_DONE, STEP_EITHER } Step;

// Each path goes on by itself, so that a test for the end which follows at once costs nothing.
static void continue_with(Builder *builder, Node *value, Node *next, Step step) {
  BuildFrame *frame = builder->frame;
  Node *accumulator = read_accumulator(builder), *old_next = register_at(builder, 0, 1);
  Instruction following = instruction_decode(frame->body->code, frame->next_offset);
  bool tests_end = following.opcode == OP_JumpIfHole || following.opcode == OP_JumpIfHoleConstant;
  uint32_t target = frame->next_offset;
  if (tests_end && step == STEP_DONE) target = body_jump_target(frame->body, &following);
  if (tests_end && step == STEP_VALUE) target += following.size;
  write_accumulator(builder, value);
  write_operand(builder, 0, 1, next);
  jump_to(builder, target);
  write_accumulator(builder, accumulator);
  write_operand(builder, 0, 1, old_next);
}

static void build_array_step(Builder *builder, Node *array, Node *next) {
  Node *index = require_int32(builder, next);
  require_kind(builder, array, CELL_ARRAY);
  Node *inside =
      EMIT_WITH(builder, IntCompare, COMPARE_BELOW, index, emit_load(builder, FIELD_LENGTH, array));
  Block *finished = emit_branch(builder, inside, WEIGHT_USUAL, 8 * WEIGHT_RARE);
  Node *element = emit_load_indexed(builder, FIELD_ELEMENT, emit_load(builder, FIELD_ELEMENTS, array), index,
                                    0, TYPE_VALUE | TYPE_HOLE);
  require(builder, EMIT(builder, Not, emit_is(builder, element, TYPE_HOLE)), EXIT_HOLE, 0);
  continue_with(builder, element, EMIT(builder, IntAdd, index, builder_int32(builder, 1)), STEP_VALUE);
  builder_start(builder, finished);
  continue_with(builder, graph_word(builder->graph, VALUE_HOLE), index, STEP_DONE);
}

static void build_iterator_next(Builder *builder) {
  Node *iterator = register_at(builder, 0, 0), *next = register_at(builder, 0, 1);
  Attempt attempt;
  attempt_begin(builder, &attempt, was_always_array(builder) && !(builder->site->flags & SITE_HOLE));
  if (builder->site->taken || !builder->frame->feedback) build_array_step(builder, iterator, next);
  if (attempt_start_slow(builder)) {
    Node *value = CALL_HELPER(builder, native_iteration_next, TYPE_VALUE | TYPE_HOLE, iterator, next);
    continue_with(builder, value, emit_output(builder, value, 0, next->type), STEP_EITHER);
  }
  attempt_finish(builder);
}

void build_iteration(Builder *builder) {
  switch (builder->frame->instruction.opcode) {
  case OP_ForInPrepare: build_for_in_prepare(builder); break;
  case OP_ForInContinue:
    write_accumulator(builder, EMIT_WITH(builder, IntCompare, COMPARE_LESS, int32_at(builder, 0, 0),
                                         int32_at(builder, 1, 0)));
    break;
  case OP_ForInNext: write_accumulator(builder, build_for_in_next(builder)); break;
  case OP_ForInStep:
    write_accumulator(builder, EMIT(builder, IntAdd, int32_at(builder, 0, 0), builder_int32(builder, 1)));
    break;
  case OP_IteratorOpen: build_iterator_open(builder); break;
  default: build_iterator_next(builder);
  }
}
