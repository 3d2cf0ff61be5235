// A function as a whole: its prologue, its parameters, and what its kind does around the body.
#include "frontend/generator/state.h"

static void store_if_needed(Generator *generator, const Variable *variable, Opcode load, int32_t operand) {
  if (!variable) return;
  BUILDER_EMIT(generator->builder, load, operand);
  generate_variable_store(generator, variable);
}

static void generate_implicit_variables(Generator *generator) {
  const FunctionTree *tree = generator->tree;
  if (tree->receiver && !tree->receiver->needs_hole && generator_register_of(tree->receiver) != REGISTER_THIS)
    store_if_needed(generator, tree->receiver, OP_Ldar, REGISTER_THIS);
  VECTOR_FOR_EACH (variable, &tree->scope->variables) {
    if ((*variable)->mode == MODE_PARAMETER && (*variable)->parameter_index >= 0 &&
        (*variable)->location != LOCATION_PARAMETER)
      store_if_needed(generator, *variable, OP_Ldar,
                      register_of_parameter((uint32_t)(*variable)->parameter_index));
  }
  store_if_needed(generator, tree->arguments,
                  tree->has_mapped_arguments ? OP_CreateMappedArguments : OP_CreateUnmappedArguments, 0);
  store_if_needed(generator, tree->function_name, OP_Ldar, REGISTER_CLOSURE);
  store_if_needed(generator, tree->closure, OP_Ldar, REGISTER_CLOSURE);
  store_if_needed(generator, tree->new_target, OP_LdaNewTarget, 0);
}

static void generate_prologue(Generator *generator) {
  const FunctionTree *tree = generator->tree;
  if (tree->kind == FUNCTION_KIND_TOP_LEVEL && tree->function->script->interface->global_count)
    CALL_RUNTIME(DeclareGlobals, IN_REGISTER(REGISTER_CLOSURE));
  generate_push_context(generator, tree->scope);
  generate_implicit_variables(generator);
  generate_bindings(generator, tree->scope);
  if (tree->has_simple_parameters) generate_hoisted_functions(generator, tree->scope);
  builder_stack_check(generator->builder, tree->start);
}

static void generate_class_prologue(Generator *generator) {
  const FunctionTree *tree = generator->tree;
  if (generator_has_flag(generator, FUNCTION_CLASS_CONSTRUCTOR)) {
    Label is_constructing = {};
    EMIT(LdaNewTarget);
    JUMP(JumpIfNotUndefined, &is_constructing);
    CALL_RUNTIME(ThrowConstructorNonCallable, IN_REGISTER(REGISTER_CLOSURE));
    BIND(&is_constructing);
  }
  if (tree->initializer) generate_initializer_call(generator, tree->initializer, REGISTER_THIS);
  if (tree->brand) {
    uint32_t mark = builder_mark(generator->builder);
    generate_variable_load(generator, tree->brand->variable);
    int32_t brand = generate_save(generator);
    EMIT(LdaTrue);
    EMIT(DefineKeyedProperty, REGISTER_THIS, brand, SLOT(STORE_KEYED));
    builder_release(generator->builder, mark);
  }
}

// A plain name that stays in its own register is bound already.
static bool is_in_place(const Node *parameter, int32_t source) {
  return parameter->kind == NODE_IDENTIFIER &&
         generator_register_of(((const Identifier *)parameter)->variable) == source;
}

static void generate_parameters(Generator *generator) {
  const FunctionTree *tree = generator->tree;
  if (tree->has_simple_parameters) return;
  for (uint32_t index = 0; index < tree->parameters.count; index++) {
    if (!is_in_place(tree->parameters.items[index], register_of_parameter(index)))
      generate_element_binding(generator, tree->parameters.items[index], register_of_parameter(index));
  }
  if (tree->rest) {
    EMIT(CreateRestParameter, (int32_t)tree->parameters.count);
    generate_late_store(generator, tree->rest, USE_INITIALIZE);
  }
  generate_hoisted_functions(generator, tree->scope);
}

static bool is_module(const Generator *generator) {
  return generator->tree->scope->kind == SCOPE_MODULE;
}

static bool has_completion_value(const FunctionTree *tree) {
  ScriptKind kind = tree->function->script->kind;
  return tree->kind == FUNCTION_KIND_TOP_LEVEL && (kind == SCRIPT_CLASSIC || kind == SCRIPT_EVAL);
}

// Returns the generator in the accumulator to the caller.
static void generate_first_suspension(Generator *generator) {
  uint32_t mark = builder_mark(generator->builder);
  EMIT(Suspend, generator->coroutine, builder_temporary(generator->builder));
  builder_release(generator->builder, mark);
}

static void generate_body(Generator *generator) {
  const FunctionTree *tree = generator->tree;
  generate_parameters(generator);
  generate_enter_scope(generator, tree->body_scope);
  if (generator_has_flag(generator, FUNCTION_GENERATOR) || (is_module(generator) && !generator->coroutine)) {
    CALL_RUNTIME(CreateGenerator, IN_REGISTER(REGISTER_CLOSURE));
    generator->coroutine = generate_save(generator);
    generate_first_suspension(generator);
  }
  if (has_completion_value(tree)) {
    EMIT(LdaUndefined);
    generator->completion = generate_save(generator);
  }
  generate_scope_statements(generator, generator->scope, &tree->statements);
  if (generator->completion)
    EMIT(Ldar, generator->completion);
  else
    EMIT(LdaUndefined);
}

// Every return comes to the end, with its value in the accumulator.
static void generate_body_with_epilogue(Generator *generator) {
  Control epilogue;
  generator_push_target(generator, &epilogue, COMMAND_RETURN, NULL);
  generate_body(generator);
  generate_leave_scope(generator, generator->tree->body_scope);
  generate_control_end(generator);
}

static void generate_async_function(Generator *generator) {
  CALL_RUNTIME(CreateAsyncFunction, IN_REGISTER(REGISTER_CLOSURE));
  generator->coroutine = generate_save(generator);
  if (is_module(generator)) generate_first_suspension(generator);
  uint32_t handler = builder_try_begin(generator->builder, generate_saved_context(generator));
  generate_body_with_epilogue(generator);
  builder_try_end(generator->builder, handler);
  CALL_RUNTIME(AsyncFunctionResolve, IN_REGISTER(generator->coroutine), THE_ACCUMULATOR);
  generate_command(generator, COMMAND_RETURN, NULL);
  builder_bind_handler(generator->builder, handler);
  CALL_RUNTIME(AsyncFunctionReject, IN_REGISTER(generator->coroutine), THE_ACCUMULATOR);
}

static void generate_derived_constructor(Generator *generator) {
  generate_body_with_epilogue(generator);
  Label done = {};
  Label returns_this = {};
  JUMP(JumpIfUndefined, &returns_this);
  JUMP(JumpIfObject, &done);
  CALL_RUNTIME(ThrowTypeErrorMessage,
               A_STRING(TEXT("Derived constructors may only return object or undefined")));
  BIND(&returns_this);
  generate_variable_load(generator, generator->tree->receiver);
  JUMP(JumpIfNotHole, &done);
  CALL_RUNTIME(ThrowSuperNotCalled);
  BIND(&done);
}

static void generate_function(Generator *generator) {
  generate_prologue(generator);
  generate_class_prologue(generator);
  if (generator_has_flag(generator, FUNCTION_DERIVED))
    generate_derived_constructor(generator);
  else if (generator_has_flag(generator, FUNCTION_ASYNC) &&
           !generator_has_flag(generator, FUNCTION_GENERATOR))
    generate_async_function(generator);
  else
    generate_body(generator);
  generate_command(generator, COMMAND_RETURN, NULL);
}

FunctionBody *generate_function_body(const FunctionTree *tree, Arena *scratch, Arena *output,
                                     uintptr_t stack_limit) {
  Generator generator = {
      .builder = builder_new(scratch, output, tree->parameters.count, tree->local_count),
      .scratch = scratch,
      .output = output,
      .tree = tree,
      .stack_limit = stack_limit,
      .is_strict = tree->function->flags & FUNCTION_STRICT,
      .primitive_in_block = ARENA_ARRAY(scratch, uint32_t, tree->local_count),
  };
  generate_function(&generator);
  map_free(&generator.global_slots);
  FunctionBody *body = generator.failed ? NULL : builder_finish(generator.builder);
  if (!body) return NULL;
  generator_renumber_slots(&generator, body);
  body->expected_property_count = tree->expected_property_count;
  body->converts_receiver = tree->receiver && !generator.is_strict;
  body->has_dynamic_scope = tree->has_dynamic_scope;
  return body;
}
