// Builds each instruction that is not control flow.
#include "graph/builder/builder.h"

#include "runtime/objects/convert.h"

static int32_t operand(const Builder *builder, int index) {
  return builder->frame->instruction.operands[index];
}

static const Constant *constant_operand(const Builder *builder, int index) {
  return &builder->frame->body->constants[operand(builder, index)];
}

static Node *int32_operand(Builder *builder, int index) {
  return builder_int32(builder, operand(builder, index));
}

static const ContextAccess *find_context_access(const BuildFrame *frame) {
  const ContextAccess *low = frame->body->context_accesses;
  for (uint32_t count = frame->body->context_access_count; count;) {
    const ContextAccess *middle = low + count / 2;
    if (middle->offset == frame->instruction.offset) return middle;
    if (middle->offset < frame->instruction.offset) low = middle + 1, count--;
    count /= 2;
  }
  return NULL;
}

static Node *build_context_walk(Builder *builder) {
  Node *context = read_operand(builder, 0);
  for (int32_t depth = operand(builder, 2); depth > 0; depth--)
    context = emit_load(builder, FIELD_CONTEXT_PARENT, context);
  return context;
}

static Node *build_variable_load(Builder *builder) {
  Graph *graph = builder->graph;
  const ContextAccess *access = find_context_access(builder->frame);
  BindingKind kind = access ? access->kind : BINDING_MUTABLE;
  Node *context = build_context_walk(builder);
  int32_t offset = operand(builder, 1) * (int32_t)sizeof(Value);
  if (kind == BINDING_FUNCTION) {
    Node *closure =
        emit_load_at(builder, FIELD_SETTLED_VARIABLE, context, offset, (uint32_t)offset, TYPE_CLOSURE);
    BytecodeFunction *function = script_function(builder->frame->function->script, access->function);
    closure->target = profile_target(graph->profile, (Target){profile_function(graph->profile, function)});
    return closure;
  }
  // A constant that is no longer the hole stays as it is, whatever is called.
  bool settles = kind == BINDING_CONSTANT && builder_speculates(builder) && !graph->options.keep_calls;
  Node *value = emit_load_at(builder, settles ? FIELD_SETTLED_VARIABLE : FIELD_VARIABLE, context, offset,
                             (uint32_t)offset, TYPE_ANY);
  if (settles)
    emit_guard(builder, EMIT(builder, Not, emit_is(builder, value, TYPE_HOLE)), EXIT_UNINITIALIZED, 0);
  return value;
}

static void build_variable_store(Builder *builder) {
  Node *context = build_context_walk(builder), *value = read_accumulator(builder);
  int32_t offset = operand(builder, 1) * (int32_t)sizeof(Value);
  emit_store_at(builder, FIELD_VARIABLE, context, offset, (uint32_t)offset, value);
  emit_barrier(builder, context, value);
}

static Node *build_named(Builder *builder, AccessMode mode) {
  Access access = {mode, read_operand(builder, 0), builder_constant(builder, constant_operand(builder, 1)),
                   mode == ACCESS_LOAD ? NULL : read_accumulator(builder), operand(builder, 2)};
  return build_named_access(builder, &access);
}

static void build_keyed_store(Builder *builder, AccessMode mode) {
  Access access = {mode, read_operand(builder, 0), read_operand(builder, 1), read_accumulator(builder),
                   operand(builder, 2)};
  build_keyed_access(builder, &access);
}

static void build_store_in_array_literal(Builder *builder) {
  Node *array = read_operand(builder, 0), *value = read_accumulator(builder);
  emit_store_indexed(builder, FIELD_ELEMENT, emit_load(builder, FIELD_ELEMENTS, array),
                     int32_operand(builder, 1), 0, value);
  emit_barrier(builder, array, value);
}

// ToName and PrepareKey leave these types as they are.
static Node *build_key_conversion(Builder *builder, bool prepares) {
  enum { KEY_TYPES = TYPE_NUMBER | TYPE_STRING | TYPE_SYMBOL };
  Node *key = read_accumulator(builder);
  TypeSet expected = expected_types(builder, key, builder->site->left);
  Attempt attempt;
  attempt_begin(builder, &attempt, builder->site->count);
  if (expected && types_within(expected, KEY_TYPES)) {
    require_type(builder, key, expected);
    attempt_succeed(builder, key);
  }
  if (attempt_start_slow(builder))
    attempt_succeed(builder, prepares ? CALL_HELPER(builder, operation_prepare_key, TYPE_VALUE,
                                                    read_operand(builder, 0), key)
                                      : CALL_HELPER(builder, operation_to_name, KEY_TYPES, key));
  return attempt_finish(builder);
}

static Node *build_to_object(Builder *builder, Node *value) {
  Attempt attempt;
  attempt_begin(builder, &attempt, false);
  require_type(builder, value, TYPE_RECEIVER);
  attempt_succeed(builder, value);
  if (attempt_start_slow(builder))
    attempt_succeed(builder, CALL_HELPER(builder, value_to_object, TYPE_RECEIVER, value));
  return attempt_finish(builder);
}

static Node *build_operator(Builder *builder, Opcode opcode) {
  Node *left = read_operand(builder, 0), *right = read_accumulator(builder);
  if (builder->frame->body->slots[operand(builder, 1)].kind != SLOT_KIND_UNARY)
    return build_binary(builder, opcode, left, right);
  assert(node_is_int32(right));
  return build_unary(builder,
                     opcode == OP_BitwiseXor ? UNARY_NOT
                     : node_int32(right) < 0 ? UNARY_NEGATE
                                             : UNARY_PLUS,
                     left);
}

static Node **read_list(Builder *builder, int index) {
  uint32_t count = (uint32_t)operand(builder, index + 1);
  Node **values = ARENA_ARRAY(&builder->graph->arena, Node *, count);
  for (uint32_t step = 0; step < count; step++)
    values[step] = *frame_value(builder->frame, operand(builder, index) + (int32_t)step);
  return values;
}

static Node *build_call_instruction(Builder *builder, Opcode opcode) {
  bool has_receiver = opcode == OP_CallProperty || opcode == OP_CallProperty2;
  int first = 1 + has_receiver;
  CallInputs call = {read_operand(builder, 0),
                     has_receiver ? read_operand(builder, 1) : builder_undefined(builder),
                     opcode == OP_Construct ? read_accumulator(builder) : NULL};
  Node *pair[2];
  if (opcode == OP_CallProperty2 || opcode == OP_CallUndefinedReceiver2) {
    pair[0] = read_operand(builder, first);
    pair[1] = read_operand(builder, first + 1);
    call.arguments = pair;
    call.count = 2;
  } else {
    call.arguments = read_list(builder, first);
    call.count = (uint32_t)operand(builder, first + 1);
  }
  return build_call(builder, &call);
}

static Node *build_call_with_array(Builder *builder, bool constructs) {
  Node *inputs[] = {read_operand(builder, 0), read_operand(builder, 1),
                    constructs ? read_accumulator(builder) : read_operand(builder, 2)};
  Helper helper = constructs ? HELPER_operation_construct_with_array : HELPER_operation_call_with_array;
  Node *node = helper_create(builder, helper, constructs ? TYPE_RECEIVER : TYPE_VALUE, 3, inputs);
  node->call = call_facts(builder);
  return emit_throwing(builder, node);
}

// Closing an array that iterates as built in does nothing.
static Node *build_iterator_close(Builder *builder, Node *call) {
  Join join = {};
  Node *is_plain = EMIT(builder, And, emit_is(builder, call->inputs[1], TYPE_INT32),
                        emit_protector(builder, PROTECTOR_ARRAY_ITERATION));
  Block *other = emit_branch(builder, is_plain, WEIGHT_USUAL, WEIGHT_USUAL);
  join_add(builder, &join, NULL);
  builder_start(builder, other);
  if (builder_speculates(builder) && call->inputs[1]->type == TYPE_INT32)
    emit_exit(builder, EXIT_BUILTIN_CHANGED, 0);
  emit_throwing(builder, call);
  join_add(builder, &join, NULL);
  return join_finish(builder, &join);
}

static Node *build_runtime_call(Builder *builder) {
  RuntimeFunction function = (RuntimeFunction)operand(builder, 0);
  if (function == RUNTIME_DeoptimizeNow && builder_speculates(builder)) emit_exit(builder, EXIT_REQUESTED, 0);
  Node *call = helper_create(builder, HELPER_FIRST_RUNTIME + function, TYPE_ANY,
                             (uint32_t)operand(builder, 2), read_list(builder, 1));
  if (function == RUNTIME_IteratorClose) return build_iterator_close(builder, call);
  if (!(runtime_function_info[function].flags & RUNTIME_FLAG_THROWS)) return emit_throwing(builder, call);
  emit(builder, call);
  build_exception_edge(builder);
  return call;
}

static Node *build_type_test(Builder *builder) {
  static const TypeSet types[] = {TYPE_UNDEFINED, TYPE_OBJECT | TYPE_NULL,
                                  TYPE_BOOLEAN,   TYPE_NUMBER,
                                  TYPE_STRING,    TYPE_SYMBOL,
                                  TYPE_BIGINT,    TYPE_CALLABLE};
  return emit_is(builder, read_accumulator(builder), types[operand(builder, 0)]);
}

// For the instructions that give no result, or that place their own.
static bool build_statement(Builder *builder, Opcode opcode) {
  BuildFrame *frame = builder->frame;
  Node *accumulator = read_accumulator(builder), **context = &frame->values[LIVE_CONTEXT];
  switch (opcode) {
  case OP_Nop:
  case OP_StackCheck: break;
  case OP_PushContext:
    write_operand(builder, 0, 0, *context);
    *context = accumulator;
    break;
  case OP_PopContext: *context = read_operand(builder, 0); break;
  case OP_CloneContext: *context = build_context_clone(builder, (uint32_t)operand(builder, 0)); break;
  case OP_StaContextSlot: build_variable_store(builder); break;
  case OP_StaBoxed:
    emit_store(builder, FIELD_BOX, read_operand(builder, 0), accumulator);
    emit_barrier(builder, read_operand(builder, 0), accumulator);
    break;
  case OP_StaGlobalSloppy:
  case OP_StaGlobalStrict:
    CALL_HELPER(builder, cache_store_global, TYPE_ANY, builder_cache(builder, operand(builder, 1)),
                builder_constant(builder, constant_operand(builder, 0)), accumulator,
                builder_int32(builder, opcode == OP_StaGlobalStrict));
    break;
  case OP_StaNamedPropertySloppy: build_named(builder, ACCESS_STORE_SLOPPY); break;
  case OP_StaNamedPropertyStrict: build_named(builder, ACCESS_STORE_STRICT); break;
  case OP_DefineNamedProperty: build_named(builder, ACCESS_DEFINE); break;
  case OP_StaKeyedPropertySloppy: build_keyed_store(builder, ACCESS_STORE_SLOPPY); break;
  case OP_StaKeyedPropertyStrict: build_keyed_store(builder, ACCESS_STORE_STRICT); break;
  case OP_DefineKeyedProperty: build_keyed_store(builder, ACCESS_DEFINE); break;
  case OP_StaInArrayLiteral: build_store_in_array_literal(builder); break;
  case OP_AppendToArrayLiteral:
    CALL_HELPER(builder, operation_append_to_array_literal, TYPE_ANY, read_operand(builder, 0), accumulator);
    break;
  case OP_ForInPrepare:
  case OP_ForInContinue:
  case OP_ForInNext:
  case OP_ForInStep:
  case OP_IteratorOpen:
  case OP_IteratorNext: build_iteration(builder); break;
  default: return false;
  }
  return true;
}

static Node *build_expression(Builder *builder, Opcode opcode) {
  BuildFrame *frame = builder->frame;
  Graph *graph = builder->graph;
  Node *accumulator = read_accumulator(builder);
  if (opcode >= OP_Add && opcode <= OP_ShiftRightLogical) return build_operator(builder, opcode);
  if (opcode >= OP_AddSmi && opcode <= OP_ShiftRightSmi)
    return build_binary(builder, operator_without_immediate(opcode), read_operand(builder, 1),
                        int32_operand(builder, 0));
  if (opcode >= OP_TestEqual && opcode <= OP_TestGreaterThanOrEqual)
    return build_compare(builder, opcode, read_operand(builder, 0), accumulator);
  switch (opcode) {
  case OP_LdaZero: return graph_int32(graph, 0);
  case OP_LdaSmi: return int32_operand(builder, 0);
  case OP_LdaUndefined:
  case OP_LdrUndefined: return builder_undefined(builder);
  case OP_LdaNull: return graph_word(graph, VALUE_NULL);
  case OP_LdaTheHole: return graph_word(graph, VALUE_HOLE);
  case OP_LdaTrue:
  case OP_LdaFalse: return graph_boolean(graph, opcode == OP_LdaTrue);
  case OP_LdaConstant: return builder_constant(builder, constant_operand(builder, 0));
  case OP_Ldar:
  case OP_Mov: return read_operand(builder, 0);
  case OP_Star: return accumulator;
  case OP_LdaNewTarget:
    return frame->inputs.new_target ? frame->inputs.new_target : builder_undefined(builder);
  case OP_LdaGlobal:
  case OP_LdrGlobal:
  case OP_LdaGlobalInsideTypeof:
    return build_load_global(builder, operand(builder, 0), opcode == OP_LdaGlobalInsideTypeof);
  case OP_CreateFunctionContext: return build_context(builder, (uint32_t)operand(builder, 0));
  case OP_CreateBlockContext: return build_context(builder, constant_operand(builder, 0)->scope.slot_count);
  case OP_LdaContextSlot:
  case OP_LdrContextSlot: return build_variable_load(builder);
  case OP_LdaBoxed: return emit_load(builder, FIELD_BOX, accumulator);
  case OP_LdaNamedProperty:
  case OP_LdrNamedProperty: return build_named(builder, ACCESS_LOAD);
  case OP_LdaKeyedProperty:
  case OP_LdrKeyedProperty:
    return build_keyed_access(
        builder, &(Access){ACCESS_LOAD, read_operand(builder, 0), accumulator, NULL, operand(builder, 1)});
  case OP_LdaNamedFromSuper:
    return CALL_HELPER(builder, cache_load_super, TYPE_VALUE, builder_cache(builder, operand(builder, 2)),
                       accumulator, read_operand(builder, 0),
                       builder_constant(builder, constant_operand(builder, 1)));
  case OP_DeletePropertySloppy:
  case OP_DeletePropertyStrict:
    return CALL_HELPER(builder, operation_delete, TYPE_BOOLEAN, read_operand(builder, 0), accumulator,
                       builder_int32(builder, opcode == OP_DeletePropertyStrict));
  case OP_Inc: return build_unary(builder, UNARY_INCREMENT, accumulator);
  case OP_Dec: return build_unary(builder, UNARY_DECREMENT, accumulator);
  case OP_ToBooleanLogicalNot: return EMIT(builder, Not, build_truthy(builder, accumulator));
  case OP_LogicalNot: return EMIT(builder, Not, emit_convert(builder, accumulator, AS_BOOLEAN));
  case OP_TypeOf: return CALL_HELPER(builder, value_type_of, TYPE_STRING, accumulator);
  case OP_ToNumber: return build_to_numeric(builder, accumulator);
  case OP_ToName:
  case OP_PrepareKey: return build_key_conversion(builder, opcode == OP_PrepareKey);
  case OP_ToObject: return build_to_object(builder, accumulator);
  case OP_ToString: return build_to_string(builder, accumulator);
  case OP_TestInstanceOf: return build_instance_of(builder, read_operand(builder, 0), accumulator);
  case OP_TestIn:
    return CALL_HELPER(builder, operation_in, TYPE_BOOLEAN, read_operand(builder, 0), accumulator);
  case OP_TestTypeOf: return build_type_test(builder);
  case OP_CallProperty:
  case OP_CallProperty2:
  case OP_CallUndefinedReceiver:
  case OP_CallUndefinedReceiver2:
  case OP_Construct: return build_call_instruction(builder, opcode);
  case OP_CallWithArray:
  case OP_ConstructWithArray: return build_call_with_array(builder, opcode == OP_ConstructWithArray);
  case OP_ConstructForwardingArguments:
    return build_forwarding(builder,
                            (CallInputs){read_operand(builder, 0), builder_undefined(builder), accumulator});
  case OP_GetSuperConstructor:
    return CALL_HELPER(builder, operation_super_constructor, TYPE_RECEIVER | TYPE_NULL, accumulator);
  case OP_CallRuntime: return build_runtime_call(builder);
  case OP_CreateClosure: return build_closure(builder, constant_operand(builder, 0)->function);
  case OP_CreateObjectLiteral: return build_object_literal(builder);
  case OP_CreateArrayLiteral: return build_array_literal(builder);
  case OP_CreateRegExpLiteral:
    return CALL_HELPER(builder, operation_regexp_literal, TYPE_OBJECT, builder_template(builder),
                       int32_operand(builder, 0), int32_operand(builder, 1), int32_operand(builder, 2));
  case OP_GetTemplateObject:
    return CALL_HELPER(builder, operation_template_object, TYPE_OBJECT, builder_template(builder),
                       int32_operand(builder, 0), int32_operand(builder, 1));
  case OP_CreateMappedArguments:
    return CALL_HELPER(builder, operation_mapped_arguments, TYPE_OBJECT, frame->inputs.callee,
                       frame->values[LIVE_CONTEXT], builder_parameter(builder, PARAMETER_ARGUMENTS),
                       builder_parameter(builder, PARAMETER_ARGUMENT_COUNT));
  case OP_CreateUnmappedArguments: return build_arguments(builder);
  case OP_CreateRestParameter: return build_rest_parameter(builder, (uint32_t)operand(builder, 0));
  default: UNREACHABLE("an opcode that the builder does not know");
  }
}

void build_instruction(Builder *builder) {
  Opcode opcode = builder->frame->instruction.opcode;
  if (!build_statement(builder, opcode)) write_result(builder, build_expression(builder, opcode));
}
