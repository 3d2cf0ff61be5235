// Entering and leaving scopes, and reading and writing their variables.
#include "frontend/generator/state.h"

int32_t generator_register_of(const Variable *variable) {
  if (variable->location == LOCATION_LOCAL) return register_of_local((uint32_t)variable->index);
  if (variable->location == LOCATION_PARAMETER) return register_of_parameter((uint32_t)variable->index);
  return NO_REGISTER;
}

// Starts from the nearest context that is in a register.
static void access_context_slot(Generator *generator, Opcode opcode, const Variable *variable) {
  uint32_t depth = generator->scope->context_depth - variable->scope->context_depth;
  uint32_t skipped = MIN(depth, generator->outer_contexts.count);
  int32_t context =
      skipped ? generator->outer_contexts.items[generator->outer_contexts.count - skipped] : REGISTER_CONTEXT;
  BindingKind kind = variable->location == LOCATION_BOX ? BINDING_CONSTANT : variable->binding;
  builder_context_access(generator->builder, kind, variable->function, variable->name->text);
  BUILDER_EMIT(generator->builder, opcode, context, variable->index, (int32_t)(depth - skipped));
}

void generate_variable_load(Generator *generator, const Variable *variable) {
  switch (variable->location) {
  case LOCATION_LOCAL:
  case LOCATION_PARAMETER: EMIT(Ldar, generator_register_of(variable)); break;
  case LOCATION_CONTEXT: access_context_slot(generator, OP_LdaContextSlot, variable); break;
  case LOCATION_BOX:
    access_context_slot(generator, OP_LdaContextSlot, variable);
    EMIT(LdaBoxed);
    break;
  case LOCATION_GLOBAL: EMIT(LdaGlobal, generator_global_slot(generator, variable->name)); break;
  case LOCATION_DYNAMIC: UNREACHABLE("an eval's var is read through a dynamic lookup");
  }
}

// For a variable whose value is inside a box or an object.
static void store_indirectly(Generator *generator, const Variable *variable) {
  uint32_t mark = builder_mark(generator->builder);
  int32_t value = generate_save(generator);
  if (variable->location == LOCATION_BOX)
    access_context_slot(generator, OP_LdaContextSlot, variable);
  else
    generate_variable_load(generator, variable->holder);
  int32_t holder = generate_save(generator);
  EMIT(Ldar, value);
  if (variable->location == LOCATION_BOX)
    EMIT(StaBoxed, holder);
  else
    generate_define(generator, holder, variable->name->text);
  builder_release(generator->builder, mark);
}

static void initialize_global(Generator *generator, const Variable *variable) {
  uint32_t mark = builder_mark(generator->builder);
  int32_t value = generate_save(generator);
  CALL_RUNTIME(InitializeGlobal, A_STRING(variable->name->text), IN_REGISTER(value));
  EMIT(Ldar, value);
  builder_release(generator->builder, mark);
}

void generate_variable_store(Generator *generator, const Variable *variable) {
  switch (variable->location) {
  case LOCATION_LOCAL: generator->primitive_in_block[variable->index] = 0; [[fallthrough]];
  case LOCATION_PARAMETER: EMIT(Star, generator_register_of(variable)); break;
  case LOCATION_CONTEXT: access_context_slot(generator, OP_StaContextSlot, variable); break;
  case LOCATION_BOX:
  case LOCATION_DYNAMIC: store_indirectly(generator, variable); break;
  case LOCATION_GLOBAL: initialize_global(generator, variable); break;
  }
}

// The global object's `undefined`, `NaN` and `Infinity` can be neither changed nor hidden.
static bool load_fixed_global(Generator *generator, Text name) {
  if (text_equals(name, TEXT("undefined")))
    EMIT(LdaUndefined);
  else if (text_equals(name, TEXT("NaN")))
    builder_load_number(generator->builder, __builtin_nan(""));
  else if (text_equals(name, TEXT("Infinity")))
    builder_load_number(generator->builder, __builtin_inf());
  else
    return false;
  return true;
}

// The number of the variable's fact, or the next free one.
static uint32_t find_fact(const Generator *generator, const Variable *variable) {
  uint32_t fact = 0;
  while (fact < generator->checked.count && generator->checked.items[fact] != variable) fact++;
  return fact;
}

void generator_note_initialized(Generator *generator, const Variable *variable) {
  uint32_t fact = find_fact(generator, variable);
  if (fact == MAX_FACTS) return;
  if (fact == generator->checked.count) VECTOR_PUSH_IN(generator->scratch, &generator->checked, variable);
  builder_add_fact(generator->builder, fact);
}

static bool needs_hole_check(const Generator *generator, const Identifier *identifier) {
  const Variable *variable = identifier->variable;
  // As in Ignition, a function always checks its own captured `let` variables that are ever assigned.
  if (variable->location == LOCATION_CONTEXT && variable->mode == MODE_LET && variable->is_assigned &&
      generator->scope->context_depth - variable->scope->context_depth < generator->outer_contexts.count)
    return true;
  if (!identifier->needs_hole_check) return false;
  uint32_t fact = find_fact(generator, variable);
  return fact == generator->checked.count || !builder_knows_fact(generator->builder, fact);
}

void generate_identifier_load(Generator *generator, const Identifier *identifier, bool inside_typeof) {
  const Variable *variable = identifier->variable;
  if (variable->location == LOCATION_GLOBAL) {
    if (!load_fixed_global(generator, identifier->name->text))
      BUILDER_EMIT(generator->builder, inside_typeof ? OP_LdaGlobalInsideTypeof : OP_LdaGlobal,
                   generator_global_slot(generator, identifier->name));
    return;
  }
  generate_variable_load(generator, variable);
  if (!needs_hole_check(generator, identifier)) return;
  Label initialized = {};
  JUMP(JumpIfNotHole, &initialized);
  if (variable->mode == MODE_SYNTHETIC)
    CALL_RUNTIME(ThrowSuperNotCalled);
  else
    CALL_RUNTIME(ThrowReferenceError, A_STRING(identifier->name->text));
  BIND(&initialized);
  generator_note_initialized(generator, variable);
}

void generate_identifier_store(Generator *generator, const Identifier *identifier) {
  const Variable *variable = identifier->variable;
  assert(variable->location != LOCATION_GLOBAL);
  if (needs_hole_check(generator, identifier) && variable->mode != MODE_IMPORT) {
    uint32_t mark = builder_mark(generator->builder);
    int32_t value = generate_save(generator);
    generate_identifier_load(generator, identifier, false);
    EMIT(Ldar, value);
    builder_release(generator->builder, mark);
  }
  if (variable->mode == MODE_FUNCTION_NAME && !generator->is_strict) return;
  if (variable->mode == MODE_CONST || variable->mode == MODE_IMPORT || variable->mode == MODE_FUNCTION_NAME)
    CALL_RUNTIME(ThrowConstAssignError);
  else
    generate_variable_store(generator, variable);
}

void generate_block_function(Generator *generator, const BlockFunction *statement) {
  const Variable *target = statement->target;
  if (!target) return;
  generate_variable_load(generator, statement->source);
  if (target->location == LOCATION_GLOBAL)
    CALL_RUNTIME(StoreGlobalBlockFunction, A_STRING(target->name->text), THE_ACCUMULATOR);
  else
    generate_variable_store(generator, target);
}

int32_t generator_scope_constant(Generator *generator, const Scope *scope) {
  return builder_pool_index(generator->builder,
                            (Constant){CONSTANT_SCOPE, .scope = {scope->slot_count, scope->info}});
}

void generate_push_context(Generator *generator, const Scope *scope) {
  generator->scope = scope;
  // A module's context is made when it is linked.
  if (!scope->has_context || scope->kind == SCOPE_MODULE) return;
  if (scope == generator->tree->scope) {
    EMIT(CreateFunctionContext, (int32_t)scope->slot_count);
  } else {
    EMIT(Ldar, REGISTER_CLOSURE);
    EMIT(CreateBlockContext, generator_scope_constant(generator, scope));
  }
  int32_t outer = builder_temporary(generator->builder);
  EMIT(PushContext, outer);
  VECTOR_PUSH_IN(generator->scratch, &generator->outer_contexts, outer);
}

// Registers and context slots start as undefined, and boxes as the hole.
static bool load_initial_value(Generator *generator, const Scope *scope, const Variable *variable) {
  if (variable->location == LOCATION_GLOBAL || variable->location == LOCATION_DYNAMIC) return false;
  bool is_var = variable->mode == MODE_VAR;
  if (variable->needs_hole && variable->location != LOCATION_BOX)
    EMIT(LdaTheHole);
  else if (is_var && scope->kind == SCOPE_BODY && variable->initial_value)
    generate_variable_load(generator, variable->initial_value);
  else if (is_var &&
           (variable->location == LOCATION_BOX || generator->tree->kind == FUNCTION_KIND_INITIALIZER))
    EMIT(LdaUndefined);
  else
    return false;
  return true;
}

static void declare_dynamic_variable(Generator *generator, const Variable *variable) {
  uint32_t mark = builder_mark(generator->builder);
  Label declared = {};
  generate_string(generator, variable->name->text);
  int32_t name = generate_save(generator);
  generate_variable_load(generator, variable->holder);
  EMIT(TestIn, name);
  JUMP(JumpIfTrue, &declared);
  EMIT(LdaUndefined);
  generate_variable_store(generator, variable);
  BIND(&declared);
  builder_release(generator->builder, mark);
}

void generate_bindings(Generator *generator, const Scope *scope) {
  VECTOR_FOR_EACH (variable, &scope->variables) {
    if (load_initial_value(generator, scope, *variable)) generate_variable_store(generator, *variable);
  }
  if (scope->dynamic_object && scope->kind != SCOPE_WITH) {
    CALL_RUNTIME(CreateEvalVariables);
    generate_variable_store(generator, scope->dynamic_object);
  }
  VECTOR_FOR_EACH (variable, &scope->dynamic_variables) declare_dynamic_variable(generator, *variable);
}

void generate_hoisted_functions(Generator *generator, const Scope *scope) {
  VECTOR_FOR_EACH (hoisted, &scope->functions) {
    generate_closure(generator, hoisted->function);
    generate_variable_store(generator, hoisted->variable);
  }
}

void generate_enter_scope(Generator *generator, const Scope *scope) {
  if (!scope) return;
  generate_push_context(generator, scope);
  generate_bindings(generator, scope);
  generate_hoisted_functions(generator, scope);
}

void generate_leave_scope(Generator *generator, const Scope *scope) {
  if (!scope) return;
  if (scope->has_context) EMIT(PopContext, VECTOR_POP(&generator->outer_contexts));
  generator->scope = scope->parent;
}
