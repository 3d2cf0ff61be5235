// Short sequences that many constructs need.
#include "frontend/generator/state.h"

static void load_argument(Generator *generator, const RuntimeArgument *argument) {
  if (argument->kind == ARGUMENT_INTEGER)
    builder_load_number(generator->builder, argument->number);
  else if (argument->kind == ARGUMENT_BOOLEAN)
    BUILDER_EMIT(generator->builder, argument->number ? OP_LdaTrue : OP_LdaFalse);
  else if (argument->text.units)
    generate_string(generator, argument->text);
  else
    EMIT(LdaUndefined);
}

void generate_runtime_call(Generator *generator, RuntimeFunction function, const RuntimeArgument *arguments) {
  int32_t count = runtime_function_info[function].argument_count;
  assert(arguments[count].kind == ARGUMENT_NONE && (!count || arguments[count - 1].kind != ARGUMENT_NONE));
  uint32_t mark = builder_mark(generator->builder);
  int32_t list = builder_temporaries(generator->builder, (uint32_t)count);
  for (int32_t index = 0; index < count; index++)
    if (arguments[index].kind == ARGUMENT_ACCUMULATOR) EMIT(Star, list + index);
  for (int32_t index = 0; index < count; index++) {
    if (arguments[index].kind == ARGUMENT_REGISTER) {
      EMIT(Mov, arguments[index].number, list + index);
    } else if (arguments[index].kind != ARGUMENT_ACCUMULATOR) {
      load_argument(generator, &arguments[index]);
      EMIT(Star, list + index);
    }
  }
  EMIT(CallRuntime, function, list, count);
  builder_release(generator->builder, mark);
}

void generate_string(Generator *generator, Text text) {
  EMIT(LdaConstant, builder_string(generator->builder, text));
}

void generate_named_load(Generator *generator, int32_t object, Text name) {
  uint32_t index;
  if (text_to_array_index(name, &index)) {
    builder_load_number(generator->builder, index);
    EMIT(LdaKeyedProperty, object, SLOT(LOAD_KEYED));
  } else {
    EMIT(LdaNamedProperty, object, builder_string(generator->builder, name), SLOT(LOAD_NAMED));
  }
}

void generate_define(Generator *generator, int32_t object, Text key) {
  uint32_t index;
  if (!text_to_array_index(key, &index)) {
    EMIT(DefineNamedProperty, object, builder_string(generator->builder, key), SLOT(STORE_NAMED));
    return;
  }
  int32_t value = generate_save(generator);
  builder_load_number(generator->builder, index);
  int32_t number = generate_save(generator);
  EMIT(Ldar, value);
  EMIT(DefineKeyedProperty, object, number, SLOT(STORE_KEYED));
}

void generate_method_call(Generator *generator, int32_t method, int32_t receiver, int32_t argument) {
  EMIT(CallProperty, method, receiver, argument, argument != NO_REGISTER, SLOT(CALL));
}

Text generator_join_text(Generator *generator, Text before, Text name, Text after) {
  const Text parts[] = {before, name, after};
  bool wide = before.wide || name.wide || after.wide;
  void *units =
      arena_allocate(generator->output, (size_t)(before.length + name.length + after.length) << wide);
  uint32_t length = 0;
  for (uint32_t part = 0; part < COUNT_OF(parts); part++) {
    for (uint32_t index = 0; index < parts[part].length; index++) {
      if (wide)
        ((uint16_t *)units)[length++] = text_at(parts[part], index);
      else
        ((uint8_t *)units)[length++] = (uint8_t)text_at(parts[part], index);
    }
  }
  return (Text){units, length, wide};
}
