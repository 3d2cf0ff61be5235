// await, yield and yield*. bytecode/runtime_functions.def says what the resumer does.
#include "frontend/generator/state.h"

// What a Suspend was resumed with.
typedef struct Resumption {
  int32_t value;
  int32_t mode;
} Resumption;

static_assert(RESUME_NEXT == 0, "the usual mode is the only falsy one");

static Resumption new_resumption(Generator *generator) {
  int32_t value = builder_temporary(generator->builder);
  return (Resumption){value, builder_temporary(generator->builder)};
}

// Leaves the mode in the accumulator.
static void suspend(Generator *generator, Resumption resumption) {
  EMIT(Suspend, generator->coroutine, resumption.mode);
  EMIT(Star, resumption.value);
  EMIT(Ldar, resumption.mode);
}

static void suspend_until_settled(Generator *generator, Resumption resumption) {
  CALL_RUNTIME(Await, IN_REGISTER(generator->coroutine), THE_ACCUMULATOR);
  suspend(generator, resumption);
}

void generate_await(Generator *generator) {
  uint32_t mark = builder_mark(generator->builder);
  Resumption resumption = new_resumption(generator);
  Label fulfilled = {};
  suspend_until_settled(generator, resumption);
  JUMP(JumpIfToBooleanFalse, &fulfilled);
  EMIT(Ldar, resumption.value);
  EMIT(ReThrow);
  BIND(&fulfilled);
  EMIT(Ldar, resumption.value);
  builder_release(generator->builder, mark);
}

static void return_received(Generator *generator, int32_t value) {
  EMIT(Ldar, value);
  if (generator_has_flag(generator, FUNCTION_ASYNC)) generate_await(generator);
  generate_command(generator, COMMAND_RETURN, NULL);
}

void generate_yield(Generator *generator) {
  if (generator_has_flag(generator, FUNCTION_ASYNC)) generate_await(generator);
  Resumption resumption = new_resumption(generator);
  Label next = {};
  suspend(generator, resumption);
  JUMP(JumpIfToBooleanFalse, &next);
  uint32_t table = builder_switch(generator->builder, RESUME_THROW, 1);
  return_received(generator, resumption.value);
  builder_bind_case(generator->builder, table, RESUME_THROW);
  EMIT(Ldar, resumption.value);
  EMIT(ReThrow);
  BIND(&next);
  EMIT(Ldar, resumption.value);
}

// Calls the inner iterator's method of this name and jumps to `called`, or falls through if it has none.
static void forward_to_method(Generator *generator, const Iterator *iterator, Text name, int32_t argument,
                              Label *called) {
  uint32_t mark = builder_mark(generator->builder);
  Label missing = {};
  generate_named_load(generator, iterator->pair, name);
  JUMP(JumpIfNullish, &missing);
  generate_method_call(generator, generate_save(generator), iterator->pair, argument);
  builder_release(generator->builder, mark);
  JUMP(Jump, called);
  BIND(&missing);
}

// Passes what the generator received to the inner iterator, and leaves its answer in the accumulator.
static void forward_resumption(Generator *generator, const Iterator *iterator, Resumption received) {
  Label called = {};
  EMIT(Ldar, received.mode);
  uint32_t table = builder_switch(generator->builder, RESUME_NEXT, 2);
  forward_to_method(generator, iterator, TEXT("return"), received.value, &called);
  return_received(generator, received.value);
  builder_bind_case(generator->builder, table, RESUME_THROW);
  forward_to_method(generator, iterator, TEXT("throw"), received.value, &called);
  generate_iterator_close(generator, iterator);
  CALL_RUNTIME(ThrowTypeErrorMessage, A_STRING(TEXT("The iterator does not provide a 'throw' method")));
  JUMP(Jump, &called);
  builder_bind_case(generator->builder, table, RESUME_NEXT);
  generate_method_call(generator, iterator->pair + 1, iterator->pair, received.value);
  BIND(&called);
}

// An async generator awaits the value that it is told to return, and a rejection becomes a throw.
static void await_returned_value(Generator *generator, Resumption received) {
  Label done = {};
  uint32_t table = builder_switch(generator->builder, RESUME_RETURN, 1);
  JUMP(Jump, &done);
  builder_bind_case(generator->builder, table, RESUME_RETURN);
  uint32_t handler = builder_try_begin(generator->builder, generate_saved_context(generator));
  EMIT(Ldar, received.value);
  generate_await(generator);
  builder_try_end(generator->builder, handler);
  EMIT(Star, received.value);
  JUMP(Jump, &done);
  builder_bind_handler(generator->builder, handler);
  EMIT(Star, received.value);
  EMIT(LdaSmi, RESUME_THROW);
  EMIT(Star, received.mode);
  BIND(&done);
}

static void yield_inner_result(Generator *generator, int32_t result, Resumption received) {
  if (generator_has_flag(generator, FUNCTION_ASYNC)) {
    generate_named_load(generator, result, TEXT("value"));
    suspend(generator, received);
    await_returned_value(generator, received);
  } else {
    CALL_RUNTIME(YieldResultObject, IN_REGISTER(generator->coroutine));
    EMIT(Ldar, result);
    suspend(generator, received);
  }
}

void generate_yield_star(Generator *generator) {
  Iterator iterator = {builder_temporaries(generator->builder, 2),
                       .is_async = generator_has_flag(generator, FUNCTION_ASYNC)};
  generate_get_iterator(generator, &iterator);
  Resumption received = new_resumption(generator);
  EMIT(LdaUndefined);
  EMIT(Star, received.value);
  EMIT(LdaZero);
  EMIT(Star, received.mode);
  Label finished = {};
  uint32_t header = builder_loop_header(generator->builder);
  forward_resumption(generator, &iterator, received);
  int32_t result = generate_iterator_result(generator, &iterator);
  generate_named_load(generator, result, TEXT("done"));
  JUMP(JumpIfToBooleanTrue, &finished);
  yield_inner_result(generator, result, received);
  builder_jump_loop(generator->builder, header, generator->loop_depth);
  BIND(&finished);
  generate_named_load(generator, result, TEXT("value"));
  EMIT(Star, received.value);
  Label done = {};
  EMIT(Ldar, received.mode);
  uint32_t table = builder_switch(generator->builder, RESUME_RETURN, 1);
  JUMP(Jump, &done);
  builder_bind_case(generator->builder, table, RESUME_RETURN);
  EMIT(Ldar, received.value);
  generate_command(generator, COMMAND_RETURN, NULL);
  BIND(&done);
  EMIT(Ldar, received.value);
}
