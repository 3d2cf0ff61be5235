// Function.prototype, and the function that guards its `caller` and `arguments`.
#include "runtime/builtins/object/object.h"
#include "runtime/objects/array.h"
#include "runtime/objects/error.h"
#include "runtime/objects/proxy.h"

enum { ARGUMENTS_ON_STACK = 16 };

static COLD Value throw_bad_receiver(Engine *engine, const Function *callee) {
  return throw_type_error(engine, "Function.prototype.%s requires that 'this' be a Function",
                          ((const Member *)callee->info)->name);
}

BUILTIN(function_prototype_call) {
  if (UNLIKELY(!value_is_callable(receiver))) return throw_bad_receiver(engine, callee);
  return function_call(engine, value_as_cell(receiver), argument(arguments, 0), arguments_from(arguments, 1));
}

BUILTIN(function_prototype_apply) {
  if (UNLIKELY(!value_is_callable(receiver))) return throw_bad_receiver(engine, callee);
  Value source = argument(arguments, 1), buffer[ARGUMENTS_ON_STACK];
  ValueList list = {buffer, 0, ARGUMENTS_ON_STACK};
  // The callee may change the array, so it gets a copy.
  if (!value_is_nullish(source)) TRY_OK(value_list_from_array_like(engine, source, &list));
  return function_call(engine, value_as_cell(receiver), argument(arguments, 0),
                       (Arguments){list.items, list.count});
}

static BUILTIN(bind) {
  if (!value_is_callable(receiver)) return throw_type_error(engine, "Bind must be called on a function");
  return bound_function_create(engine, value_as_cell(receiver), argument(arguments, 0),
                               arguments_from(arguments, 1));
}

static BUILTIN(to_string) {
  if (!value_is_callable(receiver)) return throw_bad_receiver(engine, callee);
  return value_from_result(function_source_text(engine, value_as_cell(receiver)));
}

static BUILTIN(return_undefined) {
  return VALUE_UNDEFINED;
}

// Old code reads `f.caller` of sloppy functions, which the standard lets an engine answer.
static BUILTIN(refuse_access) {
  if (value_is(receiver, CELL_CLOSURE) && !closure_template(value_as_cell(receiver))->function->flags)
    return VALUE_UNDEFINED;
  return throw_type_error(engine,
                          "'caller', 'callee', and 'arguments' properties may not be accessed on strict mode "
                          "functions or the arguments objects for calls to them");
}

static void freeze(Engine *engine, Object *object) {
  object_set_integrity(engine, object, true);
}

const IntrinsicSpec throw_type_error_spec = {.function = METHOD("", refuse_access, 0), .finish = freeze};

#define GUARDED(name) \
  {{}, name, MEMBER_INTRINSIC_ACCESSOR, PROPERTY_CONFIGURABLE, .intrinsic = INTRINSIC_THROW_TYPE_ERROR}

const IntrinsicSpec function_prototype_spec = {
    .function = METHOD("", return_undefined, 0),
    .prototype = INTRINSIC_OBJECT_PROTOTYPE,
    .members =
        MEMBERS(GUARDED("arguments"), GUARDED("caller"), CONSTRUCTOR_MEMBER(INTRINSIC_FUNCTION_CONSTRUCTOR),
                METHOD("apply", function_prototype_apply, 2), METHOD("bind", bind, 1),
                METHOD("call", function_prototype_call, 1), METHOD("toString", to_string, 0),
                {{function_has_instance}, "@hasInstance", MEMBER_METHOD, 0, 1}),
};
