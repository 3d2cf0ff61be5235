// What rests on the runtime's facts about watched objects: globals, inherited values and instanceof.
#include "graph/builder/builder.h"

Origin *intrinsic_origin(Builder *builder, const char *label) {
  return profile_origin(builder->graph->profile, (Origin){ORIGIN_INTRINSIC, .label = label});
}

bool origin_is_intrinsic(const Origin *origin, const char *label) {
  return origin && origin->kind == ORIGIN_INTRINSIC && strcmp(origin->label, label) == 0;
}

static TypeSet claimed_type(Claim claim) {
  if (claim.kind == CLAIM_ORIGIN)
    return claim.origin->kind == ORIGIN_KNOWN_SYMBOL || claim.origin->kind >= ORIGIN_SYMBOL ? TYPE_SYMBOL
                                                                                            : TYPE_RECEIVER;
  if (!claim.target || claim.kind > CLAIM_SETTER) return TYPE_VALUE;
  return claim.target->function ? TYPE_CLOSURE : claim.target->builtin ? TYPE_BUILTIN : TYPE_RECEIVER;
}

Node *emit_claim(Builder *builder, Claim claim) {
  int32_t offset = link_offset(link_claim(builder->graph, claim));
  Node *value = emit_load_at(builder, FIELD_FACT, builder->graph->table, offset, 0, claimed_type(claim));
  if (claim.kind <= CLAIM_SETTER) value->target = claim.target;
  return value;
}

Node *require_claim(Builder *builder, Claim claim) {
  Node *value = emit_claim(builder, claim);
  require(builder, EMIT(builder, Not, EMIT(builder, Same, value, graph_word(builder->graph, 0))),
          EXIT_FACT_CHANGED, link_claim(builder->graph, claim) + 1);
  return value;
}

Node *require_data_claim(Builder *builder, Claim claim) {
  claim.kind = !claim.target ? CLAIM_DATA : claim.target->object ? CLAIM_OBJECT : CLAIM_FUNCTION;
  return require_claim(builder, claim);
}

void require_shape(Builder *builder, Node *value, const ProfileShape *shape) {
  require_type(builder, value, TYPE_CELL);
  Node *matches = EMIT_WITH(builder, IntCompare, COMPARE_EQUAL, emit_load(builder, FIELD_SHAPE, value),
                            graph_shape_id(builder->graph, shape));
  require(builder, matches, EXIT_WRONG_SHAPE, shape->id);
}

void require_kind(Builder *builder, Node *value, CellKind kind) {
  require_type(builder, value, TYPE_CELL);
  require(builder, emit_equal(builder, emit_load(builder, FIELD_KIND, value), kind), EXIT_WRONG_KIND, kind);
}

// A global whose value varied has several cases, and then only its being there is claimed.
Node *build_load_global(Builder *builder, int32_t slot, bool inside_typeof) {
  const FunctionBody *body = builder->frame->body;
  Node *name = builder_constant(builder, &body->constants[body->slots[slot].name]);
  const Site *site = builder->site;
  bool is_data = site->cases.count && !site_other_count(site);
  VECTOR_FOR_EACH (seen, &site->cases) is_data &= seen->result == RESULT_DATA;
  Attempt attempt;
  attempt_begin(builder, &attempt, true);
  if (is_data && !builder->graph->options.keep_calls) {
    const Target *target = site->cases.count == 1 ? site->cases.items[0].target : NULL;
    Claim claim = {CLAIM_DATA, intrinsic_origin(builder, "globalThis"), name->name, target,
                   .is_global = true};
    attempt_succeed(builder, require_data_claim(builder, claim));
  }
  if (attempt_start_slow(builder))
    attempt_succeed(builder, CALL_HELPER(builder, cache_load_global, TYPE_VALUE, builder_cache(builder, slot),
                                         name, builder_int32(builder, inside_typeof)));
  return attempt_finish(builder);
}

// Only plain kinds: a proxy answers for its own prototype.
static bool has_known_chain(const ProfileShape *shape) {
  return shape && !shape->is_watched && shape->kind != CELL_PROXY && shape->kind != CELL_CALLABLE_PROXY;
}

// The cases must agree on the constructor, which is a closure that inherits Symbol.hasInstance as built in.
static bool has_one_constructor(const Site *site) {
  if (!site->cases.count) return false;
  const Case *first = site->cases.items;
  const ProfileShape *shape = first->other_shape;
  if (!shape || !shape->origin || shape->kind != CELL_CLOSURE || !first->target || !first->target->object)
    return false;
  VECTOR_FOR_EACH (seen, &site->cases)
    if (seen->target != first->target || seen->other_shape != shape ||
        (seen->shape && !has_known_chain(seen->shape)))
      return false;
  return true;
}

static void require_constructor(Builder *builder, Node *constructor, const Case *seen) {
  Profile *profile = builder->graph->profile;
  const ProfileShape *shape = seen->other_shape;
  Origin *symbol = profile_origin(profile, (Origin){ORIGIN_KNOWN_SYMBOL, .label = "hasInstance"});
  const ProfileKey *key = profile_key(profile, (ProfileKey){.symbol = symbol});
  if (shape->is_watched) {
    require(builder,
            EMIT(builder, Same, constructor, emit_claim(builder, (Claim){CLAIM_ORIGIN, shape->origin})),
            EXIT_WRONG_TARGET, 0);
    require_type(builder, constructor, TYPE_CLOSURE);
  } else {
    require_shape(builder, constructor, shape);
    if (profile_shape_find(shape, key)) attempt_fail(builder, EXIT_WRONG_SHAPE, shape->id);
  }
  const Target *built_in = profile_target(profile, (Target){.builtin = "Function.prototype.@hasInstance"});
  require_data_claim(builder, (Claim){CLAIM_FUNCTION, shape->origin, key, built_in});
  Node *prototype = require_claim(builder, (Claim){CLAIM_ORIGIN, seen->target->object});
  require(builder, EMIT(builder, Same, emit_load(builder, FIELD_CLOSURE_PROTOTYPE, constructor), prototype),
          EXIT_WRONG_TARGET, 0);
}

static void build_instance_case(Builder *builder, const Case *seen) {
  const Origin *prototype = seen->shape->origin;
  bool inherits = prototype && (prototype == seen->target->object || seen->result == RESULT_DATA);
  if (prototype && prototype != seen->target->object)
    require_claim(builder,
                  (Claim){inherits ? CLAIM_INHERITS : CLAIM_DOES_NOT_INHERIT, prototype, NULL, seen->target});
  attempt_succeed(builder, graph_boolean(builder->graph, inherits));
}

static void build_instance_cases(Builder *builder, Node *value) {
  const Site *site = builder->site;
  double remaining = (double)site->count;
  Block *is_cell = emit_branch(builder, EMIT(builder, Not, emit_is(builder, value, TYPE_CELL)),
                               site->left & ~TYPE_CELL ? WEIGHT_USUAL : WEIGHT_NEVER, WEIGHT_USUAL);
  attempt_succeed(builder, graph_boolean(builder->graph, false));
  builder_start(builder, is_cell);
  Node *shape = emit_load(builder, FIELD_SHAPE, value);
  VECTOR_FOR_EACH (seen, &site->cases) {
    if (!seen->shape) continue;
    remaining -= (double)seen->count;
    Node *matches =
        EMIT_WITH(builder, IntCompare, COMPARE_EQUAL, shape, graph_shape_id(builder->graph, seen->shape));
    Block *other = emit_branch(builder, matches, (double)seen->count, MAX(remaining, 0));
    build_instance_case(builder, seen);
    builder_start(builder, other);
  }
  // Strings, symbols and BigInts have no shape.
  require(builder, emit_equal(builder, shape, 0), EXIT_WRONG_SHAPE, 0);
  attempt_succeed(builder, graph_boolean(builder->graph, false));
}

Node *build_instance_of(Builder *builder, Node *value, Node *constructor) {
  Attempt attempt;
  attempt_begin(builder, &attempt, builder_is_settled(builder));
  if (builder_speculates(builder) && has_one_constructor(builder->site) &&
      (attempt.exits || builder->site->cases.count <= 4)) {
    require_constructor(builder, constructor, builder->site->cases.items);
    build_instance_cases(builder, value);
  }
  if (attempt_start_slow(builder)) {
    Node *result = builder_is_quiet(builder)
                       ? require_quiet(builder, CALL_HELPER(builder, native_instance_of_quietly,
                                                            TYPE_BOOLEAN | TYPE_HOLE, value, constructor))
                       : CALL_HELPER(builder, operation_instance_of, TYPE_BOOLEAN, value, constructor);
    attempt_succeed(builder, emit_convert(builder, result, AS_BOOLEAN));
  }
  return attempt_finish(builder);
}
