#include "runtime/objects/builtin.h"
#include "runtime/objects/convert.h"
#include "runtime/objects/error.h"

static BUILTIN(construct) {
  Value value = value_from_boolean(value_to_boolean(argument(arguments, 0)));
  if (new_target == VALUE_UNDEFINED) return value;
  Object *prototype = TRY_OK(prototype_from_constructor(engine, new_target, INTRINSIC_BOOLEAN_PROTOTYPE));
  return value_from_cell(primitive_wrapper_create(engine, value, prototype));
}

static BUILTIN(value_of) {
  if (value_is(receiver, CELL_PRIMITIVE_WRAPPER))
    receiver = ((PrimitiveWrapper *)value_as_cell(receiver))->value;
  if (value_is_boolean(receiver)) return receiver;
  return throw_type_error(engine, "Boolean.prototype.%s requires that 'this' be a Boolean",
                          ((const Member *)callee->info)->name);
}

static BUILTIN(to_string) {
  return value_from_result(
      value_to_string(engine, TRY(value_of(engine, callee, receiver, arguments, new_target))));
}

static Object *create_prototype(Engine *engine, Object *parent) {
  return &primitive_wrapper_create(engine, VALUE_FALSE, parent)->object;
}

const IntrinsicSpec boolean_constructor_spec = {
    .function = METHOD("Boolean", construct, 1),
    .is_constructor = true,
    .members = MEMBERS(PROTOTYPE_MEMBER(INTRINSIC_BOOLEAN_PROTOTYPE)),
};

const IntrinsicSpec boolean_prototype_spec = {
    .members = MEMBERS(CONSTRUCTOR_MEMBER(INTRINSIC_BOOLEAN_CONSTRUCTOR), METHOD("toString", to_string, 0),
                       METHOD("valueOf", value_of, 0)),
    .create = create_prototype,
};
