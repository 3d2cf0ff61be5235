// Properties with a known key. Whatever a case says, the action comes from its shape's description,
// which is also what the runtime builds that shape from, or from a claim that the runtime checks.
#include "graph/builder/builder.h"

#include "runtime/objects/cache_inline.h"

typedef enum Action : uint8_t {
  ACTION_NONE,
  ACTION_OWN,
  ACTION_ADD,
  ACTION_INHERITED,
  ACTION_ABSENT,
  ACTION_ACCESSOR,
  ACTION_ARRAY_LENGTH,
  ACTION_STRING_LENGTH,
  ACTION_CLOSURE_PROTOTYPE,
} Action;

typedef struct Plan {
  const Case *seen;
  Action action;
  const Origin *start; // Where an inherited lookup starts.
  bool is_inline;
  uint32_t slot;
  // Plans that do the same share the first one's arm.
  struct Plan *leader;
  double weight;
  uint32_t arm;
  Block *block;
} Plan;

typedef struct Plans {
  Plan items[SITE_MAX_CASES];
  uint32_t count;
} Plans;

uint32_t key_alias(const ProfileKey *key) {
  return key->symbol ? key->symbol->id : (uint32_t)text_hash(key->name, 0);
}

bool key_is_named(const ProfileKey *key, const char *name) {
  return !key->symbol && text_equals(key->name, text_from_ascii(name));
}

static bool key_is_private_name(const ProfileKey *key) {
  return key->symbol && key->symbol->kind == ORIGIN_PRIVATE_NAME;
}

bool kind_intercepts(CellKind kind, const ProfileKey *key) {
  uint32_t index;
  if (kind == CELL_PROXY || kind == CELL_CALLABLE_PROXY || kind == CELL_MODULE_NAMESPACE) return true;
  if (key->symbol) return false;
  if (text_to_array_index(key->name, &index)) return true;
  if (kind >= CELL_FIRST_CALLABLE)
    return key_is_named(key, "length") || key_is_named(key, "name") || key_is_named(key, "prototype");
  if (kind_is_typed_array(kind))
    return !key->name.length || text_at(key->name, 0) <= '9' || key_is_named(key, "Infinity") ||
           key_is_named(key, "NaN");
  return (kind == CELL_ARRAY || kind == CELL_SLOW_ARRAY || kind == CELL_STRING_WRAPPER) &&
         key_is_named(key, "length");
}

static Plan plan_slot(Plan plan, Action action, const ProfileShape *step) {
  uint32_t number = step->property_count - 1;
  plan.action = action;
  plan.is_inline = number < step->inline_capacity;
  plan.slot = plan.is_inline ? number : number - step->inline_capacity;
  return plan;
}

static Plan plan_inherited(Plan plan, const Access *access, const Origin *start) {
  const Case *seen = plan.seen;
  plan.start = start;
  if (access->mode == ACCESS_DEFINE) return plan;
  if (start && seen->result == RESULT_ACCESSOR && seen->target && !seen->target->object)
    plan.action = ACTION_ACCESSOR;
  if (access->mode != ACCESS_LOAD) return plan;
  if (start && seen->result == RESULT_DATA) plan.action = ACTION_INHERITED;
  if (!start || seen->result == RESULT_ABSENT) plan.action = ACTION_ABSENT;
  return plan;
}

static Plan plan_primitive(Builder *builder, Plan plan, const Access *access, const ProfileKey *key) {
  TypeSet type = (TypeSet)plan.seen->number;
  uint32_t index;
  if (access->mode != ACCESS_LOAD || key_is_private_name(key) || text_to_array_index(key->name, &index))
    return plan;
  if (type == TYPE_STRING && key_is_named(key, "length")) return (Plan){plan.seen, ACTION_STRING_LENGTH};
  const char *label = type == TYPE_STRING    ? "String.prototype"
                      : type == TYPE_NUMBER  ? "Number.prototype"
                      : type == TYPE_BOOLEAN ? "Boolean.prototype"
                                             : NULL;
  return label ? plan_inherited(plan, access, intrinsic_origin(builder, label)) : plan;
}

static Plan plan_own(Plan plan, const Access *access, const ProfileKey *key, const ProfileShape *step) {
  bool allowed = access->mode == ACCESS_LOAD ? true
                 : access->mode == ACCESS_DEFINE
                     ? step->attributes == PROPERTY_DEFAULT && !key_is_private_name(key)
                     : step->attributes & PROPERTY_WRITABLE;
  return allowed && !(step->attributes & PROPERTY_ACCESSOR) ? plan_slot(plan, ACTION_OWN, step) : plan;
}

// What an inline cache's test does not serve.
static bool is_special(const Access *access, const ProfileShape *shape, const Case *seen) {
  return access->mode != ACCESS_LOAD || shape->is_watched || seen->result == RESULT_ACCESSOR;
}

static Plan plan_case(Builder *builder, const Access *access, const ProfileKey *key, const Case *seen) {
  const ProfileShape *shape = seen->shape, *next = seen->other_shape;
  Plan plan = {seen};
  bool loads = access->mode == ACCESS_LOAD;
  if (seen->result == RESULT_ELEMENT) return plan;
  if (!shape) return plan_primitive(builder, plan, access, key);
  if (loads && shape->kind == CELL_ARRAY && key_is_named(key, "length"))
    return (Plan){seen, ACTION_ARRAY_LENGTH};
  if (loads && shape->kind == CELL_CLOSURE && key_is_named(key, "prototype"))
    return (Plan){seen, ACTION_CLOSURE_PROTOTYPE};
  // Generic code leaves names to the inline caches, which follow whatever shapes production has.
  if (kind_intercepts(shape->kind, key) ||
      (!builder_speculates(builder) && !key->symbol && !is_special(access, shape, seen)))
    return plan;
  if (shape->is_watched) return key_is_private_name(key) ? plan : plan_inherited(plan, access, shape->origin);
  const ProfileShape *step = profile_shape_find(shape, key);
  if (step) return plan_own(plan, access, key, step);
  if (!loads && next && next->parent == shape && next->key == key) {
    plan.start = access->mode == ACCESS_DEFINE ? NULL : shape->origin;
    bool allowed = key_is_private_name(key)
                       ? access->mode == ACCESS_DEFINE && next->attributes == PROPERTY_WRITABLE
                       : next->attributes == PROPERTY_DEFAULT;
    return allowed ? plan_slot(plan, ACTION_ADD, next) : plan;
  }
  return key_is_private_name(key) ? plan : plan_inherited(plan, access, shape->origin);
}

bool property_cases_are_complete(Builder *builder, const Access *access, const ProfileKey *key) {
  VECTOR_FOR_EACH (seen, &builder->site->cases) {
    Action action = plan_case(builder, access, key, seen).action;
    // A test for a property is a sign that the object may get it.
    if (action == ACTION_NONE || (action == ACTION_ABSENT && seen->shape && seen->shape->has_few_objects))
      return false;
  }
  return builder->site->cases.count <= SITE_MAX_CASES;
}

static bool is_chosen_by_shape(const Plan *plan) {
  const ProfileShape *shape = plan->seen->shape;
  return shape && !shape->is_watched && plan->action != ACTION_ARRAY_LENGTH &&
         plan->action != ACTION_CLOSURE_PROTOTYPE;
}

static bool plans_agree(const Plan *left, const Plan *right) {
  if (left->action != right->action || left->action == ACTION_ADD) return false;
  if (left->action >= ACTION_ARRAY_LENGTH) return true;
  if (!is_chosen_by_shape(left) || !is_chosen_by_shape(right)) return false;
  return left->start == right->start && left->is_inline == right->is_inline && left->slot == right->slot &&
         left->seen->target == right->seen->target &&
         (left->action != ACTION_ACCESSOR || left->seen->shape->kind == right->seen->shape->kind);
}

// Where there is a slow path anyway, it also serves the cases that were rare. A shape whose property
// changed has several cases, and keeps the first, with the weaker claim that the property is there.
static void make_plans(Builder *builder, const Access *access, const ProfileKey *key, Plans *plans) {
  const Site *site = builder->site;
  plans->count = 0;
  VECTOR_FOR_EACH (seen, &site->cases) {
    Plan plan = plan_case(builder, access, key, seen);
    bool keep = plan.action != ACTION_NONE && plans->count < SITE_MAX_CASES;
    if (!builder->attempt->exits && seen->count < site->count / 16) keep = false;
    for (uint32_t index = 0; index < plans->count; index++)
      if (plans->items[index].seen->shape == seen->shape &&
          (seen->shape || plans->items[index].seen->number == seen->number))
        keep = false;
    if (!keep) continue;
    Plan *added = &plans->items[plans->count++];
    *added = plan;
    added->leader = plans->items;
    while (added->leader != added && !plans_agree(added->leader, added)) added->leader++;
    added->leader->weight += (double)seen->count;
  }
}

static const Target *steady_target(const Site *site, const Case *chosen) {
  VECTOR_FOR_EACH (seen, &site->cases)
    if (seen != chosen && seen->shape == chosen->shape && seen->number == chosen->number) return NULL;
  return chosen->target;
}

static Node *build_own(Builder *builder, const Access *access, const ProfileKey *key, const Plan *plan,
                       Node *overflow) {
  Node *base = plan->is_inline ? access->receiver
               : overflow      ? overflow
                               : emit_load(builder, FIELD_OVERFLOW, access->receiver);
  int32_t offset =
      (int32_t)((plan->is_inline ? sizeof(Object) : offsetof(Overflow, slots)) + plan->slot * sizeof(Value));
  if (access->mode == ACCESS_LOAD)
    return emit_load_at(builder, FIELD_PROPERTY, base, offset, key_alias(key), TYPE_VALUE);
  emit_store_at(builder, FIELD_PROPERTY, base, offset, key_alias(key), access->value);
  emit_barrier(builder, access->receiver, access->value);
  return NULL;
}

static void build_addition(Builder *builder, const Access *access, const ProfileKey *key, const Plan *plan) {
  Node *overflow = NULL;
  if (plan->start) require_claim(builder, (Claim){CLAIM_ADDABLE, plan->start, key});
  if (!plan->is_inline && overflow_capacity(plan->slot) == plan->slot) {
    overflow = CALL_HELPER(builder, native_grow_overflow, TYPE_INTERNAL, access->receiver,
                           builder_int32(builder, (int32_t)plan->slot));
    emit_store(builder, FIELD_OVERFLOW, access->receiver, overflow);
    emit_barrier(builder, access->receiver, overflow);
  }
  build_own(builder, access, key, plan, overflow);
  emit_store(builder, FIELD_SHAPE, access->receiver, graph_shape_id(builder->graph, plan->seen->other_shape));
}

static Node *build_accessor(Builder *builder, const Access *access, const ProfileKey *key, const Plan *plan) {
  bool loads = access->mode == ACCESS_LOAD;
  const Case *seen = plan->seen;
  Node *function =
      require_claim(builder, (Claim){loads ? CLAIM_GETTER : CLAIM_SETTER, plan->start, key, seen->target});
  if (loads && is_chosen_by_shape(plan) && kind_is_typed_array(seen->shape->kind) && seen->target->builtin &&
      strcmp(seen->target->builtin, "get TypedArray.prototype.length") == 0)
    return require_view_length(builder, access->receiver);
  Node *value = access->value;
  Node *result =
      build_accessor_call(builder, &(CallInputs){function, access->receiver, NULL, &value, !loads});
  return loads ? result : NULL;
}

static Node *build_action(Builder *builder, const Access *access, const ProfileKey *key, const Plan *plan) {
  switch (plan->action) {
  case ACTION_OWN: return build_own(builder, access, key, plan, NULL);
  case ACTION_ADD: build_addition(builder, access, key, plan); return NULL;
  case ACTION_INHERITED:
    return require_data_claim(
        builder, (Claim){CLAIM_DATA, plan->start, key, steady_target(builder->site, plan->seen)});
  case ACTION_ABSENT:
    // An intrinsic that has not been made yet would vouch for any absence.
    if (plan->start && !plan->seen->shape) require_claim(builder, (Claim){CLAIM_ORIGIN, plan->start});
    if (plan->start) require_claim(builder, (Claim){CLAIM_ABSENT, plan->start, key});
    return builder_undefined(builder);
  case ACTION_ACCESSOR: return build_accessor(builder, access, key, plan);
  case ACTION_ARRAY_LENGTH: return emit_load(builder, FIELD_LENGTH, access->receiver);
  case ACTION_STRING_LENGTH: return emit_load(builder, FIELD_STRING_LENGTH, access->receiver);
  default: {
    Node *prototype = emit_load_at(builder, FIELD_CLOSURE_PROTOTYPE, access->receiver, 0, 0, TYPE_VALUE);
    require(builder, EMIT(builder, Not, EMIT(builder, Same, prototype, graph_word(builder->graph, 0))),
            EXIT_UNINITIALIZED, 0);
    return prototype;
  }
  }
}

static bool is_known_to_be(const Node *value, const Origin *origin) {
  const Target *target = value->target;
  return target &&
         (target->object == origin || (target->builtin && origin_is_intrinsic(origin, target->builtin)));
}

// For the plans that no shape's id chooses. Cells are told apart only once the receiver is known to be one.
static Node *emit_plan_test(Builder *builder, const Access *access, const Plan *plan) {
  Node *receiver = access->receiver;
  const ProfileShape *shape = plan->seen->shape;
  if (!shape) return emit_is(builder, receiver, (TypeSet)plan->seen->number);
  if (plan->action == ACTION_CLOSURE_PROTOTYPE) return emit_is(builder, receiver, TYPE_CLOSURE);
  if (plan->action == ACTION_ARRAY_LENGTH)
    return emit_equal(builder, emit_load(builder, FIELD_KIND, receiver), CELL_ARRAY);
  if (is_known_to_be(receiver, shape->origin)) return graph_boolean(builder->graph, true);
  return EMIT(builder, Same, receiver, emit_claim(builder, (Claim){CLAIM_ORIGIN, shape->origin}));
}

static bool family_has_own(const Profile *profile, const ProfileShape *head, const ProfileKey *key) {
  for (uint32_t id = head->id + 1; id <= head->id + head->descendant_count; id++)
    if (profile->shapes.items[id - 1]->key == key) return true;
  return false;
}

// The shape whose family holds all of the site's shapes and does the same for them, if testing for that is
// better than testing for each: it is one test, and an object that gains a property still passes it.
static const ProfileShape *find_family(const Builder *builder, const ProfileKey *key, const Plans *plans,
                                       const Plan *last) {
  const ProfileShape *head = last->seen->shape;
  Action action = last->action;
  if (!head->is_ordered || (action != ACTION_OWN && action != ACTION_INHERITED && action != ACTION_ACCESSOR))
    return NULL;
  bool is_worth_it = head->has_few_objects;
  for (const Plan *plan = plans->items; plan < last; plan++) {
    if (!is_chosen_by_shape(plan)) continue;
    while (head && plan->seen->shape->id - head->id > head->descendant_count) head = head->parent;
    if (!head || plan->leader != last->leader) return NULL;
    is_worth_it = true;
  }
  if (action == ACTION_OWN) return is_worth_it && profile_shape_find(head, key) ? head : NULL;
  return is_worth_it && !key->symbol && !family_has_own(builder->graph->profile, head, key) ? head : NULL;
}

static void require_family(Builder *builder, Node *receiver, const ProfileShape *head) {
  require_type(builder, receiver, TYPE_CELL);
  Node *id = emit_load(builder, FIELD_SHAPE, receiver);
  if (head->has_few_objects) id = EMIT(builder, Family, id);
  Node *distance = EMIT(builder, IntSub, id, builder_int32(builder, (int32_t)head->id));
  Node *size = builder_int32(builder, (int32_t)head->descendant_count + 1);
  require(builder, EMIT_WITH(builder, IntCompare, COMPARE_BELOW, distance, size), EXIT_WRONG_SHAPE, head->id);
}

static void build_shape_dispatch(Builder *builder, const Access *access, const ProfileKey *key,
                                 Plans *plans) {
  SwitchCase cases[SITE_MAX_CASES];
  uint32_t case_count = 0, arm_count = 1;
  Plan *last = NULL;
  for (Plan *plan = plans->items; plan < plans->items + plans->count; plan++) {
    if (!is_chosen_by_shape(plan)) continue;
    if (plan->leader == plan) plan->arm = arm_count++;
    cases[case_count++] = (SwitchCase){(int32_t)plan->seen->shape->id, plan->leader->arm};
    last = plan;
  }
  if (!last) return;
  const ProfileShape *family =
      hinted_shape(builder, access->receiver) ? NULL : find_family(builder, key, plans, last);
  Profile *profile = builder->graph->profile;
  if (family && last->action != ACTION_OWN) VECTOR_PUSH_IN(&profile->arena, &profile->inherited_keys, key);
  if (family || case_count == 1) {
    (family ? require_family : require_shape)(builder, access->receiver, family ? family : last->seen->shape);
    attempt_succeed(builder, build_action(builder, access, key, last));
    return;
  }
  require_type(builder, access->receiver, TYPE_CELL);
  Block *from = emit_switch(builder, emit_load(builder, FIELD_SHAPE, access->receiver), cases, case_count);
  Block *other = switch_arm(builder, from, (double)site_other_count(builder->site));
  for (Plan *plan = plans->items; plan <= last; plan++)
    if (plan->arm) plan->block = switch_arm(builder, from, plan->weight);
  switch_finish(builder, from);
  for (Plan *plan = plans->items; plan <= last; plan++) {
    if (!plan->arm) continue;
    builder_start(builder, plan->block);
    attempt_succeed(builder, build_action(builder, access, key, plan));
  }
  builder_start(builder, other);
  attempt_fail(builder, EXIT_WRONG_SHAPE, last->seen->shape->id);
}

void build_property_cases(Builder *builder, const Access *access, const ProfileKey *key) {
  Plans plans;
  make_plans(builder, access, key, &plans);
  uint32_t remaining = 0;
  for (uint32_t index = 0; index < plans.count; index++)
    remaining += plans.items[index].leader == &plans.items[index];
  for (int cells = 0; cells < 2; cells++) {
    for (Plan *plan = plans.items; plan < plans.items + plans.count; plan++) {
      if (plan->leader != plan || is_chosen_by_shape(plan) || (plan->seen->shape != NULL) != cells) continue;
      if (plan->action == ACTION_ARRAY_LENGTH) require_type(builder, access->receiver, TYPE_CELL);
      Node *test = emit_plan_test(builder, access, plan);
      Block *other = NULL;
      if (--remaining)
        other = emit_branch(builder, test, plan->weight, MAX((double)builder->site->count - plan->weight, 0));
      else
        require(builder, test, plan->seen->shape ? EXIT_WRONG_KIND : EXIT_WRONG_TYPE,
                (uint32_t)plan->seen->number);
      attempt_succeed(builder, build_action(builder, access, key, plan));
      if (other) builder_start(builder, other);
    }
  }
  build_shape_dispatch(builder, access, key, &plans);
}

static Node *load_from_cache(Builder *builder, Field field, Node *cache, size_t offset) {
  return emit_load_at(builder, field, cache, (int32_t)offset, 0, 0);
}

// The one entry of the site's inline cache, laid out as in cache_inline.h, that the profile suggests will
// hit.
static void build_cached_load(Builder *builder, const Access *access, Node *cache, HandlerKind kind) {
  Attempt *outer = builder->attempt, attempt;
  Node *receiver = access->receiver, *value;
  uint32_t alias = key_alias(access->key->name);
  attempt_begin(builder, &attempt, false);
  require_type(builder, receiver, TYPE_CELL);
  Node *shape = EMIT(builder, IntAdd, emit_load(builder, FIELD_SHAPE, receiver), builder_int32(builder, 1));
  Node *cached = load_from_cache(builder, FIELD_CACHE, cache,
                                 kind == HANDLER_INLINE ? offsetof(NamedSite, own.own_shape)
                                                        : offsetof(NamedSite, handler.shape));
  require(builder, EMIT_WITH(builder, IntCompare, COMPARE_EQUAL, shape, cached), EXIT_WRONG_SHAPE, 0);
  if (kind != HANDLER_INLINE)
    require(builder,
            emit_equal(builder,
                       load_from_cache(builder, FIELD_CACHE_KIND, cache, offsetof(NamedSite, handler.kind)),
                       kind),
            EXIT_WRONG_SHAPE, 0);
  if (kind == HANDLER_INLINE) {
    Node *offset = load_from_cache(builder, FIELD_CACHE, cache, offsetof(NamedSite, own.own_offset));
    value = emit_load_indexed(builder, FIELD_PROPERTY, receiver,
                              EMIT(builder, ShiftRightLogical, offset, builder_int32(builder, 3)), alias,
                              TYPE_VALUE);
  } else if (kind == HANDLER_OVERFLOW) {
    Node *slots =
        emit_offset(builder, emit_load(builder, FIELD_OVERFLOW, receiver), offsetof(Overflow, slots));
    value = emit_load_indexed(
        builder, FIELD_PROPERTY, slots,
        load_from_cache(builder, FIELD_CACHE_SLOT, cache, offsetof(NamedSite, handler.slot)), alias,
        TYPE_VALUE);
  } else {
    value = emit_load(builder, FIELD_BOX,
                      load_from_cache(builder, FIELD_CACHE_BOX, cache, offsetof(NamedSite, handler.box)));
    require(builder, EMIT(builder, Not, emit_is(builder, value, TYPE_HOLE)), EXIT_WRONG_SHAPE, 0);
  }
  join_add(builder, &outer->done, value);
  attempt_start_slow(builder);
  builder->attempt = outer;
}

static bool is_callee(const Builder *builder) {
  const BuildFrame *frame = builder->frame;
  if (frame->instruction.opcode != OP_LdrNamedProperty) return false;
  int32_t loaded = frame->instruction.operands[3];
  for (uint32_t offset = frame->next_offset, steps = 0; offset < frame->body->code_size && steps < 8;
       steps++) {
    Instruction next = instruction_decode(frame->body->code, offset);
    if ((next.opcode == OP_CallProperty || next.opcode == OP_CallProperty2) && next.operands[0] == loaded)
      return true;
    offset += next.size;
  }
  return false;
}

// HANDLER_NONE where a test in line would seldom hit. Without a profile, what is called is taken to be
// inherited.
static HandlerKind likely_handler(const Builder *builder, const ProfileKey *key) {
  const Site *site = builder->site;
  const ProfileShape *shape = site->cases.count ? site->cases.items[0].shape : NULL;
  if (builder_speculates(builder) || key_is_named(key, "length")) return HANDLER_NONE;
  if (!builder->frame->feedback) return is_callee(builder) ? HANDLER_BOX : HANDLER_INLINE;
  if (!shape || site->cases.items[0].count < site->count / 4) return HANDLER_NONE;
  const ProfileShape *step = profile_shape_find(shape, key);
  if (step) return step->property_count <= step->inline_capacity ? HANDLER_INLINE : HANDLER_OVERFLOW;
  return site->cases.items[0].result == RESULT_ACCESSOR ? HANDLER_NONE : HANDLER_BOX;
}

static Node *build_generic_named(Builder *builder, const Access *access) {
  Node *cache = builder_cache(builder, access->slot);
  if (access->mode == ACCESS_LOAD) {
    if (builder_is_quiet(builder))
      return require_quiet(builder, CALL_HELPER(builder, cache_load_named_quietly, TYPE_VALUE | TYPE_HOLE,
                                                cache, access->receiver, access->key));
    HandlerKind likely = likely_handler(builder, access->key->name);
    if (likely) build_cached_load(builder, access, cache, likely);
    return CALL_HELPER(builder, cache_load_named, TYPE_VALUE, cache, access->receiver, access->key);
  }
  if (access->mode == ACCESS_DEFINE)
    CALL_HELPER(builder, cache_define_named, TYPE_ANY, cache, access->receiver, access->key, access->value);
  else
    CALL_HELPER(builder, cache_store_named, TYPE_ANY, cache, access->receiver, access->key, access->value,
                builder_int32(builder, access->mode == ACCESS_STORE_STRICT));
  return NULL;
}

// A constructor that many classes share sees them all. Inlined, it needs only the case of the object at hand,
// which for an own property can be told from the shape alone.
static const Site *site_for_hint(Builder *builder, const Access *access, const ProfileKey *key) {
  const ProfileShape *shape = hinted_shape(builder, access->receiver);
  const Site *site = builder->site;
  if (!shape || !site->count) return site;
  Case chosen = {.shape = shape};
  uint32_t matches = 0;
  VECTOR_FOR_EACH (seen, &site->cases)
    if (seen->shape == shape && !matches++) chosen = *seen;
  if (!matches && access->mode != ACCESS_LOAD)
    chosen.other_shape = profile_find_child_shape(builder->graph->profile, shape, key, PROPERTY_DEFAULT);
  if (matches > 1 ||
      (!matches && (!site_other_count(site) || !(chosen.other_shape || profile_shape_find(shape, key)))))
    return site;
  Arena *arena = &builder->graph->arena;
  Site *narrowed = arena_copy(arena, site, sizeof(Site));
  chosen.count = site->count;
  narrowed->cases = (typeof(narrowed->cases)){arena_copy(arena, &chosen, sizeof(Case)), 1};
  return narrowed;
}

// A site that finds its key in many shapes does better with one lookup than with a comparison for each. It
// then goes on as a site that has only its other cases.
static void serve_own_cases(Builder *builder, const Access *access, const ProfileKey *key) {
  const Site *site = builder->site;
  uint64_t own = 0, other = site_other_count(site);
  uint32_t own_cases = 0, relatives = 1;
  const ProfileShape *first = NULL;
  Arena *arena = &builder->graph->arena;
  Site *rest = arena_copy(arena, site, sizeof(Site));
  rest->cases = (typeof(rest->cases)){};
  VECTOR_FOR_EACH (seen, &site->cases) {
    bool is_own = plan_case(builder, access, key, seen).action == ACTION_OWN;
    own += is_own ? seen->count : 0;
    own_cases += is_own;
    if (is_own && first && seen->shape->origin == first->origin && first->is_ordered &&
        profile_shape_find(seen->shape, key) == profile_shape_find(first, key))
      relatives++;
    if (is_own && !first) first = seen->shape;
    if (!is_own) VECTOR_PUSH_IN(arena, &rest->cases, *seen);
  }
  if (relatives == site->cases.count && !other) return;
  if (access->mode == ACCESS_DEFINE || own_cases < (builder_is_settled(builder) ? 5U : 3U) ||
      own < (site->count - other) / 2)
    return;
  build_slot_lookup(builder, access, key, (double)(own + other), (double)(site->count - own - other));
  // What is not in the table may be a shape that the profile never saw, so it takes the slow path.
  rest->count = site->count - own - other + 1;
  builder->site = rest;
  builder->attempt->exits = false;
}

Node *build_named_access(Builder *builder, const Access *access) {
  const ProfileKey *key = access->key->name;
  if (access->receiver->op == NODE_VirtualArguments)
    return build_virtual_arguments_access(builder, access, true);
  builder->site = site_for_hint(builder, access, key);
  Attempt attempt;
  attempt_begin(builder, &attempt,
                builder_is_settled(builder) && property_cases_are_complete(builder, access, key));
  serve_own_cases(builder, access, key);
  build_property_cases(builder, access, key);
  if (attempt_start_slow(builder)) attempt_succeed(builder, build_generic_named(builder, access));
  return attempt_finish(builder);
}
