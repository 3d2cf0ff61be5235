// Keyed access: elements of arrays, typed arrays and strings, and keys that were always the same.
#include "graph/builder/builder.h"

#include "runtime/objects/array.h"

enum { MAX_FEW_KEYS = 6 };

static Node *emit_below(Builder *builder, Node *index, Node *length) {
  return EMIT_WITH(builder, IntCompare, COMPARE_BELOW, index, length);
}

static bool saw(const Builder *builder, uint8_t flags) {
  return builder->site->flags & flags;
}

// Past the end is undefined only for an index that is not negative, since -1 is a name.
static Node *finish_bounded(Builder *builder, Block *outside, Node *index, Node *element, Node *otherwise) {
  if (!outside) return element;
  Join join = {};
  join_add(builder, &join, element);
  builder_start(builder, outside);
  if (index) {
    require(builder, EMIT_WITH(builder, IntCompare, COMPARE_LESS_OR_EQUAL, builder_int32(builder, 0), index),
            EXIT_OUT_OF_BOUNDS, 0);
    require(builder, emit_protector(builder, PROTECTOR_NO_INDEXED_PROTOTYPES), EXIT_BUILTIN_CHANGED, 0);
  }
  join_add(builder, &join, otherwise);
  return join_finish(builder, &join);
}

// Gives the block for the other side if the profile went there, and otherwise requires the index to be
// inside.
static Block *check_bounds(Builder *builder, Node *inside, bool may_be_outside) {
  if (may_be_outside) return emit_branch(builder, inside, WEIGHT_USUAL, 4 * WEIGHT_RARE);
  require(builder, inside, EXIT_OUT_OF_BOUNDS, 0);
  return NULL;
}

static Node *build_array_load(Builder *builder, Node *array, Node *index, bool is_array) {
  Node *inside = emit_below(builder, index, emit_load(builder, FIELD_LENGTH, array));
  Block *outside = check_bounds(builder, inside, is_array && saw(builder, SITE_OUT_OF_BOUNDS));
  Node *elements = emit_load(builder, FIELD_ELEMENTS, array);
  Node *element = emit_load_indexed(builder, FIELD_ELEMENT, elements, index, 0, TYPE_VALUE | TYPE_HOLE);
  Node *is_hole = emit_is(builder, element, TYPE_HOLE);
  if (is_array && saw(builder, SITE_HOLE)) {
    require(builder, emit_protector(builder, PROTECTOR_NO_INDEXED_PROTOTYPES), EXIT_BUILTIN_CHANGED, 0);
    element = emit_select(builder, is_hole, builder_undefined(builder), element);
  } else {
    require(builder, EMIT(builder, Not, is_hole), EXIT_HOLE, 0);
  }
  return finish_bounded(builder, outside, index, element, builder_undefined(builder));
}

static void store_element(Builder *builder, Node *array, Node *index, Node *value) {
  emit_store_indexed(builder, FIELD_ELEMENT, emit_load(builder, FIELD_ELEMENTS, array), index, 0, value);
  emit_barrier(builder, array, value);
}

static void make_room(Builder *builder, Node *array, Node *index) {
  Join join = {};
  Block *full = emit_branch(builder, emit_below(builder, index, emit_load(builder, FIELD_CAPACITY, array)),
                            WEIGHT_USUAL, 4 * WEIGHT_RARE);
  join_add(builder, &join, NULL);
  builder_start(builder, full);
  CALL_HELPER(builder, native_grow_elements, TYPE_ANY, array);
  join_add(builder, &join, NULL);
  join_finish(builder, &join);
}

// Growing fails with an exception, where the built-in would go on with a sparse array.
static Node *require_growable_length(Builder *builder, Node *array) {
  Node *length = emit_load(builder, FIELD_LENGTH, array);
  require(builder, emit_below(builder, length, builder_int32(builder, ARRAY_MAX_DENSE_LENGTH / 2)),
          EXIT_OUT_OF_BOUNDS, 0);
  return length;
}

Node *build_array_append(Builder *builder, Node *array, Node *value) {
  Node *length = emit_load(builder, FIELD_LENGTH, array);
  make_room(builder, array, length);
  store_element(builder, array, length, value);
  length = EMIT(builder, IntAdd, length, builder_int32(builder, 1));
  emit_store(builder, FIELD_LENGTH, array, length);
  return length;
}

Node *build_array_push(Builder *builder, Node *array, Node *value) {
  require(builder, emit_protector(builder, PROTECTOR_NO_INDEXED_PROTOTYPES), EXIT_BUILTIN_CHANGED, 0);
  require_growable_length(builder, array);
  return build_array_append(builder, array, value);
}

// With no indexed prototypes, filling a hole is like any other store.
static void build_array_store(Builder *builder, Node *array, Node *index, Node *value) {
  require(builder, emit_protector(builder, PROTECTOR_NO_INDEXED_PROTOTYPES), EXIT_BUILTIN_CHANGED, 0);
  Node *length = emit_load(builder, FIELD_LENGTH, array);
  Block *outside = saw(builder, SITE_APPEND | SITE_OUT_OF_BOUNDS)
                       ? emit_branch(builder, emit_below(builder, index, length), WEIGHT_USUAL, WEIGHT_USUAL)
                       : check_bounds(builder, emit_below(builder, index, length), false);
  store_element(builder, array, index, value);
  if (!outside) return;
  attempt_succeed(builder, NULL);
  builder_start(builder, outside);
  if (saw(builder, SITE_OUT_OF_BOUNDS)) {
    require(builder, emit_below(builder, index, emit_load(builder, FIELD_CAPACITY, array)),
            EXIT_OUT_OF_BOUNDS, 0);
  } else {
    require(builder,
            EMIT_WITH(builder, IntCompare, COMPARE_EQUAL, index, require_growable_length(builder, array)),
            EXIT_OUT_OF_BOUNDS, 0);
    make_room(builder, array, index);
  }
  store_element(builder, array, index, value);
  emit_store(builder, FIELD_LENGTH, array, EMIT(builder, IntAdd, index, builder_int32(builder, 1)));
}

Node *build_string_element(Builder *builder, Node *string, Node *index, bool as_string, Node *out_of_bounds) {
  Node *inside = emit_below(builder, index, emit_load(builder, FIELD_STRING_LENGTH, string));
  Block *outside = check_bounds(builder, inside, out_of_bounds != NULL);
  Node *element = EMIT(builder, StringUnit, string, index);
  if (as_string) {
    element = NODE_NEW(builder->graph, UnitString, element);
    element->type = TYPE_STRING;
    element = emit(builder, element);
  }
  return finish_bounded(builder, outside, out_of_bounds == builder_undefined(builder) ? index : NULL, element,
                        out_of_bounds);
}

Field view_field(int32_t kind) {
  switch (kind) {
  case CELL_INT8_ARRAY: return FIELD_INT8;
  case CELL_UINT8_ARRAY:
  case CELL_UINT8_CLAMPED_ARRAY: return FIELD_UINT8;
  case CELL_INT16_ARRAY: return FIELD_INT16;
  case CELL_UINT16_ARRAY: return FIELD_UINT16;
  case CELL_INT32_ARRAY:
  case CELL_UINT32_ARRAY: return FIELD_INT32;
  case CELL_FLOAT32_ARRAY: return FIELD_FLOAT32;
  case CELL_FLOAT64_ARRAY: return FIELD_FLOAT64;
  default: return FIELD_COUNT;
  }
}

Node *require_view_length(Builder *builder, Node *view) {
  Node *length = emit_load(builder, FIELD_VIEW_LENGTH, view);
  require(builder, EMIT(builder, Not, EMIT(builder, WordBelow, builder_int32(builder, INT32_MAX), length)),
          EXIT_NOT_INT32, 0);
  return EMIT(builder, WordToInt32, length);
}

static Node *require_stored_element(Builder *builder, Node *value, CellKind kind) {
  TypeSet types = expected_types(builder, value, builder->site->stored);
  if (kind >= CELL_FLOAT32_ARRAY) return require_float(builder, value, types);
  if (kind != CELL_UINT8_CLAMPED_ARRAY) return require_truncated(builder, value, types);
  Node *number = require_float(builder, value, types), *zero = graph_float(builder->graph, 0),
       *most = graph_float(builder->graph, 255);
  number = emit_select(builder, EMIT_WITH(builder, FloatCompare, COMPARE_LESS, zero, number), number, zero);
  number = emit_select(builder, EMIT_WITH(builder, FloatCompare, COMPARE_LESS, number, most), number, most);
  return EMIT(builder, FloatToInt32, EMIT_WITH(builder, FloatFunction, FLOAT_ROUND_TO_EVEN, number));
}

// A typed array has no properties at any other number, and its prototypes are not asked.
static Node *build_view_access(Builder *builder, const Access *access, Node *index, CellKind kind) {
  Node *view = access->receiver, *element = NULL;
  Node *stored = access->mode == ACCESS_LOAD ? NULL : require_stored_element(builder, access->value, kind);
  Node *inside = EMIT(builder, WordBelow, index, emit_load(builder, FIELD_VIEW_LENGTH, view));
  Block *outside = check_bounds(builder, inside, saw(builder, SITE_OUT_OF_BOUNDS));
  Node *data = emit_load(builder, FIELD_VIEW_DATA, view);
  if (stored) {
    emit_store_indexed(builder, view_field(kind), data, index, 0, stored);
  } else {
    element = emit_load_indexed(builder, view_field(kind), data, index, 0, 0);
    if (kind == CELL_UINT32_ARRAY) element = EMIT(builder, Uint32ToFloat, element);
    builder->graph->reads_foreign_floats |= kind >= CELL_FLOAT32_ARRAY;
  }
  return finish_bounded(builder, outside, NULL, element, stored ? NULL : builder_undefined(builder));
}

static bool has_element_path(const Builder *builder, const Access *access, const Case *seen) {
  if (seen->result != RESULT_ELEMENT || access->mode == ACCESS_DEFINE) return false;
  bool loads = access->mode == ACCESS_LOAD;
  if (view_field(seen->number) != FIELD_COUNT)
    return loads || types_within(builder->site->stored, TYPE_NUMBER | TYPE_ODDBALL);
  if (seen->number == CELL_ARGUMENTS) return loads && !saw(builder, SITE_OUT_OF_BOUNDS | SITE_HOLE);
  return seen->number == CELL_ARRAY || (loads && seen->number == CELL_STRING);
}

static Node *build_element(Builder *builder, const Access *access, Node *index, CellKind kind) {
  if (kind == CELL_STRING)
    return build_string_element(builder, access->receiver, index, true,
                                saw(builder, SITE_OUT_OF_BOUNDS) ? builder_undefined(builder) : NULL);
  if (kind != CELL_ARRAY && kind != CELL_ARGUMENTS) return build_view_access(builder, access, index, kind);
  if (access->mode == ACCESS_LOAD)
    return build_array_load(builder, access->receiver, index, kind == CELL_ARRAY);
  build_array_store(builder, access->receiver, index, access->value);
  return NULL;
}

static Node *require_index(Builder *builder, Node *key) {
  if (key->representation != AS_FLOAT && !(builder->site->right & TYPE_DOUBLE))
    return require_int32(builder, key);
  return require_exact_int32(builder, require_float(builder, key, TYPE_NUMBER), false);
}

static void build_element_cases(Builder *builder, const Access *access, const Case *cases, uint32_t count) {
  uint32_t remaining = 0;
  double weight = (double)builder->site->count;
  for (uint32_t index = 0; index < count; index++)
    remaining += has_element_path(builder, access, &cases[index]);
  if (!remaining) return;
  require_type(builder, access->receiver, TYPE_CELL);
  Node *index = require_index(builder, access->key), *kind = emit_load(builder, FIELD_KIND, access->receiver);
  for (const Case *seen = cases; remaining; seen++) {
    if (!has_element_path(builder, access, seen)) continue;
    Block *other = NULL;
    weight = MAX(weight - (double)seen->count, 0);
    if (--remaining)
      other = emit_branch(builder, emit_equal(builder, kind, seen->number), (double)seen->count, weight);
    else
      require_kind(builder, access->receiver, (CellKind)seen->number);
    attempt_succeed(builder, build_element(builder, access, index, (CellKind)seen->number));
    if (other) builder_start(builder, other);
  }
}

static bool elements_are_complete(const Builder *builder, const Access *access) {
  const Site *site = builder->site;
  if (!site->cases.count || site_other_count(site) || saw(builder, SITE_NOT_INDEX)) return false;
  VECTOR_FOR_EACH (seen, &site->cases) {
    if (!has_element_path(builder, access, seen)) return false;
    if (seen->number == CELL_ARRAY && access->mode != ACCESS_LOAD && saw(builder, SITE_OUT_OF_BOUNDS))
      return false;
  }
  return true;
}

static const ProfileKey *only_key(const Builder *builder) {
  const Site *site = builder->site;
  const ProfileKey *key = site->cases.count ? site->cases.items[0].key : NULL;
  VECTOR_FOR_EACH (seen, &site->cases)
    if (seen->key != key) return NULL;
  return site_other_count(site) <= site->count / 2 ? key : NULL;
}

static void build_steady_key(Builder *builder, const Access *access, const ProfileKey *key) {
  Node *expected = key->symbol ? emit_claim(builder, (Claim){CLAIM_ORIGIN, key->symbol})
                               : link_name(builder->graph, key->name);
  require(builder, EMIT(builder, Same, access->key, expected), EXIT_WRONG_KEY,
          key->symbol ? 0 : (uint32_t)expected->bits + 1);
  build_property_cases(builder, access, key);
}

static bool has_few_keys(const Builder *builder) {
  const Site *site = builder->site;
  VECTOR_FOR_EACH (seen, &site->cases)
    if (!seen->key || seen->key->symbol) return false;
  return site->cases.count && site->cases.count <= MAX_FEW_KEYS && builder_speculates(builder) &&
         site->count >= 64 * builder->graph->options.confidence && site_other_count(site) <= site->count / 8;
}

// A table with a few names, as `counts[colour]` is. Each case is built as a site of its own that may miss.
static void build_few_keys(Builder *builder, const Access *access) {
  const Site *site = builder->site;
  double remaining = (double)site->count;
  VECTOR_FOR_EACH (seen, &site->cases) {
    Site one = {seen->count, .cases = {seen, 1}};
    remaining = MAX(remaining - (double)seen->count, 0);
    Node *matches = EMIT(builder, Same, access->key, link_name(builder->graph, seen->key->name));
    Block *other = emit_branch(builder, matches, (double)seen->count, remaining);
    builder->site = &one;
    build_property_cases(builder, access, seen->key);
    attempt_fail(builder, EXIT_WRONG_SHAPE, 0);
    builder->site = site;
    builder_start(builder, other);
  }
}

// A typed array of any kind, by a call that costs the code around it no registers.
static Node *build_view_by_call(Builder *builder, const Access *access) {
  if (access->mode != ACCESS_LOAD) {
    Node *stored =
        CALL_HELPER(builder, native_store_in_view, 0, access->receiver, access->key, access->value);
    require(builder, stored, EXIT_WRONG_KIND, 0);
    return NULL;
  }
  Node *element =
      CALL_HELPER(builder, native_load_from_view, TYPE_NUMBER | TYPE_HOLE, access->receiver, access->key);
  require(builder, EMIT(builder, Not, emit_is(builder, element, TYPE_HOLE)), EXIT_WRONG_KIND, 0);
  return element;
}

static Node *build_generic_keyed(Builder *builder, const Access *access) {
  Node *cache = builder_cache(builder, access->slot);
  if (access->mode == ACCESS_LOAD && builder_is_quiet(builder))
    return require_quiet(builder, CALL_HELPER(builder, cache_load_keyed_quietly, TYPE_VALUE | TYPE_HOLE,
                                              cache, access->receiver, access->key));
  if (access->mode == ACCESS_LOAD)
    return CALL_HELPER(builder, cache_load_keyed, TYPE_VALUE, cache, access->receiver, access->key);
  if (access->mode == ACCESS_DEFINE)
    CALL_HELPER(builder, cache_define_keyed, TYPE_ANY, cache, access->receiver, access->key, access->value);
  else
    CALL_HELPER(builder, cache_store_keyed, TYPE_ANY, cache, access->receiver, access->key, access->value,
                builder_int32(builder, access->mode == ACCESS_STORE_STRICT));
  return NULL;
}

Node *build_keyed_access(Builder *builder, const Access *access) {
  static const Case likely_array = {1, .number = CELL_ARRAY, .result = RESULT_ELEMENT};
  if (access->receiver->op == NODE_VirtualArguments)
    return build_virtual_arguments_access(builder, access, false);
  const Site *site = builder->site;
  const ProfileKey *key = only_key(builder);
  // A name that was the only one seen is more likely than a symbol to come from the program's input.
  bool is_steady = key && (key->symbol || site->count >= 16 * builder->graph->options.confidence);
  Attempt attempt;
  attempt_begin(builder, &attempt,
                key ? is_steady && builder_is_settled(builder) &&
                          property_cases_are_complete(builder, access, key)
                    : elements_are_complete(builder, access));
  build_enumerated_load(builder, access);
  if (key)
    build_steady_key(builder, access, key);
  else if (has_few_keys(builder))
    build_few_keys(builder, access);
  else if (builder->frame->feedback)
    build_element_cases(builder, access, site->cases.items, site->cases.count);
  else
    build_element_cases(builder, access, &likely_array, 1);
  if (access->mode != ACCESS_DEFINE && types_within(site->right, TYPE_INT32) && attempt_start_second(builder))
    attempt_succeed(builder, build_view_by_call(builder, access));
  if (attempt_start_slow(builder)) attempt_succeed(builder, build_generic_keyed(builder, access));
  return attempt_finish(builder);
}
