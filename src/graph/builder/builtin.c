// Built-ins that become a few nodes in place of a call.
#include "graph/builder/builder.h"

#include <math.h>

typedef struct FastBuiltin FastBuiltin;

typedef struct BuiltinCall {
  const FastBuiltin *builtin;
  const CallInputs *inputs;
  const Case *seen;
} BuiltinCall;

struct FastBuiltin {
  const char *name;
  Node *(*build)(Builder *builder, BuiltinCall call);
  int8_t argument_count;  // Or -1 for any.
  TypeSet argument_types; // What the profile must have seen in the first two.
  uint8_t receiver_kind;  // Or 0 for any.
  uint8_t variant;
};

static TypeSet argument_types(const Builder *builder, BuiltinCall call, uint32_t index) {
  return expected_types(builder, call.inputs->arguments[index],
                        index ? builder->site->right : builder->site->left);
}

static Node *float_argument(Builder *builder, BuiltinCall call, uint32_t index) {
  return require_float(builder, call.inputs->arguments[index], argument_types(builder, call, index));
}

static Node *truncated_argument(Builder *builder, BuiltinCall call, uint32_t index) {
  return require_truncated(builder, call.inputs->arguments[index], argument_types(builder, call, index));
}

static Node *as_profile_saw(Builder *builder, Node *number) {
  return builder->site->stored == TYPE_INT32 ? require_exact_int32(builder, number, true) : number;
}

static Node *emit_float_less(Builder *builder, Node *left, Node *right) {
  return EMIT_WITH(builder, FloatCompare, COMPARE_LESS, left, right);
}

static Node *build_rounding(Builder *builder, BuiltinCall call) {
  if (argument_types(builder, call, 0) == TYPE_INT32 && call.inputs->arguments[0]->representation != AS_FLOAT)
    return require_int32(builder, call.inputs->arguments[0]);
  return as_profile_saw(
      builder, EMIT_WITH(builder, FloatFunction, call.builtin->variant, float_argument(builder, call, 0)));
}

// Halves go up, and the result keeps the sign of a zero.
static Node *build_round(Builder *builder, BuiltinCall call) {
  Graph *graph = builder->graph;
  Node *number = float_argument(builder, call, 0),
       *up = EMIT_WITH(builder, FloatFunction, FLOAT_CEIL, number);
  Node *too_far = emit_float_less(builder, number, EMIT(builder, FloatSub, up, graph_float(graph, 0.5)));
  return as_profile_saw(
      builder, emit_select(builder, too_far, EMIT(builder, FloatSub, up, graph_float(graph, 1)), up));
}

static Node *build_float_function(Builder *builder, BuiltinCall call) {
  return EMIT_WITH(builder, FloatFunction, call.builtin->variant, float_argument(builder, call, 0));
}

static Node *build_absolute(Builder *builder, BuiltinCall call) {
  if (argument_types(builder, call, 0) != TYPE_INT32 || builder->site->stored != TYPE_INT32)
    return build_float_function(builder, call);
  Node *integer = require_int32(builder, call.inputs->arguments[0]), *zero = builder_int32(builder, 0);
  Node *negated = EMIT(builder, CheckedSub, zero, integer);
  require(builder, EMIT(builder, Not, EMIT(builder, Overflowed, negated)), EXIT_NOT_INT32, 0);
  return emit_select(builder, EMIT_WITH(builder, IntCompare, COMPARE_LESS, integer, zero), negated, integer);
}

static Node *build_extreme(Builder *builder, BuiltinCall call) {
  if ((argument_types(builder, call, 0) | argument_types(builder, call, 1)) != TYPE_INT32) {
    Node *left = float_argument(builder, call, 0), *right = float_argument(builder, call, 1);
    return as_profile_saw(builder, EMIT_WITH(builder, FloatFunction, call.builtin->variant, left, right));
  }
  Node *left = require_int32(builder, call.inputs->arguments[0]),
       *right = require_int32(builder, call.inputs->arguments[1]);
  Node *less = EMIT_WITH(builder, IntCompare, COMPARE_LESS, left, right);
  return call.builtin->variant == FLOAT_MIN ? emit_select(builder, less, left, right)
                                            : emit_select(builder, less, right, left);
}

static Node *build_power(Builder *builder, BuiltinCall call) {
  Node *base = float_argument(builder, call, 0), *exponent = float_argument(builder, call, 1);
  return as_profile_saw(builder, CALL_HELPER(builder, number_power, 0, base, exponent));
}

static Node *build_multiply(Builder *builder, BuiltinCall call) {
  Node *left = truncated_argument(builder, call, 0), *right = truncated_argument(builder, call, 1);
  return EMIT(builder, IntMul, left, right);
}

static Node *build_leading_zeros(Builder *builder, BuiltinCall call) {
  return EMIT(builder, LeadingZeros, truncated_argument(builder, call, 0));
}

static Node *build_is_nan(Builder *builder, BuiltinCall call) {
  Node *number = float_argument(builder, call, 0);
  return EMIT(builder, Not, EMIT_WITH(builder, FloatCompare, COMPARE_EQUAL, number, number));
}

static Node *build_is_finite(Builder *builder, BuiltinCall call) {
  Node *size = EMIT_WITH(builder, FloatFunction, FLOAT_ABS, float_argument(builder, call, 0));
  return emit_float_less(builder, size, graph_float(builder->graph, INFINITY));
}

static Node *build_is_integer(Builder *builder, BuiltinCall call) {
  require_int32(builder, call.inputs->arguments[0]);
  return graph_boolean(builder->graph, true);
}

enum { UNIT_AS_CODE, UNIT_AS_STRING, UNIT_AS_CODE_POINT };

static Node *build_string_unit(Builder *builder, BuiltinCall call) {
  Graph *graph = builder->graph;
  uint8_t variant = call.builtin->variant;
  require_type(builder, call.inputs->receiver, TYPE_STRING);
  Node *index = require_int32(builder, call.inputs->arguments[0]), *outside = NULL;
  if (builder->site->flags & SITE_OUT_OF_BOUNDS)
    outside = variant == UNIT_AS_CODE     ? graph_float(graph, NAN)
              : variant == UNIT_AS_STRING ? link_name(graph, TEXT(""))
                                          : NULL;
  Node *unit =
      build_string_element(builder, call.inputs->receiver, index, variant == UNIT_AS_STRING, outside);
  if (variant == UNIT_AS_CODE_POINT) {
    Node *is_lead = emit_equal(builder, EMIT(builder, IntAnd, unit, builder_int32(builder, 0xfc00)), 0xd800);
    require(builder, EMIT(builder, Not, is_lead), EXIT_NOT_REACHED, 0);
  }
  return unit;
}

static Node *build_from_char_code(Builder *builder, BuiltinCall call) {
  Node *unit = EMIT(builder, IntAnd, truncated_argument(builder, call, 0), builder_int32(builder, 0xffff));
  Node *string = NODE_NEW(builder->graph, UnitString, unit);
  string->type = TYPE_STRING;
  return emit(builder, string);
}

static Node *build_push(Builder *builder, BuiltinCall call) {
  require_kind(builder, call.inputs->receiver, CELL_ARRAY);
  return build_array_push(builder, call.inputs->receiver, call.inputs->arguments[0]);
}

static Node *build_pop(Builder *builder, BuiltinCall call) {
  Node *array = call.inputs->receiver;
  Join join = {};
  require_kind(builder, array, CELL_ARRAY);
  Node *length = emit_load(builder, FIELD_LENGTH, array), *is_empty = emit_equal(builder, length, 0);
  if (builder->site->stored & TYPE_UNDEFINED) {
    Block *has_elements = emit_branch(builder, is_empty, 4 * WEIGHT_RARE, WEIGHT_USUAL);
    join_add(builder, &join, builder_undefined(builder));
    builder_start(builder, has_elements);
  } else {
    require(builder, EMIT(builder, Not, is_empty), EXIT_OUT_OF_BOUNDS, 0);
  }
  Node *last = EMIT(builder, IntSub, length, builder_int32(builder, 1)),
       *elements = emit_load(builder, FIELD_ELEMENTS, array);
  Node *element = emit_load_indexed(builder, FIELD_ELEMENT, elements, last, 0, TYPE_VALUE | TYPE_HOLE);
  require(builder, EMIT(builder, Not, emit_is(builder, element, TYPE_HOLE)), EXIT_HOLE, 0);
  emit_store_indexed(builder, FIELD_ELEMENT, elements, last, 0, graph_word(builder->graph, VALUE_HOLE));
  emit_store(builder, FIELD_LENGTH, array, last);
  join_add(builder, &join, element);
  return join_finish(builder, &join);
}

static Node *build_is_array(Builder *builder, BuiltinCall call) {
  Node *value = call.inputs->arguments[0];
  Join join = {};
  Block *other = emit_branch(builder, emit_is(builder, value, TYPE_CELL), WEIGHT_USUAL, WEIGHT_USUAL);
  Node *kind = emit_load(builder, FIELD_KIND, value);
  static_assert(CELL_CALLABLE_PROXY == CELL_PROXY + 1 && CELL_SLOW_ARRAY == CELL_ARRAY + 1);
  Node *two = builder_int32(builder, 2);
  Node *is_proxy = EMIT_WITH(builder, IntCompare, COMPARE_BELOW,
                             EMIT(builder, IntSub, kind, builder_int32(builder, CELL_PROXY)), two);
  require(builder, EMIT(builder, Not, is_proxy), EXIT_WRONG_KIND, 0);
  join_add(builder, &join,
           EMIT_WITH(builder, IntCompare, COMPARE_BELOW,
                     EMIT(builder, IntSub, kind, builder_int32(builder, CELL_ARRAY)), two));
  builder_start(builder, other);
  join_add(builder, &join, graph_boolean(builder->graph, false));
  return join_finish(builder, &join);
}

static Node *build_lookup(Builder *builder, BuiltinCall call) {
  Node *collection = call.inputs->receiver, *key = call.inputs->arguments[0];
  require_kind(builder, collection, (CellKind)call.builtin->receiver_kind);
  return call.builtin->variant ? CALL_HELPER(builder, map_object_get, TYPE_VALUE, collection, key)
                               : CALL_HELPER(builder, collection_has, 0, collection, key);
}

// The function's own call reports a receiver that cannot be called in its own words.
static Node *build_function_call(Builder *builder, BuiltinCall call) {
  const CallInputs *inputs = call.inputs;
  uint32_t skipped = MIN(inputs->count, 1U);
  CallInputs forwarded = {inputs->receiver, skipped ? inputs->arguments[0] : builder_undefined(builder), NULL,
                          inputs->arguments + skipped, inputs->count - skipped};
  require_type(builder, forwarded.callee, TYPE_CALLABLE);
  return build_call_of_target(builder, &forwarded, call.seen->forwarded, call.seen->count);
}

static Node *build_function_apply(Builder *builder, BuiltinCall call) {
  const BuildFrame *frame = builder->frame;
  CallInputs forwarded = {call.inputs->receiver, call.inputs->arguments[0], NULL, frame->inputs.arguments,
                          frame->inputs.count};
  require_type(builder, forwarded.callee, TYPE_CALLABLE);
  if (!frame->caller) return build_forwarding(builder, forwarded);
  return build_call_of_target(builder, &forwarded, call.seen->forwarded, call.seen->count);
}

static const FastBuiltin fast_builtins[] = {
    {"Math.floor", build_rounding, 1, TYPE_NUMBER, 0, FLOAT_FLOOR},
    {"Math.ceil", build_rounding, 1, TYPE_NUMBER, 0, FLOAT_CEIL},
    {"Math.trunc", build_rounding, 1, TYPE_NUMBER, 0, FLOAT_TRUNC},
    {"Math.round", build_round, 1, TYPE_NUMBER},
    {"Math.sqrt", build_float_function, 1, TYPE_NUMBER, 0, FLOAT_SQRT},
    {"Math.fround", build_float_function, 1, TYPE_NUMBER, 0, FLOAT_FROUND},
    {"Math.abs", build_absolute, 1, TYPE_NUMBER, 0, FLOAT_ABS},
    {"Math.min", build_extreme, 2, TYPE_NUMBER, 0, FLOAT_MIN},
    {"Math.max", build_extreme, 2, TYPE_NUMBER, 0, FLOAT_MAX},
    {"Math.pow", build_power, 2, TYPE_NUMBER},
    {"Math.imul", build_multiply, 2, TYPE_NUMBER},
    {"Math.clz32", build_leading_zeros, 1, TYPE_NUMBER},
    {"isNaN", build_is_nan, 1, TYPE_NUMBER},
    {"isFinite", build_is_finite, 1, TYPE_NUMBER},
    {"Number.isInteger", build_is_integer, 1, TYPE_INT32},
    {"Number.isSafeInteger", build_is_integer, 1, TYPE_INT32},
    {"String.prototype.charCodeAt", build_string_unit, 1, TYPE_INT32, CELL_STRING, UNIT_AS_CODE},
    {"String.prototype.charAt", build_string_unit, 1, TYPE_INT32, CELL_STRING, UNIT_AS_STRING},
    {"String.prototype.codePointAt", build_string_unit, 1, TYPE_INT32, CELL_STRING, UNIT_AS_CODE_POINT},
    {"String.fromCharCode", build_from_char_code, 1, TYPE_NUMBER},
    {"Array.prototype.push", build_push, 1, TYPE_ANY, CELL_ARRAY},
    {"Array.prototype.pop", build_pop, 0, TYPE_ANY, CELL_ARRAY},
    {"Array.isArray", build_is_array, 1, TYPE_ANY},
    {"Map.prototype.get", build_lookup, 1, TYPE_ANY, CELL_MAP, true},
    {"Map.prototype.has", build_lookup, 1, TYPE_ANY, CELL_MAP},
    {"Set.prototype.has", build_lookup, 1, TYPE_ANY, CELL_SET},
    {"Function.prototype.call", build_function_call, -1, TYPE_ANY},
    {"Function.prototype.apply", build_function_apply, 2, TYPE_ANY},
};

static const FastBuiltin *find_builtin(const char *name) {
  for (const FastBuiltin *builtin = fast_builtins; builtin < fast_builtins + COUNT_OF(fast_builtins);
       builtin++)
    if (strcmp(builtin->name, name) == 0) return builtin;
  return NULL;
}

bool builtin_has_fast_path(const Builder *builder, const CallInputs *call, const Case *seen) {
  const FastBuiltin *builtin = find_builtin(seen->target->builtin);
  const Site *site = builder->site;
  if (!builtin || (builtin->argument_count >= 0 && call->count != (uint32_t)builtin->argument_count))
    return false;
  if ((call->count == 2 && call->arguments[1]->op == NODE_VirtualArguments) !=
      (builtin->build == build_function_apply))
    return false;
  if (!site->count || (builtin->receiver_kind && seen->number != builtin->receiver_kind)) return false;
  if (builtin->build == build_string_unit && builtin->variant == UNIT_AS_CODE_POINT && site->flags)
    return false;
  return types_within(site->left | site->right, builtin->argument_types);
}

Node *build_builtin(Builder *builder, const CallInputs *call, const Case *seen) {
  const FastBuiltin *builtin = find_builtin(seen->target->builtin);
  return builtin->build(builder, (BuiltinCall){builtin, call, seen});
}
