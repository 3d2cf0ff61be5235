// Loops. Each has one header and one JumpLoop, and a `continue` jumps forward to the code before that.
#include "frontend/generator/state.h"

static uint32_t begin_loop(Generator *generator) {
  generator->loop_depth++;
  return builder_loop_header(generator->builder);
}

static void end_loop(Generator *generator, uint32_t header) {
  builder_jump_loop(generator->builder, header, --generator->loop_depth);
}

static void generate_body(Generator *generator, const Loop *loop) {
  Control next;
  generator_push_target(generator, &next, COMMAND_CONTINUE, &loop->node);
  builder_stack_check(generator->builder, loop->node.position);
  generate_statement(generator, loop->body);
  generate_control_end(generator);
}

static void generate_loop_test(Generator *generator, const Node *condition, Label *end) {
  if (!condition || generator_truth_of(condition)) return;
  generate_statement_position(generator, condition, condition->position);
  generate_branch(generator, condition, false, end);
}

static void generate_do_while(Generator *generator, const Loop *loop, Label *end) {
  if (generator_truth_of(loop->condition) == TRUTH_FALSE) {
    generate_body(generator, loop);
    return;
  }
  uint32_t header = begin_loop(generator);
  generate_body(generator, loop);
  generate_loop_test(generator, loop->condition, end);
  end_loop(generator, header);
}

// Closures made in one iteration keep that iteration's `let` variables.
static void copy_iteration_context(Generator *generator, const Loop *loop) {
  if (loop->scope && loop->scope->has_context &&
      ((const Declaration *)loop->initial)->kind == DECLARATION_LET)
    EMIT(CloneContext, (int32_t)loop->scope->slot_count);
}

static void generate_while(Generator *generator, const Loop *loop, Label *end) {
  if (loop->condition && generator_truth_of(loop->condition) == TRUTH_FALSE) return;
  copy_iteration_context(generator, loop);
  uint32_t header = begin_loop(generator);
  generate_loop_test(generator, loop->condition, end);
  uint32_t body_slots = builder_slot_count(generator->builder);
  generate_body(generator, loop);
  copy_iteration_context(generator, loop);
  if (loop->next) {
    uint32_t next_slots = builder_slot_count(generator->builder);
    generate_statement_position(generator, loop->next, loop->next->position);
    generate_effect(generator, loop->next);
    generator_swap_slots(generator, body_slots, next_slots);
  }
  end_loop(generator, header);
}

static void generate_initial(Generator *generator, const Node *initial) {
  if (initial->kind == NODE_DECLARATION) {
    generate_declaration(generator, (const Declaration *)initial);
    return;
  }
  const Node *expression = ((const ExpressionStatement *)initial)->expression;
  generate_statement_position(generator, expression, initial->position);
  generate_effect(generator, expression);
}

void generate_loop(Generator *generator, const Loop *loop) {
  generate_enter_scope(generator, loop->scope);
  Disposal disposal;
  generate_disposal_begin(generator, &disposal, generator_count_resources(loop->initial));
  if (loop->initial) generate_initial(generator, loop->initial);
  Control end;
  generator_push_target(generator, &end, COMMAND_BREAK, &loop->node);
  if (loop->node.kind == NODE_DO_WHILE)
    generate_do_while(generator, loop, &end.exit.label);
  else
    generate_while(generator, loop, &end.exit.label);
  generate_control_end(generator);
  generate_disposal_end(generator, &disposal);
  generate_leave_scope(generator, loop->scope);
}

// The subject sees the loop's own variables, uninitialized.
static void generate_subject(Generator *generator, const ForEach *loop) {
  uint32_t mark = builder_mark(generator->builder);
  generate_enter_scope(generator, loop->scope);
  generate_statement_position(generator, loop->subject, loop->subject->position);
  generate_value(generator, loop->subject);
  generate_leave_scope(generator, loop->scope);
  builder_release(generator->builder, mark);
}

// One round, with its key or value in the accumulator.
static void generate_round(Generator *generator, const ForEach *loop) {
  const Declaration *declaration = loop->declaration;
  uint32_t mark = builder_mark(generator->builder);
  uint32_t target_slots = builder_slot_count(generator->builder);
  int32_t value = NO_REGISTER;
  if (!declaration) {
    generate_late_store(generator, loop->target, USE_WRITE);
  } else if (loop->temporary) {
    value = generator_register_of(loop->temporary);
    EMIT(Star, value);
  }
  if (!declaration || value) builder_stack_check(generator->builder, loop->node.position);
  if (declaration && !value) value = generate_save(generator);
  generate_enter_scope(generator, loop->scope);
  Disposal disposal;
  generate_disposal_begin(generator, &disposal, generator_count_resources((const Node *)declaration));
  if (declaration) {
    EMIT(Ldar, value);
    if (disposal.count) generate_resource(generator, declaration->kind);
    generate_late_store(generator, loop->target,
                        declaration->kind == DECLARATION_VAR ? USE_WRITE : USE_INITIALIZE);
    if (!loop->scope || !(loop->scope->has_context || disposal.count))
      builder_release(generator->builder, mark);
    if (!loop->temporary) builder_stack_check(generator->builder, loop->node.position);
  }
  uint32_t body_slots = builder_slot_count(generator->builder);
  generate_statement(generator, loop->body);
  if (!declaration) generator_swap_slots(generator, target_slots, body_slots);
  generate_disposal_end(generator, &disposal);
  generate_leave_scope(generator, loop->scope);
  builder_release(generator->builder, mark);
}

static void generate_for_in_loop(Generator *generator, const ForEach *loop, Label *end) {
  Builder *builder = generator->builder;
  int32_t object = builder_temporary(builder);
  int32_t keys = builder_temporaries(builder, 3);
  int32_t index = builder_temporary(builder);
  EMIT(ToObject, object);
  EMIT(ForInPrepare, object, keys);
  EMIT(LdaZero);
  EMIT(Star, index);
  uint32_t header = begin_loop(generator);
  builder_statement_position(builder, loop->target->position);
  EMIT(ForInContinue, index, keys + 2);
  JUMP(JumpIfFalse, end);
  int32_t slot = SLOT(FOR_IN);
  EMIT(ForInNext, object, index, keys, slot);
  Control next;
  generator_push_target(generator, &next, COMMAND_CONTINUE, &loop->node);
  JUMP(JumpIfUndefined, &next.exit.label);
  generate_round(generator, loop);
  generator_swap_slots(generator, (uint32_t)slot, (uint32_t)slot + 1);
  generate_control_end(generator);
  EMIT(ForInStep, index);
  EMIT(Star, index);
  end_loop(generator, header);
}

void generate_for_in(Generator *generator, const ForEach *loop) {
  if (loop->declaration && loop->declaration->kind == DECLARATION_VAR)
    generate_declaration(generator, loop->declaration);
  if (loop->subject->kind == NODE_NULL || generator_is_undefined(loop->subject)) return;
  // Ignition numbers a member target as it does a load, though nothing is loaded.
  if (loop->target->kind == NODE_MEMBER) SLOT(LOAD_KEYED);
  Control end;
  generator_push_target(generator, &end, COMMAND_BREAK, &loop->node);
  generate_subject(generator, loop);
  JUMP(JumpIfUndefined, &end.exit.label);
  JUMP(JumpIfNull, &end.exit.label);
  generate_for_in_loop(generator, loop, &end.exit.label);
  generate_control_end(generator);
}

static void generate_next_value(Generator *generator, const Iterator *iterator, Label *end) {
  if (iterator->is_async) {
    uint32_t mark = builder_mark(generator->builder);
    generate_named_load(generator, generate_iterator_step(generator, iterator, end), TEXT("value"));
    builder_release(generator->builder, mark);
  } else {
    EMIT(IteratorNext, iterator->pair);
    JUMP(JumpIfHole, end);
  }
}

void generate_for_of(Generator *generator, const ForEach *loop) {
  Control end;
  generator_push_target(generator, &end, COMMAND_BREAK, &loop->node);
  generate_subject(generator, loop);
  Iterator iterator = {builder_temporaries(generator->builder, 2), .is_async = loop->is_await};
  builder_expression_position(generator->builder, loop->subject->position);
  if (iterator.is_async)
    generate_get_iterator(generator, &iterator);
  else
    EMIT(IteratorOpen, iterator.pair);
  int32_t context = generate_saved_context(generator);
  uint32_t header = begin_loop(generator);
  builder_expression_position(generator->builder, loop->target_position);
  generate_next_value(generator, &iterator, &end.exit.label);
  Guard guard;
  generate_guard_begin(generator, &guard, context);
  Control next;
  generator_push_target(generator, &next, COMMAND_CONTINUE, &loop->node);
  generate_round(generator, loop);
  generate_control_end(generator);
  generate_guard_end(generator, &guard);
  end_loop(generator, header);
  generate_iterator_exits(generator, &iterator, &guard);
  generate_control_end(generator);
}
