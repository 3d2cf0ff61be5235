// Error and the other error constructors.
#include "runtime/objects/error.h"

#include "runtime/builtins/iteration.h"
#include "runtime/objects/array.h"
#include "runtime/objects/convert.h"
#include "runtime/objects/stack_trace.h"

// The constructor's variant is the Intrinsic of its prototype.
static Value create(Engine *engine, Function *callee, Value new_target, Value message, Value options) {
  Intrinsic fallback = builtin_variant(callee);
  Object *prototype = new_target == VALUE_UNDEFINED
                          ? intrinsic(engine, fallback)
                          : TRY_OK(prototype_from_constructor(engine, new_target, fallback));
  String *text = message == VALUE_UNDEFINED ? NULL : TRY_OK(value_to_string(engine, message));
  Object *error = error_create_above(engine, prototype, text, new_target);
  Key cause = NAME_KEY(engine, cause);
  if (value_is_object(options) && TRY_OUTCOME(object_has(engine, value_as_cell(options), cause)))
    object_add(engine, error, cause, TRY(value_get(engine, options, cause)), PROPERTY_HIDDEN);
  return value_from_cell(error);
}

static BUILTIN(construct_error) {
  return create(engine, callee, new_target, argument(arguments, 0), argument(arguments, 1));
}

static BUILTIN(construct_aggregate_error) {
  Value error = TRY(create(engine, callee, new_target, argument(arguments, 1), argument(arguments, 2)));
  Array *errors = TRY_OK(array_create(engine, 0));
  TRY_OK(iteration_append(engine, argument(arguments, 0), errors));
  object_add(engine, value_as_cell(error), NAME_KEY(engine, errors), value_from_cell(errors),
             PROPERTY_HIDDEN);
  return error;
}

static Value add_suppression(Engine *engine, Object *object, Value error, Value suppressed) {
  object_add(engine, object, NAME_KEY(engine, error), error, PROPERTY_HIDDEN);
  object_add(engine, object, NAME_KEY(engine, suppressed), suppressed, PROPERTY_HIDDEN);
  return value_from_cell(object);
}

static BUILTIN(construct_suppressed_error) {
  Value error = TRY(create(engine, callee, new_target, argument(arguments, 2), VALUE_UNDEFINED));
  return add_suppression(engine, value_as_cell(error), argument(arguments, 0), argument(arguments, 1));
}

Value error_create_suppressed(Engine *engine, Value error, Value suppressed) {
  Object *object = error_create(engine, intrinsic(engine, INTRINSIC_SUPPRESSED_ERROR_PROTOTYPE),
                                string_from_ascii(engine, "An error was suppressed during disposal"));
  return add_suppression(engine, object, error, suppressed);
}

static BUILTIN(capture_stack_trace) {
  Value target = argument(arguments, 0);
  if (!value_is_object(target)) return throw_type_error(engine, "Invalid argument %V", target);
  StackTrace *trace = stack_trace_capture(engine, argument(arguments, 1));

  TRY_OK(stack_trace_define(engine, value_as_cell(target), trace));
  return VALUE_UNDEFINED;
}

static BUILTIN(is_error) {
  return value_from_boolean(value_is(argument(arguments, 0), CELL_ERROR));
}

static BUILTIN(to_string) {
  if (!value_is_object(receiver))
    return throw_type_error(engine, "Method Error.prototype.toString called on incompatible receiver %V",
                            receiver);
  return error_to_string(engine, receiver);
}

#define ERROR_PROTOTYPE_MEMBERS(CONSTANT, label)                                                         \
  CONSTRUCTOR_MEMBER(INTRINSIC_##CONSTANT##_CONSTRUCTOR), STRING_MEMBER("name", label, PROPERTY_HIDDEN), \
      STRING_MEMBER("message", "", PROPERTY_HIDDEN)

const IntrinsicSpec error_constructor_spec = {
    METHOD_VARIANT("Error", construct_error, 1, INTRINSIC_ERROR_PROTOTYPE),
    .is_constructor = true,
    .members = MEMBERS(
        PROTOTYPE_MEMBER(INTRINSIC_ERROR_PROTOTYPE), METHOD("captureStackTrace", capture_stack_trace, 2),
        METHOD("isError", is_error, 1),
        {{}, "stackTraceLimit", MEMBER_NUMBER, PROPERTY_DEFAULT, .number = DEFAULT_STACK_TRACE_LIMIT}),
};

const IntrinsicSpec error_prototype_spec = {
    .members = MEMBERS(ERROR_PROTOTYPE_MEMBERS(ERROR, "Error"), METHOD("toString", to_string, 0)),
};

#define DERIVED_ERROR(CONSTANT, name, label, code, length)                                           \
  const IntrinsicSpec name##_constructor_spec = {                                                    \
      METHOD_VARIANT(label, code, length, INTRINSIC_##CONSTANT##_PROTOTYPE), .is_constructor = true, \
      .prototype = INTRINSIC_ERROR_CONSTRUCTOR,                                                      \
      .members = MEMBERS(PROTOTYPE_MEMBER(INTRINSIC_##CONSTANT##_PROTOTYPE))};                       \
  const IntrinsicSpec name##_prototype_spec = {.prototype = INTRINSIC_ERROR_PROTOTYPE,               \
                                               .members = MEMBERS(ERROR_PROTOTYPE_MEMBERS(CONSTANT, label))}

DERIVED_ERROR(EVAL_ERROR, eval_error, "EvalError", construct_error, 1);
DERIVED_ERROR(RANGE_ERROR, range_error, "RangeError", construct_error, 1);
DERIVED_ERROR(REFERENCE_ERROR, reference_error, "ReferenceError", construct_error, 1);
DERIVED_ERROR(SYNTAX_ERROR, syntax_error, "SyntaxError", construct_error, 1);
DERIVED_ERROR(TYPE_ERROR, type_error, "TypeError", construct_error, 1);
DERIVED_ERROR(URI_ERROR, uri_error, "URIError", construct_error, 1);
DERIVED_ERROR(AGGREGATE_ERROR, aggregate_error, "AggregateError", construct_aggregate_error, 2);
DERIVED_ERROR(SUPPRESSED_ERROR, suppressed_error, "SuppressedError", construct_suppressed_error, 3);
