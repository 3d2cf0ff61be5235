// Binding references to the declarations of the scopes that close around them.
#include "frontend/scopes/analysis.h"

void scope_refer_from_inner(Analysis *analysis, const FreeNames *names) {
  for (uint32_t index = 0; index < names->count; index++) {
    FreeName free_name = names->items[index];
    VECTOR_PUSH(&analysis->references,
                (Reference){free_name.name, NULL, free_name.position, free_name.is_assigned});
  }
  if (names->has_eval) analysis->scope->flags |= SCOPE_CONTAINS_EVAL;
}

void scope_note_direct_eval(Analysis *analysis, bool is_strict) {
  analysis->scope->flags |= SCOPE_CONTAINS_EVAL | (is_strict ? 0 : SCOPE_SLOPPY_EVAL);
  analysis->tree->has_dynamic_scope = true;
}

void scope_bind(Identifier *identifier, Variable *variable, uint32_t position) {
  identifier->variable = variable;
  if (identifier->flags & IDENTIFIER_INITIALIZES) return;
  const Scope *scope = variable->scope;
  if (!variable->initialized_at || scope->kind == SCOPE_SCRIPT) return;
  // A jump to a case can pass over a declaration.
  if (position < variable->initialized_at || scope->kind == SCOPE_SWITCH)
    identifier->needs_hole_check = variable->needs_hole = true;
}

// Whether the function has a `this` and the rest of its own.
static bool has_own_receiver(const Analysis *analysis, const Scope *scope) {
  if (scope->kind == SCOPE_EVAL) return !analysis->outer;
  return scope->kind <= SCOPE_FUNCTION && analysis->tree->kind != FUNCTION_KIND_ARROW;
}

static Variable *declare_receiver(Analysis *analysis, Scope *scope, Name *name) {
  Variable *variable = scope_add(analysis, scope, name, MODE_SYNTHETIC);
  if (analysis->record->function.flags & FUNCTION_DERIVED) {
    variable->initialized_at = NEVER_INITIALIZED;
    variable->needs_hole = true;
  }
  return variable;
}

// Declares one of the variables that a function has only if something uses it. NULL if the name is none.
static Variable *declare_implicit(Analysis *analysis, Scope *scope, Name *name) {
  FunctionTree *tree = analysis->tree;
  if (name->keyword && has_own_receiver(analysis, scope)) {
    bool is_function = scope->kind == SCOPE_FUNCTION;
    if (name->keyword == TOKEN_THIS) return tree->receiver = declare_receiver(analysis, scope, name);
    if (name->keyword == TOKEN_NEW_TARGET_VARIABLE && is_function)
      return tree->new_target = scope_add(analysis, scope, name, MODE_SYNTHETIC);
    if (name->keyword == TOKEN_CLOSURE_VARIABLE && (analysis->record->function.flags & FUNCTION_DERIVED))
      return tree->closure = scope_add(analysis, scope, name, MODE_SYNTHETIC);
    if (name->keyword == TOKEN_ARGUMENTS && is_function && tree->kind != FUNCTION_KIND_INITIALIZER)
      return tree->arguments = scope_add(analysis, scope, name, MODE_VAR);
  }
  if (name != analysis->record->own_name) return NULL;
  return tree->function_name = scope_add(analysis, scope, name, MODE_FUNCTION_NAME);
}

static Variable *find_or_declare_implicit(Analysis *analysis, Scope *scope, Name *name) {
  Variable *variable = scope_find(scope, name);
  return variable ? variable : declare_implicit(analysis, scope, name);
}

static void prepare_function_scope(Analysis *analysis, Scope *scope) {
  Name *const *words = analysis->names->words;
  // `var arguments` is the arguments object, under a declaration that changes nothing.
  Variable *arguments = scope_find(scope, words[TOKEN_ARGUMENTS]);
  if (arguments && arguments->mode == MODE_VAR && !arguments->function_declarations &&
      scope->kind == SCOPE_FUNCTION && has_own_receiver(analysis, scope))
    analysis->tree->arguments = arguments;
  if (analysis->record->function.flags & FUNCTION_DERIVED)
    declare_implicit(analysis, scope, words[TOKEN_THIS]);
  if (!(scope->flags & SCOPE_CONTAINS_EVAL)) return;
  static const TokenKind implicit[] = {TOKEN_THIS, TOKEN_NEW_TARGET_VARIABLE, TOKEN_CLOSURE_VARIABLE,
                                       TOKEN_ARGUMENTS};
  for (size_t index = 0; index < COUNT_OF(implicit); index++)
    find_or_declare_implicit(analysis, scope, words[implicit[index]]);
  if (analysis->record->own_name) find_or_declare_implicit(analysis, scope, analysis->record->own_name);
}

static void link_vars_to_parameters(Analysis *analysis, Scope *body) {
  VECTOR_FOR_EACH (item, &body->variables) {
    Variable *variable = *item;
    if (variable->mode != MODE_VAR || variable->function_declarations) continue;
    variable->initial_value = variable->name->keyword == TOKEN_ARGUMENTS
                                  ? find_or_declare_implicit(analysis, body->parent, variable->name)
                                  : scope_find(body->parent, variable->name);
  }
}

// The list is built outermost first, and turned round once the reference has its variable.
static void add_dynamic_lookup(Analysis *analysis, Scope *scope, const Reference *reference) {
  if (!reference->identifier) {
    scope->dynamic_object->is_captured = true;
    return;
  }
  DynamicLookup *lookup = ARENA_NEW(analysis->arena, DynamicLookup);
  *lookup = (DynamicLookup){scope->dynamic_object, scope->kind == SCOPE_WITH, reference->identifier->dynamic};
  reference->identifier->dynamic = lookup;
}

void scope_finish_dynamic_lookups(Identifier *identifier, DynamicLookup *outer) {
  for (DynamicLookup *lookup = identifier->dynamic, *inner; lookup; lookup = inner) {
    inner = lookup->next;
    lookup->next = outer;
    outer = lookup;
  }
  identifier->dynamic = outer;
}

static void bind_reference(const Reference *reference, Variable *variable) {
  Identifier *identifier = reference->identifier;
  if (!identifier) {
    variable->is_captured = true;
    variable->is_assigned |= reference->is_assigned;
    return;
  }
  variable->is_assigned |= (identifier->flags & IDENTIFIER_ASSIGNED) != 0;
  variable->is_used_whole |= !(identifier->flags & IDENTIFIER_READS_LENGTH);
  scope_bind(identifier, variable, reference->position);
  if (UNLIKELY(identifier->dynamic)) scope_finish_dynamic_lookups(identifier, NULL);
}

static void resolve_references(Analysis *analysis, Scope *scope) {
  bool is_function = scope->kind <= SCOPE_FUNCTION;
  bool passes_vars_on = scope->flags & SCOPE_SLOPPY;
  const Name *own_name = analysis->record->own_name;
  Reference *kept = analysis->references.items + scope->first_reference;
  const Reference *end = analysis->references.items + analysis->references.count;
  for (const Reference *reference = kept; reference < end; reference++) {
    Name *name = reference->name;
    Variable *variable = name->binding;
    if (variable && (variable->scope != scope || (passes_vars_on && variable->mode == MODE_VAR)))
      variable = NULL;
    if (!variable && is_function && (name->keyword || name == own_name))
      variable = declare_implicit(analysis, scope, name);
    if (UNLIKELY(scope->dynamic_object) && !name->is_synthetic &&
        (!variable || variable->mode == MODE_FUNCTION_NAME))
      add_dynamic_lookup(analysis, scope, reference);
    if (variable)
      bind_reference(reference, variable);
    else
      *kept++ = *reference;
  }
  analysis->references.count = (uint32_t)(kept - analysis->references.items);
}

// Code that is not there yet may read or write any variable.
static void expose_to_eval(Scope *scope) {
  VECTOR_FOR_EACH (item, &scope->variables) {
    Variable *variable = *item;
    if (variable->name->keyword == TOKEN_FOR_VARIABLE) continue;
    variable->is_captured = true;
    variable->is_assigned |= variable->mode != MODE_SYNTHETIC;
  }
}

Scope *scope_close(Analysis *analysis) {
  Scope *scope = analysis->scope;
  bool is_function = scope->kind <= SCOPE_FUNCTION;
  if (analysis->block_functions.count > scope->first_block_function) scope_hoist_block_functions(analysis);
  if (is_function) prepare_function_scope(analysis, scope);
  if (scope->kind == SCOPE_BODY) link_vars_to_parameters(analysis, scope);
  if ((scope->flags & SCOPE_SLOPPY_EVAL) && (scope->kind == SCOPE_FUNCTION || scope->kind == SCOPE_BODY))
    scope->dynamic_object =
        scope_add(analysis, scope, analysis->names->words[TOKEN_OBJECT_VARIABLE], MODE_SYNTHETIC);
  if ((is_function || scope->variables.count) && analysis->references.count > scope->first_reference)
    resolve_references(analysis, scope);
  if (scope->flags & SCOPE_CONTAINS_EVAL) expose_to_eval(scope);
  VECTOR_FOR_EACH (variable, &scope->variables) (*variable)->name->binding = (*variable)->shadowed;

  Scope *parent = analysis->scope = scope->parent;
  if (is_function) return scope;
  parent->flags |= scope->flags & (SCOPE_CONTAINS_EVAL | (scope->kind == SCOPE_BODY ? 0 : SCOPE_SLOPPY_EVAL));
  scope->previous_sibling = parent->last_child;
  parent->last_child = scope;
  return scope->variables.count ? scope : NULL;
}

FreeNames scope_take_free_names(Analysis *analysis) {
  const Scope *scope = analysis->tree->scope;
  bool has_home = analysis->tree->kind >= FUNCTION_KIND_METHOD;
  FreeNames result = {.has_eval = scope->flags & SCOPE_CONTAINS_EVAL};
  result.uses_home = has_home && result.has_eval;
  typeof(analysis->free_names) *list = &analysis->free_names;
  list->count = 0;
  for (uint32_t index = scope->first_reference; index < analysis->references.count; index++) {
    const Reference *reference = &analysis->references.items[index];
    Name *name = reference->name;
    if (has_home && name->keyword == TOKEN_HOME_VARIABLE) {
      result.uses_home = true;
      continue;
    }
    if (name->mark >= list->count || list->items[name->mark].name != name) {
      name->mark = list->count;
      VECTOR_PUSH(list, (FreeName){name, reference->position});
    }
    list->items[name->mark].is_assigned |=
        reference->identifier ? reference->identifier->flags & IDENTIFIER_ASSIGNED : reference->is_assigned;
  }
  analysis->references.count = scope->first_reference;
  result.count = list->count;
  result.items = arena_copy(analysis->script_arena, list->items, list->count * sizeof(FreeName));
  return result;
}
