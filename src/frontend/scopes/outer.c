// The variables of enclosing functions, which are known only by their ScopeInfo.
//
// Each context in the chain is stood for by a Scope with no list of variables. Its `start` is how far
// the function that owns it has come by the time the code being compiled can run.
#include "frontend/scopes/analysis.h"

enum { NO_SLOT = UINT32_MAX, MOST_SLOTS_TO_SCAN = 16, SCANS_BEFORE_INDEXING = 16 };

// A hash table of a large context's slots. It is filled only once scanning has cost about as much, so a
// small eval in a large scope does not pay for it.
typedef struct SlotIndex {
  uint32_t *buckets; // A slot's number plus one, or 0.
  uint32_t mask;
  uint32_t scans;
} SlotIndex;

static uint32_t *bucket_for(const SlotIndex *index, const ScopeInfo *info, Text name) {
  for (uint64_t hash = text_hash(name, 0);; hash++) {
    uint32_t *bucket = &index->buckets[hash & index->mask];
    if (!*bucket || text_equals(info->slots[*bucket - 1].name, name)) return bucket;
  }
}

// NULL while scanning is the cheaper way.
static const SlotIndex *index_of(Analysis *analysis, const ScopeInfo *info) {
  if (info->slot_count <= MOST_SLOTS_TO_SCAN) return NULL;
  SlotIndex *index = (SlotIndex *)map_get(analysis->slot_indexes, (uintptr_t)info);
  if (!index) {
    index = ARENA_NEW(analysis->script_arena, SlotIndex);
    map_put(analysis->slot_indexes, (uintptr_t)info, (uintptr_t)index);
  }
  if (index->buckets) return index;
  if (index->scans++ < SCANS_BEFORE_INDEXING) return NULL;
  index->mask = (4U << (31 - __builtin_clz(info->slot_count))) - 1;
  index->buckets = ARENA_ARRAY(analysis->script_arena, uint32_t, index->mask + 1);
  for (uint32_t slot = 0; slot < info->slot_count; slot++)
    *bucket_for(index, info, info->slots[slot].name) = slot + 1;
  return index;
}

static uint32_t find_slot(Analysis *analysis, const Scope *scope, const Name *name) {
  const ScopeInfo *info = scope->info;
  const SlotIndex *index = index_of(analysis, info);
  if (index) return *bucket_for(index, info, name->text) - 1;
  for (uint32_t slot = 0; slot < info->slot_count; slot++)
    if (info->slots[slot].name.length == name->text.length && text_equals(info->slots[slot].name, name->text))
      return slot;
  return NO_SLOT;
}

static Variable *variable_of_slot(Analysis *analysis, Scope *scope, Name *name) {
  uint32_t number = find_slot(analysis, scope, name);
  if (number == NO_SLOT) return NULL;
  const ScopeSlot *slot = &scope->info->slots[number];
  Variable *variable = ARENA_NEW(analysis->arena, Variable);
  variable->name = name;
  variable->scope = scope;
  variable->mode = slot->mode;
  variable->location = slot->flags & SLOT_IS_BOX ? LOCATION_BOX : LOCATION_CONTEXT;
  variable->binding = slot->binding;
  variable->private_kind = slot->flags & SLOT_PRIVATE_KIND_MASK;
  variable->is_static = slot->flags & SLOT_IS_STATIC;
  variable->is_captured = true;
  variable->is_assigned = slot->binding == BINDING_MUTABLE || variable->location == LOCATION_BOX;
  variable->index = (int32_t)(CONTEXT_FIRST_SLOT + number);
  variable->parameter_index = -1;
  variable->function = slot->function;
  variable->initialized_at = slot->initialized_at;
  return variable;
}

static Variable *find_variable(Analysis *analysis, Scope *scope, Name *name) {
  Variable *variable = variable_of_slot(analysis, scope, name);
  if (!variable || variable->private_kind < PRIVATE_METHOD) return variable;
  TokenKind brand = variable->is_static ? TOKEN_STATIC_BRAND_VARIABLE : TOKEN_BRAND_VARIABLE;
  variable->brand = variable_of_slot(analysis, scope, analysis->names->words[brand]);
  if (variable->private_kind >= PRIVATE_SETTER)
    variable->setter = variable_of_slot(analysis, scope, names_join(analysis->names, "set ", name->text));
  return variable;
}

void scope_enter_outer(Analysis *analysis, FunctionRecord *const *records, const ScopeInfo *eval_scope) {
  const FunctionRecord *record = analysis->record;
  uint32_t depth = 0;
  for (const ScopeInfo *info = record->outer; info; info = info->parent) depth++;
  bool is_ours = true;
  Scope **link = &analysis->outer;
  for (const ScopeInfo *info = record->outer; info; info = info->parent, link = &(*link)->parent) {
    Scope *scope = *link = ARENA_NEW(analysis->arena, Scope);
    scope->kind = info->kind;
    scope->has_context = true;
    scope->slot_count = info->slot_count;
    scope->context_depth = depth--;
    scope->info = info;
    is_ours &= info != eval_scope;
    if (is_ours) {
      while (record->function.parent != info->function) record = records[record->function.parent];
      scope->start = record->created_at;
    }
    if (info->flags & SCOPE_INFO_HAS_OBJECT)
      scope->dynamic_object =
          variable_of_slot(analysis, scope, analysis->names->words[TOKEN_OBJECT_VARIABLE]);
  }
}

typedef struct Resolution {
  Variable *variable;
  DynamicLookup *lookups;
} Resolution;

static Resolution resolve(Analysis *analysis, Name *name) {
  Resolution result = {};
  DynamicLookup **link = &result.lookups;
  for (Scope *scope = analysis->outer; scope && !result.variable; scope = scope->parent) {
    result.variable = find_variable(analysis, scope, name);
    if (!scope->dynamic_object || name->is_synthetic) continue;
    if (result.variable && result.variable->mode != MODE_FUNCTION_NAME) break;
    *link = ARENA_NEW(analysis->arena, DynamicLookup);
    **link = (DynamicLookup){scope->dynamic_object, scope->kind == SCOPE_WITH};
    link = &(*link)->next;
  }
  if (result.variable) return result;
  result.variable = ARENA_NEW(analysis->arena, Variable);
  *result.variable =
      (Variable){.name = name, .location = LOCATION_GLOBAL, .is_assigned = true, .parameter_index = -1};
  return result;
}

static bool is_private(const Name *name) {
  return name->is_synthetic && text_at(name->text, 0) == '#';
}

const Reference *scope_resolve_outer(Analysis *analysis) {
  VECTOR(Resolution) known = {};
  bool is_top_level = analysis->record->kind == FUNCTION_KIND_TOP_LEVEL;
  VECTOR_FOR_EACH (reference, &analysis->references) {
    Name *name = reference->name;
    Identifier *identifier = reference->identifier;
    if (!identifier && !(is_top_level && is_private(name))) continue;
    if (name->mark >= known.count || known.items[name->mark].variable->name != name) {
      name->mark = known.count;
      VECTOR_PUSH_IN(analysis->arena, &known, resolve(analysis, name));
    }
    Resolution resolution = known.items[name->mark];
    const Scope *scope = resolution.variable->scope;
    if (!scope && is_private(name)) return reference;
    if (!identifier) continue;
    scope_bind(identifier, resolution.variable, scope ? scope->start : 0);
    scope_finish_dynamic_lookups(identifier, resolution.lookups);
    if (identifier->dynamic) analysis->tree->has_dynamic_scope = true;
  }
  return NULL;
}

// Whether the vars of a sloppy eval in this scope go no further out.
static bool receives_eval_vars(const Scope *scope) {
  return scope->dynamic_object && scope->kind != SCOPE_WITH;
}

bool scope_eval_var_conflicts(Analysis *analysis, Name *name) {
  for (Scope *scope = analysis->outer; scope; scope = scope->parent) {
    uint32_t slot = find_slot(analysis, scope, name);
    if (slot != NO_SLOT) {
      VariableMode mode = scope->info->slots[slot].mode;
      if (mode_is_lexical(mode)) return true;
      if (mode != MODE_FUNCTION_NAME && (scope->info->flags & SCOPE_INFO_ONLY_PARAMETERS)) return true;
    }
    if (receives_eval_vars(scope)) break;
  }
  return false;
}

void scope_place_eval_var(Analysis *analysis, Scope *scope, Variable *variable) {
  Scope *target = analysis->outer;
  while (target && !receives_eval_vars(target)) target = target->parent;
  variable->location = LOCATION_GLOBAL;
  if (!target) return;
  Variable *existing = find_variable(analysis, target, variable->name);
  if (existing && existing->mode != MODE_FUNCTION_NAME) {
    *variable = *existing;
    return;
  }
  variable->location = LOCATION_DYNAMIC;
  variable->holder = target->dynamic_object;
  VECTOR_PUSH_IN(analysis->arena, &scope->dynamic_variables, variable);
}
