// Places for variables: registers, context slots, boxes and globals. Inner scopes take their registers
// first, the last of them leading, and parameters take their slots from the last, as in the listings
// that the bytecode follows.
#include "frontend/scopes/analysis.h"

static bool is_boxed(const Variable *variable) {
  return variable->is_exported || variable->mode == MODE_IMPORT;
}

static BindingKind binding_of(const Variable *variable) {
  if (is_boxed(variable)) return BINDING_CONSTANT;
  if (variable->mode == MODE_CONST || variable->mode == MODE_FUNCTION_NAME) return BINDING_CONSTANT;
  if (variable->is_assigned) return BINDING_MUTABLE;
  if (variable->function_declarations)
    return variable->function_declarations == 1 && variable->mode != MODE_PARAMETER ? BINDING_FUNCTION
                                                                                    : BINDING_MUTABLE;
  return variable->mode == MODE_VAR ? BINDING_MUTABLE : BINDING_CONSTANT;
}

static void allocate_variable(Analysis *analysis, Scope *scope, Variable *variable) {
  FunctionTree *tree = analysis->tree;
  bool is_receiver = variable == tree->receiver && !variable->needs_hole;
  if (scope->kind == SCOPE_SCRIPT && variable->mode != MODE_SYNTHETIC) {
    variable->location = LOCATION_GLOBAL;
    return;
  }
  if ((scope->flags & SCOPE_SLOPPY) && variable->mode == MODE_VAR) {
    scope_place_eval_var(analysis, scope, variable);
    return;
  }
  variable->binding = binding_of(variable);
  if (variable->is_captured || is_boxed(variable)) {
    variable->location = is_boxed(variable) ? LOCATION_BOX : LOCATION_CONTEXT;
    variable->index = (int32_t)(CONTEXT_FIRST_SLOT + scope->slot_count++);
    variable->needs_hole =
        (variable->needs_hole || variable->initialized_at) && variable->mode != MODE_IMPORT;
  } else if (is_receiver || (variable->parameter_index >= 0 && !variable->needs_hole)) {
    variable->location = LOCATION_PARAMETER;
    variable->index = variable->parameter_index;
  } else {
    variable->location = LOCATION_LOCAL;
    variable->index = (int32_t)tree->local_count++;
  }
  if (!tree->has_simple_parameters) variable->parameter_index = -1;
}

// Gives the number of variables that it has dealt with.
static uint32_t allocate_simple_parameters(Analysis *analysis, Scope *scope) {
  FunctionTree *tree = analysis->tree;
  uint32_t count = tree->parameters.count;
  // Aliasing keeps the parameters out of registers, and `arguments.length` alone cannot tell.
  bool shows_aliasing = tree->arguments && (tree->arguments->is_used_whole || tree->arguments->is_captured);
  tree->has_mapped_arguments = count && shows_aliasing && !(tree->function->flags & FUNCTION_STRICT);
  for (uint32_t index = 0; index < count; index++) {
    Variable *variable = scope->variables.items[tree->has_mapped_arguments ? index : count - 1 - index];
    if (tree->has_mapped_arguments) variable->is_captured = variable->is_assigned = true;
    allocate_variable(analysis, scope, variable);
  }
  return count;
}

static void allocate_scope(Analysis *analysis, Scope *scope) {
  FunctionTree *tree = analysis->tree;
  bool is_function = scope == tree->scope;
  uint32_t index =
      is_function && tree->has_simple_parameters ? allocate_simple_parameters(analysis, scope) : 0;
  if (is_function && tree->receiver) allocate_variable(analysis, scope, tree->receiver);
  for (; index < scope->variables.count; index++)
    if (scope->variables.items[index] != tree->receiver)
      allocate_variable(analysis, scope, scope->variables.items[index]);
  // A direct eval learns what its function allows from that function's context.
  scope->has_context =
      scope->slot_count || (scope->kind == SCOPE_FUNCTION && (scope->flags & SCOPE_CONTAINS_EVAL));
}

static ScopeSlot describe_variable(const Variable *variable) {
  uint16_t flags = variable->private_kind | (variable->is_static ? SLOT_IS_STATIC : 0) |
                   (variable->location == LOCATION_BOX ? SLOT_IS_BOX : 0);
  return (ScopeSlot){variable->name->text, variable->function, variable->initialized_at,
                     variable->binding,    variable->mode,     flags};
}

static const ScopeInfo *describe_context(Analysis *analysis, const Scope *scope, const ScopeInfo *parent) {
  ScopeSlot *slots = ARENA_ARRAY(analysis->script_arena, ScopeSlot, scope->slot_count);
  VECTOR_FOR_EACH (item, &scope->variables) {
    const Variable *variable = *item;
    if (variable->scope != scope ||
        (variable->location != LOCATION_CONTEXT && variable->location != LOCATION_BOX))
      continue;
    slots[variable->index - CONTEXT_FIRST_SLOT] = describe_variable(variable);
  }
  ScopeInfo info = {parent, slots, scope->slot_count, analysis->record->function.index, .kind = scope->kind};
  if (scope->dynamic_object) info.flags = SCOPE_INFO_HAS_OBJECT;
  if (scope->kind == SCOPE_FUNCTION) {
    info.fields_class = analysis->fields_class;
    info.flags |= analysis->record->syntax & SYNTAX_INHERITED;
    if (scope->flags & SCOPE_ONLY_PARAMETERS) info.flags |= SCOPE_INFO_ONLY_PARAMETERS;
  }
  return arena_copy(analysis->script_arena, &info, sizeof(info));
}

static void link_context(Analysis *analysis, Scope *scope) {
  const Scope *parent = scope->parent;
  scope->context_depth = (parent ? parent->context_depth : 0) + scope->has_context;
  scope->info = parent ? parent->info : NULL;
  if (scope->has_context) scope->info = describe_context(analysis, scope, scope->info);
}

static Scope *deepest_last_child(Scope *scope) {
  while (scope->last_child) scope = scope->last_child;
  return scope;
}

// Parents come before their children. NULL at the end.
static Scope *next_downward(Scope *scope, const Scope *root) {
  if (scope->last_child) return scope->last_child;
  while (scope != root && !scope->previous_sibling) scope = scope->parent;
  return scope->previous_sibling;
}

void scope_allocate(Analysis *analysis) {
  Scope *root = analysis->tree->scope;
  for (Scope *scope = deepest_last_child(root); scope != root;) {
    allocate_scope(analysis, scope);
    scope = scope->previous_sibling ? deepest_last_child(scope->previous_sibling) : scope->parent;
  }
  allocate_scope(analysis, root);
  root->parent = analysis->outer;
  for (Scope *scope = root; scope; scope = next_downward(scope, root)) link_context(analysis, scope);
  VECTOR_FOR_EACH (inner, &analysis->inner_functions) inner->record->outer = inner->scope->info;
}
