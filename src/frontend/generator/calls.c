// Calls and constructions of every kind.
#include "frontend/generator/state.h"

// The registers of evaluated arguments.
typedef struct Arguments {
  enum { ARGUMENTS_LIST, ARGUMENTS_PAIR, ARGUMENTS_ARRAY } form;
  int32_t first;
  int32_t second; // Of a pair. For a list, its length.
} Arguments;

static Arguments generate_list(Generator *generator, const NodeList *nodes) {
  int32_t list = builder_temporaries(generator->builder, nodes->count);
  for (uint32_t index = 0; index < nodes->count; index++)
    generate_into(generator, nodes->items[index], list + (int32_t)index);
  return (Arguments){ARGUMENTS_LIST, list, (int32_t)nodes->count};
}

static Arguments generate_arguments(Generator *generator, const NodeList *nodes, bool has_spread,
                                    bool takes_pair) {
  if (has_spread) {
    generate_array(generator, nodes);
    return (Arguments){ARGUMENTS_ARRAY, generate_save(generator)};
  }
  if (nodes->count == 1) return (Arguments){ARGUMENTS_LIST, generate_operand(generator, nodes->items[0]), 1};
  if (nodes->count != 2 || !takes_pair) return generate_list(generator, nodes);
  int32_t first = generate_operand(generator, nodes->items[0]);
  return (Arguments){ARGUMENTS_PAIR, first, generate_operand(generator, nodes->items[1])};
}

// `(a?.b)()` passes `a`, as `a?.b()` does.
static int32_t generate_chain_callee(Generator *generator, const Unary *chain) {
  int32_t receiver = builder_temporary(generator->builder);
  EMIT(LdaUndefined);
  EMIT(Star, receiver);
  uint32_t mark = builder_mark(generator->builder);
  Label end = {};
  Label *outer = generate_chain_begin(generator, &end);
  Reference reference = generate_reference(generator, chain->operand, USE_CALL);
  if (reference.receiver) EMIT(Mov, reference.receiver, receiver);
  builder_release(generator->builder, mark);
  generate_chain_end(generator, outer, OP_LdaUndefined);
  return receiver;
}

// Returns the callee's register, and sets the receiver's unless that is undefined.
static int32_t generate_callee(Generator *generator, const Node *callee, int32_t *receiver) {
  if (callee->kind == NODE_OPTIONAL_CHAIN)
    *receiver = generate_chain_callee(generator, (const Unary *)callee);
  else if ((callee->kind >= NODE_MEMBER && callee->kind <= NODE_SUPER_MEMBER) ||
           (callee->kind == NODE_IDENTIFIER && ((const Identifier *)callee)->dynamic))
    *receiver = generate_reference(generator, callee, USE_CALL).receiver;
  else
    return generate_operand(generator, callee);
  return generate_save(generator);
}

static void generate_direct_eval(Generator *generator, int32_t callee, Arguments arguments, Label *done) {
  Label ordinary = {};
  CALL_RUNTIME(IsDirectEval, IN_REGISTER(callee));
  JUMP(JumpIfToBooleanFalse, &ordinary);
  if (arguments.form == ARGUMENTS_ARRAY) {
    Label is_empty = {};
    Label has_source = {};
    generate_named_load(generator, arguments.first, TEXT("length"));
    JUMP(JumpIfToBooleanFalse, &is_empty);
    generate_named_load(generator, arguments.first, TEXT("0"));
    JUMP(Jump, &has_source);
    BIND(&is_empty);
    EMIT(LdaUndefined);
    BIND(&has_source);
  } else if (arguments.second) {
    EMIT(Ldar, arguments.first);
  } else {
    EMIT(LdaUndefined);
  }
  CALL_RUNTIME(DirectEval, THE_ACCUMULATOR, IN_REGISTER(REGISTER_CONTEXT), IN_REGISTER(REGISTER_CLOSURE),
               AN_INTEGER(generator_scope_constant(generator, generator->scope)),
               A_BOOLEAN(generator->is_strict));
  JUMP(Jump, done);
  BIND(&ordinary);
}

static void generate_call_instruction(Generator *generator, int32_t callee, int32_t receiver,
                                      Arguments arguments) {
  bool is_pair = arguments.form == ARGUMENTS_PAIR;
  if (arguments.form == ARGUMENTS_ARRAY) {
    if (!receiver) {
      EMIT(LdaUndefined);
      receiver = generate_save(generator);
    }
    EMIT(CallWithArray, callee, receiver, arguments.first, SLOT(CALL));
  } else if (receiver) {
    BUILDER_EMIT(generator->builder, is_pair ? OP_CallProperty2 : OP_CallProperty, callee, receiver,
                 arguments.first, arguments.second, SLOT(CALL));
  } else {
    BUILDER_EMIT(generator->builder, is_pair ? OP_CallUndefinedReceiver2 : OP_CallUndefinedReceiver, callee,
                 arguments.first, arguments.second, SLOT(CALL));
  }
}

void generate_call(Generator *generator, const Call *call) {
  int32_t receiver = NO_REGISTER;
  int32_t callee = generate_callee(generator, call->callee, &receiver);
  if (call->is_optional) {
    EMIT(Ldar, callee);
    JUMP(JumpIfNullish, generator->chain_end);
  }
  Arguments arguments = generate_arguments(generator, &call->arguments, call->has_spread, true);
  Label done = {};
  builder_expression_position(generator->builder, call->node.position);
  if (call->may_be_direct_eval) {
    generate_direct_eval(generator, callee, arguments, &done);
    builder_expression_position(generator->builder, call->node.position);
  }
  generate_call_instruction(generator, callee, receiver, arguments);
  BIND(&done);
}

// With new.target in the accumulator.
static void generate_construct(Generator *generator, int32_t constructor, Arguments arguments) {
  if (arguments.form == ARGUMENTS_ARRAY)
    EMIT(ConstructWithArray, constructor, arguments.first, SLOT(CALL));
  else
    EMIT(Construct, constructor, arguments.first, arguments.second, SLOT(CALL));
}

void generate_new(Generator *generator, const Call *call) {
  int32_t constructor = generate_operand(generator, call->callee);
  Arguments arguments = generate_arguments(generator, &call->arguments, call->has_spread, false);
  EMIT(Ldar, constructor);
  builder_expression_position(generator->builder, call->node.position);
  generate_construct(generator, constructor, arguments);
}

static void bind_this(Generator *generator, const Variable *receiver, int32_t instance) {
  Label unbound = {};
  generate_variable_load(generator, receiver);
  JUMP(JumpIfHole, &unbound);
  CALL_RUNTIME(ThrowReferenceErrorMessage, A_STRING(TEXT("Super constructor may only be called once")));
  BIND(&unbound);
  EMIT(Ldar, instance);
  generate_variable_store(generator, receiver);
  generator_note_initialized(generator, receiver);
}

void generate_super_call(Generator *generator, const SuperCall *call) {
  generate_identifier_load(generator, call->function, false);
  EMIT(GetSuperConstructor);
  int32_t constructor = generate_save(generator);
  Arguments arguments = generate_arguments(generator, &call->arguments, call->has_spread, false);
  generate_identifier_load(generator, call->new_target, false);
  builder_expression_position(generator->builder, call->node.position);
  if (call->forwards_arguments)
    EMIT(ConstructForwardingArguments, constructor, SLOT(CALL));
  else
    generate_construct(generator, constructor, arguments);
  int32_t instance = generate_save(generator);
  bind_this(generator, call->receiver->variable, instance);
  if (call->initializer) generate_initializer_call(generator, call->initializer, instance);
  EMIT(Ldar, instance);
}

void generate_import_call(Generator *generator, const ImportCall *call) {
  int32_t specifier = generate_operand(generator, call->specifier);
  if (call->options)
    generate_value(generator, call->options);
  else
    EMIT(LdaUndefined);
  builder_expression_position(generator->builder, call->node.position);
  CALL_RUNTIME(DynamicImport, IN_REGISTER(REGISTER_CLOSURE), IN_REGISTER(specifier), THE_ACCUMULATOR);
}

void generate_native_call(Generator *generator, const NativeCall *call) {
  for (int32_t function = 0; function < RUNTIME_FUNCTION_COUNT; function++) {
    const RuntimeFunctionInfo *info = &runtime_function_info[function];
    if (!(info->flags & RUNTIME_FLAG_NATIVE) || info->argument_count != call->arguments.count ||
        !text_equals(call->name->text, text_from_ascii(info->name)))
      continue;
    Arguments arguments = generate_list(generator, &call->arguments);
    EMIT(CallRuntime, function, arguments.first, arguments.second);
    return;
  }
  Text message = generator_join_text(generator, TEXT("%"), call->name->text,
                                     TEXT(" is unknown, or takes another number of arguments"));
  CALL_RUNTIME(ThrowTypeErrorMessage, A_STRING(message));
}
