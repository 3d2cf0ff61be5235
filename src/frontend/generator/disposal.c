// `using` and `await using`. A scope's resources can be counted in its source, so each has registers of
// its own, and one finally block disposes of them from last to first.
#include "frontend/generator/state.h"

// A null `await using` still costs one await, unless another resource has awaited.
typedef struct AwaitDebt {
  int32_t is_owed;
  int32_t has_awaited;
} AwaitDebt;

uint32_t generator_count_resources(const Node *statement) {
  const Declaration *declaration = (const Declaration *)statement;
  if (!statement || statement->kind != NODE_DECLARATION || declaration->kind < DECLARATION_USING) return 0;
  return declaration->declarators.count;
}

static int32_t value_of(const Disposal *disposal, uint32_t index) {
  return disposal->resources + (int32_t)index * 2;
}

void generate_disposal_begin(Generator *generator, Disposal *disposal, uint32_t count) {
  disposal->count = count;
  if (!count) return;
  *disposal = (Disposal){generator->disposal, .count = count,
                         .resources = builder_temporaries(generator->builder, count * 2)};
  generator->disposal = disposal;
  EMIT(LdaTheHole);
  for (uint32_t index = 0; index < count; index++) EMIT(Star, value_of(disposal, index) + 1);
  generate_finally_begin(generator, &disposal->guard);
}

void generate_resource(Generator *generator, DeclarationKind kind) {
  Disposal *disposal = generator->disposal;
  bool is_async = kind == DECLARATION_AWAIT_USING;
  int32_t value = value_of(disposal, disposal->is_async.count);
  VECTOR_PUSH_IN(generator->scratch, &disposal->is_async, is_async);
  EMIT(Star, value);
  CALL_RUNTIME(GetDisposeMethod, IN_REGISTER(value), A_BOOLEAN(is_async));
  EMIT(Star, value + 1);
  EMIT(Ldar, value);
}

static void set_flag(Generator *generator, int32_t flag, bool value) {
  BUILDER_EMIT(generator->builder, value ? OP_LdaTrue : OP_LdaFalse);
  EMIT(Star, flag);
}

static void settle_debt(Generator *generator, AwaitDebt debt) {
  if (!debt.is_owed) return;
  Label settled = {};
  EMIT(Ldar, debt.is_owed);
  JUMP(JumpIfFalse, &settled);
  EMIT(Ldar, debt.has_awaited);
  JUMP(JumpIfTrue, &settled);
  set_flag(generator, debt.is_owed, false);
  EMIT(LdaUndefined);
  generate_await(generator);
  BIND(&settled);
}

// The exception in the accumulator becomes the way out, and suppresses any earlier one.
static void record_exception(Generator *generator, const Guard *guard) {
  Label recorded = {};
  Label is_first = {};
  int32_t exception = generate_save(generator);
  EMIT(Ldar, guard->token);
  JUMP(JumpIfToBooleanTrue, &is_first);
  CALL_RUNTIME(CreateSuppressedError, IN_REGISTER(exception), IN_REGISTER(guard->value));
  JUMP(Jump, &recorded);
  BIND(&is_first);
  EMIT(Ldar, exception);
  BIND(&recorded);
  EMIT(Star, guard->value);
  EMIT(LdaZero);
  EMIT(Star, guard->token);
}

static void dispose(Generator *generator, const Disposal *disposal, uint32_t index, AwaitDebt debt) {
  bool is_async = disposal->is_async.items[index];
  int32_t value = value_of(disposal, index);
  uint32_t mark = builder_mark(generator->builder);
  Label done = {};
  Label is_null = {};
  EMIT(Ldar, value + 1);
  JUMP(JumpIfHole, &done);
  JUMP(JumpIfUndefined, is_async ? &is_null : &done);
  if (!is_async) settle_debt(generator, debt);
  uint32_t handler = builder_try_begin(generator->builder, generate_saved_context(generator));
  generate_method_call(generator, value + 1, value, NO_REGISTER);
  if (is_async) {
    int32_t result = generate_save(generator);
    set_flag(generator, debt.has_awaited, true);
    EMIT(Ldar, result);
    generate_await(generator);
  }
  builder_try_end(generator->builder, handler);
  JUMP(Jump, &done);
  if (is_async) {
    BIND(&is_null);
    set_flag(generator, debt.is_owed, true);
    JUMP(Jump, &done);
  }
  builder_bind_handler(generator->builder, handler);
  record_exception(generator, &disposal->guard);
  builder_release(generator->builder, mark);
  BIND(&done);
}

void generate_disposal_end(Generator *generator, Disposal *disposal) {
  if (!disposal->count) return;
  generator->disposal = disposal->outer;
  generate_finally_enter(generator, &disposal->guard);
  AwaitDebt debt = {};
  for (uint32_t index = disposal->is_async.count; index--;) {
    if (!disposal->is_async.items[index] || debt.is_owed) continue;
    EMIT(LdaFalse);
    debt.is_owed = generate_save(generator);
    debt.has_awaited = generate_save(generator);
  }
  for (uint32_t index = disposal->is_async.count; index--;) dispose(generator, disposal, index, debt);
  settle_debt(generator, debt);
  generate_finally_leave(generator, &disposal->guard);
}
