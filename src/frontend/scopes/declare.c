// Declarations, and the conflicts between them.
#include "frontend/scopes/analysis.h"

Scope *scope_open(Analysis *analysis, ScopeKind kind, uint32_t start) {
  Scope *scope = ARENA_NEW(analysis->arena, Scope);
  scope->kind = kind;
  scope->start = start;
  scope->parent = analysis->scope;
  scope->depth = scope->parent ? scope->parent->depth + 1 : 0;
  scope->first_reference = analysis->references.count;
  scope->first_block_function = analysis->block_functions.count;
  analysis->scope = scope;
  return scope;
}

Scope *scope_of_vars(const Analysis *analysis) {
  Scope *scope = analysis->scope;
  while (!scope_takes_vars(scope)) scope = scope->parent;
  return scope;
}

// Where, among the open declarations of a name, that of `scope` is or would be.
static Variable **link_for(const Scope *scope, Name *name) {
  Variable **link = &name->binding;
  while (*link && (*link)->scope->depth > scope->depth) link = &(*link)->shadowed;
  return link;
}

Variable *scope_find(const Scope *scope, const Name *name) {
  Variable *variable = *link_for(scope, (Name *)name);
  return variable && variable->scope == scope ? variable : NULL;
}

Variable *scope_add(Analysis *analysis, Scope *scope, Name *name, VariableMode mode) {
  Variable *variable = ARENA_NEW(analysis->arena, Variable);
  variable->name = name;
  variable->scope = scope;
  variable->mode = mode;
  variable->parameter_index = -1;
  if (mode_is_lexical(mode)) variable->initialized_at = NEVER_INITIALIZED;
  Variable **link = link_for(scope, name);
  variable->shadowed = *link;
  *link = variable;
  VECTOR_PUSH_IN(analysis->arena, &scope->variables, variable);
  return variable;
}

Variable *scope_declare_var(Analysis *analysis, Name *name, uint32_t position) {
  Scope *scope = scope_of_vars(analysis);
  Variable *variable = name->binding;
  for (; variable && variable->scope->depth > scope->depth; variable = variable->shadowed)
    if (variable->mode != MODE_CATCH) return NULL;
  if (!variable || variable->scope != scope) {
    if ((scope->flags & SCOPE_SLOPPY) && scope_eval_var_conflicts(analysis, name)) return NULL;
    variable = scope_add(analysis, scope, name, MODE_VAR);
  }
  if (mode_is_lexical(variable->mode)) return NULL;
  variable->declared_at = position;
  return variable;
}

// Whether the scope is the body of the function or catch clause that has this variable as a parameter.
static bool is_parameter_of(const Variable *variable, const Scope *scope) {
  if (variable->scope != scope->parent) return false;
  return scope->kind == SCOPE_BODY ? variable->mode == MODE_PARAMETER
                                   : scope->kind == SCOPE_BLOCK && scope->parent->kind == SCOPE_CATCH;
}

Variable *scope_declare_lexical(Analysis *analysis, Name *name, VariableMode mode) {
  Scope *scope = analysis->scope;
  Variable *other = name->binding;
  if (other && (other->scope == scope || is_parameter_of(other, scope))) return NULL;
  while (other && other->mode == MODE_CATCH) other = other->shadowed;
  // A var that was declared since this scope began was hoisted through it.
  if (other && other->declared_at > scope->start) return NULL;
  return scope_add(analysis, scope, name, mode);
}

Variable *scope_declare_function(Analysis *analysis, Name *name, bool is_sloppy_plain, uint32_t position) {
  Scope *scope = analysis->scope;
  Variable *variable = scope_find(scope, name);
  if (scope_takes_vars(scope) && scope->kind != SCOPE_MODULE)
    variable = scope_declare_var(analysis, name, position);
  else if (!variable || !variable->is_plain_function || !is_sloppy_plain)
    variable = scope_declare_lexical(analysis, name, MODE_LET);
  if (!variable) return NULL;
  variable->is_plain_function = is_sloppy_plain;
  if (variable->mode == MODE_LET) variable->initialized_at = 0;
  if (variable->function_declarations < 2) variable->function_declarations++;
  return variable;
}

static Variable *hoist_to_var(Analysis *analysis, Scope *scope, Name *name) {
  bool in_function = scope->kind == SCOPE_FUNCTION || scope->kind == SCOPE_BODY;
  if (in_function && name->keyword == TOKEN_ARGUMENTS && analysis->tree->kind != FUNCTION_KIND_ARROW)
    return NULL;
  Variable *variable = name->binding;
  if (variable && is_parameter_of(variable, scope)) return NULL;
  if (variable && variable->scope == scope) {
    if (variable->mode != MODE_VAR || (variable->shadowed && is_parameter_of(variable->shadowed, scope)))
      return NULL;
  } else {
    if ((scope->flags & SCOPE_SLOPPY) && scope_eval_var_conflicts(analysis, name)) return NULL;
    variable = scope_add(analysis, scope, name, MODE_VAR);
    variable->is_only_hoisted = true;
  }
  variable->is_assigned = true;
  return variable;
}

void scope_hoist_block_functions(Analysis *analysis) {
  Scope *scope = analysis->scope;
  uint32_t kept = scope->first_block_function;
  for (uint32_t index = kept; index < analysis->block_functions.count; index++) {
    BlockFunction *statement = analysis->block_functions.items[index];
    Name *name = statement->source->name;
    if (scope_takes_vars(scope)) {
      statement->target = hoist_to_var(analysis, scope, name);
      continue;
    }
    Variable *other = scope_find(scope, name);
    if (!other || other == statement->source || other->mode == MODE_CATCH)
      analysis->block_functions.items[kept++] = statement;
  }
  analysis->block_functions.count = kept;
}

void scope_abandon_all(Analysis *analysis) {
  for (; analysis->scope; analysis->scope = analysis->scope->parent)
    VECTOR_FOR_EACH (variable, &analysis->scope->variables) (*variable)->name->binding = NULL;
}
