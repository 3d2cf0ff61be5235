// The builder's stages must not change what code does. Random programs run on a model machine as they
// are emitted, and again once built, with every dead register spoiled before each instruction.
#include "bytecode/builder.h"
#include "bytecode/liveness.h"
#include "bytecode/verifier.h"
#include "unit.h"

enum { LOCALS = 3, LOWEST_REGISTER = -2, HIGHEST_REGISTER = 400, MAX_HELD = 48 };

// Values are hashes of how they were made, and `trace` is a hash of every effect so far.
typedef struct Machine {
  uint64_t frame[HIGHEST_REGISTER - LOWEST_REGISTER];
  uint64_t accumulator;
  uint64_t trace;
} Machine;

static uint64_t *register_in(Machine *machine, int32_t operand) {
  return &machine->frame[operand - LOWEST_REGISTER];
}

static uint64_t effect(Machine *machine, uint64_t left, uint64_t right) {
  return machine->trace = hash_combine(hash_combine(machine->trace, left), right);
}

static bool is_taken(const Machine *machine) {
  return machine->accumulator % 2;
}

static bool has_thrown(const Machine *machine, Opcode opcode) {
  return opcode == OP_CallUndefinedReceiver && machine->trace % 3 == 0;
}

static void execute(Machine *machine, Opcode opcode, const int32_t *operands) {
  uint64_t *accumulator = &machine->accumulator;
#define AT(index) (*register_in(machine, operands[index]))
  switch (opcode) {
  case OP_LdaSmi: *accumulator = (uint64_t)operands[0]; break;
  case OP_LdaUndefined: *accumulator = UINT32_MAX; break;
  case OP_LdrUndefined: AT(0) = UINT32_MAX; break;
  case OP_Ldar: *accumulator = AT(0); break;
  case OP_Star: AT(0) = *accumulator; break;
  case OP_Mov: AT(1) = AT(0); break;
  case OP_Add: *accumulator = effect(machine, AT(0), *accumulator); break;
  case OP_AddSmi: *accumulator = effect(machine, AT(1), (uint64_t)operands[0]); break;
  case OP_LdaKeyedProperty: *accumulator = effect(machine, AT(0), ~*accumulator); break;
  case OP_LdrKeyedProperty: AT(2) = effect(machine, AT(0), ~*accumulator); break;
  case OP_ToObject: AT(0) = effect(machine, *accumulator, 0); break;
  case OP_PopContext: *register_in(machine, REGISTER_CONTEXT) = AT(0); break;
  case OP_CallUndefinedReceiver:
    for (int32_t index = 0; index < operands[2]; index++)
      effect(machine, *register_in(machine, operands[1] + index), 1);
    *accumulator = effect(machine, AT(0), 2);
    break;
  default: assert_int_equal(opcode, OP_Nop);
  }
#undef AT
}

typedef struct Program {
  Builder *builder;
  uint64_t seed;
  Machine model;
  bool is_skipping; // The model has jumped or thrown past what is being emitted.
  bool is_in_try;
  bool is_throwing;
  int32_t held[MAX_HELD]; // The registers that have values.
  uint32_t held_count;
} Program;

static void emit(Program *program, Opcode opcode, const int32_t *operands) {
  if (random_below(&program->seed, 6) == 0)
    builder_statement_position(program->builder, (uint32_t)program->seed);
  if (random_below(&program->seed, 6) == 0)
    builder_expression_position(program->builder, (uint32_t)program->seed);
  builder_emit(program->builder, opcode, operands);
  if (program->is_skipping || program->is_throwing) return;
  execute(&program->model, opcode, operands);
  program->is_throwing = program->is_in_try && has_thrown(&program->model, opcode);
}

#define EMIT(opcode, ...) emit(program, opcode, (const int32_t[MAX_OPERANDS]){__VA_ARGS__})

static void emit_block(Program *program, uint32_t depth);

static int32_t any_register(Program *program) {
  return program->held[random_below(&program->seed, program->held_count)];
}

static void emit_call(Program *program) {
  Builder *builder = program->builder;
  uint32_t mark = builder_mark(builder);
  int32_t count = (int32_t)random_below(&program->seed, random_below(&program->seed, 8) ? 4 : 80);
  int32_t first = builder_temporaries(builder, (uint32_t)count);
  for (int32_t index = 0; index < count; index++) EMIT(OP_Mov, any_register(program), first + index);
  EMIT(OP_CallUndefinedReceiver, any_register(program), first, count, builder_slot(builder, SLOT_KIND_CALL));
  builder_release(builder, mark);
}

static void emit_branch(Program *program, uint32_t depth) {
  Label end = {};
  bool was_skipping = program->is_skipping;
  builder_jump(program->builder, OP_JumpIfToBooleanTrue, &end);
  program->is_skipping |= is_taken(&program->model);
  emit_block(program, depth);
  builder_bind(program->builder, &end);
  program->is_skipping = was_skipping;
}

static void emit_try(Program *program, uint32_t depth) {
  Builder *builder = program->builder;
  int32_t context = builder_temporary(builder);
  EMIT(OP_Mov, REGISTER_CONTEXT, context);
  bool was_in_try = program->is_in_try;
  bool was_throwing = program->is_throwing;
  uint32_t handler = builder_try_begin(builder, context);
  program->is_in_try = true;
  emit_block(program, depth);
  program->is_in_try = was_in_try;
  builder_try_end(builder, handler);
  builder_bind_handler(builder, handler);
  if (program->is_throwing && !was_throwing)
    *register_in(&program->model, REGISTER_CONTEXT) = *register_in(&program->model, context);
  program->is_throwing = was_throwing;
}

static void emit_statement(Program *program, uint32_t depth) {
  Builder *builder = program->builder;
  int32_t operand = any_register(program);
  int32_t output = operand == REGISTER_CONTEXT ? REGISTER_FIRST_LOCAL : operand;
  switch (random_below(&program->seed, depth ? 15 : 12)) {
  case 0: EMIT(OP_LdaSmi, (int32_t)random_below(&program->seed, 300)); break;
  case 1: EMIT(OP_LdaUndefined); break;
  case 2:
  case 3: EMIT(OP_Ldar, operand); break;
  case 4: EMIT(OP_Star, output); break;
  case 5: EMIT(OP_Mov, any_register(program), output); break;
  case 6: EMIT(OP_Add, operand, builder_slot(builder, SLOT_KIND_BINARY)); break;
  case 7: EMIT(OP_LdaKeyedProperty, operand, builder_slot(builder, SLOT_KIND_LOAD_KEYED)); break;
  case 8: EMIT(OP_ToObject, output); break;
  case 9: EMIT(OP_PopContext, operand); break;
  case 10: emit_call(program); break;
  case 11:
    if (program->held_count == MAX_HELD) break;
    program->held[program->held_count++] = output = builder_temporary(builder);
    EMIT(OP_Star, output);
    break;
  case 12: emit_block(program, depth - 1); break;
  case 13: emit_branch(program, depth - 1); break;
  default: emit_try(program, depth - 1);
  }
}

static void emit_block(Program *program, uint32_t depth) {
  uint32_t mark = builder_mark(program->builder);
  uint32_t held_count = program->held_count;
  for (uint32_t count = random_below(&program->seed, 24); count--;) emit_statement(program, depth);
  program->held_count = held_count;
  builder_release(program->builder, mark);
}

static void spoil_the_dead(Machine *machine, const FunctionBody *body, LiveSet live) {
  if (!live_has_accumulator(live)) machine->accumulator = 0xdead;
  for (int32_t operand = LOWEST_REGISTER; operand < register_of_local(body->register_count); operand++)
    if (!live_has_register(live, operand)) *register_in(machine, operand) = 0xdead;
}

static uint64_t run(Machine machine, const FunctionBody *body, Liveness *liveness) {
  for (uint32_t offset = 0;;) {
    spoil_the_dead(&machine, body, liveness_before(liveness, offset));
    Instruction instruction = instruction_decode(body->code, offset);
    if (instruction.opcode == OP_Return) return effect(&machine, machine.accumulator, 0);
    offset += instruction.size;
    if (opcode_info[instruction.opcode].flags & OPCODE_JUMP) {
      if (is_taken(&machine)) offset = body_jump_target(body, &instruction);
      continue;
    }
    execute(&machine, instruction.opcode, instruction.operands);
    const Handler *handler = body_find_handler(body, instruction.offset);
    if (!handler || !has_thrown(&machine, instruction.opcode)) continue;
    *register_in(&machine, REGISTER_CONTEXT) = *register_in(&machine, handler->context_register);
    offset = handler->target;
  }
}

static void built_code_does_what_was_emitted(void **state) {
  Machine start = {};
  for (uint32_t index = 0; index < COUNT_OF(start.frame); index++)
    start.frame[index] = hash_combine(index, 0);
  for (uint64_t seed = 0; seed < 1500; seed++) {
    Arena arena = {};
    Program *program =
        &(Program){builder_new(&arena, &arena, 1, LOCALS), seed << 32, start,
                   .held = {REGISTER_THIS, register_of_parameter(0), REGISTER_CONTEXT}, .held_count = 3};
    for (uint32_t index = 0; index < LOCALS; index++)
      program->held[program->held_count++] = register_of_local(index);
    EMIT(OP_LdaUndefined);
    emit_block(program, 3);
    EMIT(OP_CallUndefinedReceiver, REGISTER_CONTEXT, REGISTER_FIRST_LOCAL, LOCALS,
         builder_slot(program->builder, SLOT_KIND_CALL));
    BUILDER_EMIT(program->builder, OP_Return);
    const FunctionBody *body = builder_finish(program->builder);
    assert_null(body_verify(body).fault);
    assert_int_equal(run(start, body, liveness_compute(&arena, body)),
                     effect(&program->model, program->model.accumulator, 0));
    arena_free(&arena);
  }
}

// Builds a jump over `distance` bytes, after filling the pool with `constants`.
static void expect_jump(uint32_t constants, uint32_t distance, Opcode opcode, uint32_t scale) {
  Arena arena = {};
  Builder *builder = builder_new(&arena, &arena, 0, 0);
  while (constants--) builder_pool_index(builder, (Constant){CONSTANT_NUMBER, .number = 0.5});
  Label end = {};
  BUILDER_EMIT(builder, OP_LdaNull);
  builder_jump(builder, OP_JumpIfNull, &end);
  for (uint32_t covered = 1 + scale; covered < distance; covered++) BUILDER_EMIT(builder, OP_TypeOf);
  builder_bind(builder, &end);
  BUILDER_EMIT(builder, OP_Return);
  const FunctionBody *body = builder_finish(builder);
  Instruction jump = instruction_decode(body->code, 1);
  assert_int_equal(jump.opcode, opcode);
  assert_int_equal(jump.scale, scale);
  assert_int_equal(body_jump_target(body, &jump), body->code_size - 1);
  arena_free(&arena);
}

static void jumps_take_their_width_from_the_pool(void **state) {
  expect_jump(0, 127, OP_JumpIfNull, 1);
  expect_jump(0, 128, OP_JumpIfNullConstant, 1);
  expect_jump(255, 70000, OP_JumpIfNullConstant, 1);
  expect_jump(256, 32767, OP_JumpIfNull, 2);
  expect_jump(256, 32768, OP_JumpIfNullConstant, 2);
  expect_jump(70000, 70000, OP_JumpIfNull, 4);
}

static void loops_reach_their_headers_at_every_width(void **state) {
  const uint32_t lengths[] = {0, 127, 128, 129, 32767, 32768, 32769};
  for (size_t index = 0; index < COUNT_OF(lengths); index++) {
    Arena arena = {};
    Builder *builder = builder_new(&arena, &arena, 0, 0);
    BUILDER_EMIT(builder, OP_LdaNull);
    uint32_t header = builder_loop_header(builder);
    for (uint32_t length = 0; length < lengths[index]; length++) BUILDER_EMIT(builder, OP_TypeOf);
    builder_jump_loop(builder, header, 0);
    const FunctionBody *body = builder_finish(builder);
    Instruction jump = instruction_decode(body->code, header + lengths[index]);
    assert_int_equal(body_jump_target(body, &jump), header);
    arena_free(&arena);
  }
}

static void context_accesses_follow_fusion_and_dead_code(void **state) {
  Arena arena = {};
  Builder *builder = builder_new(&arena, &arena, 0, 1);
  builder_stack_check(builder, 0);
  for (int round = 0; round < 2; round++) {
    builder_context_access(builder, BINDING_CONSTANT, 0, TEXT("name"));
    BUILDER_EMIT(builder, OP_LdaContextSlot, REGISTER_CONTEXT, CONTEXT_FIRST_SLOT, 0);
    BUILDER_EMIT(builder, OP_Star, REGISTER_FIRST_LOCAL);
    BUILDER_EMIT(builder, OP_Return);
  }
  const FunctionBody *body = builder_finish(builder);
  assert_int_equal(body->context_access_count, 1);
  assert_int_equal(instruction_decode(body->code, body->context_accesses[0].offset).opcode,
                   OP_LdrContextSlot);
  arena_free(&arena);
}

static void liveness_goes_round_loops_and_ends_at_the_last_read(void **state) {
  Arena arena = {};
  Builder *builder = builder_new(&arena, &arena, 1, 70000);
  int32_t last = register_of_local(69999);
  Label done = {};
  BUILDER_EMIT(builder, OP_Mov, register_of_parameter(0), last);
  uint32_t header = builder_loop_header(builder);
  BUILDER_EMIT(builder, OP_Ldar, last);
  builder_jump(builder, OP_JumpIfNull, &done);
  uint32_t latch = builder_loop_header(builder);
  builder_jump_loop(builder, header, 0);
  builder_bind(builder, &done);
  BUILDER_EMIT(builder, OP_Return);
  const FunctionBody *body = builder_finish(builder);
  Liveness *liveness = liveness_compute(&arena, body);
  assert_true(live_has_register(liveness_before(liveness, 0), register_of_parameter(0)));
  assert_false(live_has_register(liveness_after(liveness, 0), register_of_parameter(0)));
  assert_false(live_has_register(liveness_before(liveness, 0), last));
  assert_true(live_has_register(liveness_before(liveness, latch), last));
  assert_false(live_has_accumulator(liveness_before(liveness, latch)));
  assert_false(live_has_register(liveness_before(liveness, body->code_size - 1), last));
  arena_free(&arena);
}

static void the_verifier_names_each_fault(void **state) {
  const struct {
    uint8_t code[4];
    uint32_t size;
    const char *fault;
  } cases[] = {
      {{OP_LdaSmi}, 1, "an instruction is unknown or cut short"},
      {{OP_LdaNull}, 1, "control runs off the end"},
      {{OP_Return}, 1, "the accumulator is read before it is written"},
      {{OP_Ldar, REGISTER_FIRST_LOCAL, OP_Return}, 3, "a register is outside the frame"},
      {{OP_LdaConstant, 0, OP_Return}, 3, "a constant is missing or of the wrong kind"},
      {{OP_LdaGlobal, 2, OP_Return}, 3, "a feedback slot is missing or of the wrong kind"},
      {{OP_Jump, 1, OP_Return}, 3, "a jump's target is not an instruction"},
      {{OP_Jump, 0}, 2, "a jump goes the wrong way"},
  };
  for (size_t index = 0; index < COUNT_OF(cases); index++)
    assert_string_equal(body_verify(&(FunctionBody){cases[index].code, .code_size = cases[index].size}).fault,
                        cases[index].fault);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(built_code_does_what_was_emitted),
      cmocka_unit_test(jumps_take_their_width_from_the_pool),
      cmocka_unit_test(loops_reach_their_headers_at_every_width),
      cmocka_unit_test(context_accesses_follow_fusion_and_dead_code),
      cmocka_unit_test(liveness_goes_round_loops_and_ends_at_the_last_read),
      cmocka_unit_test(the_verifier_names_each_fault),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
