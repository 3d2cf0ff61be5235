// The parts of the iterator protocol that have no instruction of their own.
#include "frontend/generator/state.h"

void generate_get_iterator(Generator *generator, const Iterator *iterator) {
  if (iterator->is_async)
    CALL_RUNTIME(GetAsyncIterator, THE_ACCUMULATOR);
  else
    CALL_RUNTIME(GetIterator, THE_ACCUMULATOR);
  EMIT(Star, iterator->pair);
  generate_named_load(generator, iterator->pair, TEXT("next"));
  EMIT(Star, iterator->pair + 1);
}

int32_t generate_iterator_result(Generator *generator, const Iterator *iterator) {
  if (iterator->is_async) generate_await(generator);
  int32_t result = generate_save(generator);
  Label is_object = {};
  JUMP(JumpIfObject, &is_object);
  CALL_RUNTIME(ThrowIteratorResultNotAnObject, IN_REGISTER(result));
  BIND(&is_object);
  return result;
}

int32_t generate_iterator_step(Generator *generator, const Iterator *iterator, Label *done) {
  generate_method_call(generator, iterator->pair + 1, iterator->pair, NO_REGISTER);
  int32_t result = generate_iterator_result(generator, iterator);
  generate_named_load(generator, result, TEXT("done"));
  JUMP(JumpIfToBooleanTrue, done);
  return result;
}

static void skip_if_done(Generator *generator, const Iterator *iterator, Label *closed) {
  if (!iterator->done) return;
  EMIT(Ldar, iterator->done);
  JUMP(JumpIfTrue, closed);
}

void generate_iterator_close(Generator *generator, const Iterator *iterator) {
  uint32_t mark = builder_mark(generator->builder);
  Label closed = {};
  skip_if_done(generator, iterator, &closed);
  if (iterator->is_async) {
    generate_named_load(generator, iterator->pair, TEXT("return"));
    JUMP(JumpIfNullish, &closed);
    generate_method_call(generator, generate_save(generator), iterator->pair, NO_REGISTER);
    generate_iterator_result(generator, iterator);
  } else {
    EMIT(CallRuntime, RUNTIME_IteratorClose, iterator->pair, 2);
  }
  builder_release(generator->builder, mark);
  BIND(&closed);
}

static void close_quietly(Generator *generator, const Iterator *iterator) {
  Label closed = {};
  if (iterator->is_async) {
    uint32_t handler = builder_try_begin(generator->builder, generate_saved_context(generator));
    generate_iterator_close(generator, iterator);
    builder_try_end(generator->builder, handler);
    JUMP(Jump, &closed);
    builder_bind_handler(generator->builder, handler);
    EMIT(LdaUndefined);
  } else {
    skip_if_done(generator, iterator, &closed);
    EMIT(CallRuntime, RUNTIME_IteratorCloseQuietly, iterator->pair, 2);
  }
  BIND(&closed);
}

void generate_iterator_exits(Generator *generator, const Iterator *iterator, Guard *guard) {
  guard->value = builder_temporary(generator->builder);
  builder_bind_handler(generator->builder, guard->handler);
  EMIT(Star, guard->value);
  close_quietly(generator, iterator);
  EMIT(Ldar, guard->value);
  EMIT(ReThrow);
  VECTOR_FOR_EACH (exit, &guard->control.exits) {
    BIND(&exit->label);
    if (exit->command == COMMAND_RETURN) EMIT(Star, guard->value);
    generate_iterator_close(generator, iterator);
    if (exit->command == COMMAND_RETURN) EMIT(Ldar, guard->value);
    generate_command(generator, exit->command, exit->target);
  }
}
