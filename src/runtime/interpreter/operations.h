// What the instructions mean, where that is not already one function of cache.h, convert.h or
// iteration.h. Nothing here sees a frame, so the interpreter and compiled code share all of it.
// `constant` and `site` are an instruction's operands, and a template has been prepared.
#pragma once

#include "bytecode/runtime_function.h"
#include "runtime/objects/function.h"

// Literals.
Value operation_object_literal(Engine *engine, Template *template, uint32_t constant, uint32_t site);
// The shape of what that gives: shape_root(Object.prototype, CELL_OBJECT, literal_inline_capacity(keys))
// and then the keys in order, each PROPERTY_DEFAULT. A value that later instructions fill is undefined.
// With an index among the keys, or more than SHAPE_MAX_PROPERTIES of them, it may be any shape.
Shape *operation_object_literal_shape(Engine *engine, Template *template, uint32_t constant, uint32_t site);
Value operation_array_literal(Engine *engine, Template *template, uint32_t constant, uint32_t site);
Value operation_regexp_literal(Engine *engine, Template *template, uint32_t constant, uint32_t site,
                               uint32_t flags);
Value operation_template_object(Engine *engine, Template *template, uint32_t constant, uint32_t site);
void operation_store_in_array_literal(Engine *engine, Value array, uint32_t index, Value value);
Value operation_append_to_array_literal(Engine *engine, Value array, Value value);

// Arguments.
Value operation_mapped_arguments(Engine *engine, Closure *closure, Context *context, Arguments arguments);
Value operation_unmapped_arguments(Engine *engine, Closure *closure, Arguments arguments);
Value operation_rest_parameter(Engine *engine, Arguments arguments, uint32_t first);

// Contexts. CreateFunctionContext is context_create, and so is CreateBlockContext, with the slot count
// of its constant. Neither fails, and `scope` is never read.
Context *operation_clone_context(Engine *engine, Context *context);

// ForInPrepare fills its three registers, or returns false having thrown. The first is the int32 id of a
// shape, or int32 0: while the object has that shape, no key needs testing. The second is a dense Array of
// strings, and the third its int32 length.
bool operation_for_in_prepare(Engine *engine, Value object, Value triple[3]);
Value operation_for_in_next(Engine *engine, Value object, Value index, Value shape, Value keys);

// Properties. Each gives a boolean, except PrepareKey, ToName and GetSuperConstructor.
Value operation_delete(Engine *engine, Value object, Value key, bool strict);
Value operation_in(Engine *engine, Value key, Value object);
Value operation_instance_of(Engine *engine, Value value, Value constructor);
Value operation_prepare_key(Engine *engine, Value object, Value key);
Value operation_to_name(Engine *engine, Value key);
Value operation_super_constructor(Engine *engine, Value home_object);

// Calls. Unlike value_call and value_construct, these name a wrong callee by the source text at the top
// activation's position: "a.b is not a function".
Value operation_call(Engine *engine, Value callee, Value receiver, Arguments arguments);
Value operation_construct(Engine *engine, Value callee, Arguments arguments, Value new_target);
Value operation_call_with_array(Engine *engine, Value callee, Value receiver, Value array);
Value operation_construct_with_array(Engine *engine, Value callee, Value array, Value new_target);
COLD Value operation_throw_not_callable(Engine *engine, Value callee);
COLD Value operation_throw_not_constructor(Engine *engine, Value callee);
// `this` for a body with `converts_receiver`. Never fails.
Value operation_convert_receiver(Engine *engine, Value receiver);
// The object that a constructor which is not derived starts with.
Value operation_construct_receiver(Engine *engine, Closure *callee, Value new_target);

// CallRuntime. Entry Name is also the function runtime_Name.
typedef Value RuntimeCode(Engine *engine, Arguments arguments);
extern RuntimeCode *const runtime_function_code[RUNTIME_FUNCTION_COUNT];

#define RUNTIME_FUNCTION(name, ...) RuntimeCode runtime_##name;
#include "bytecode/runtime_functions.def"
#undef RUNTIME_FUNCTION

#define RUNTIME(name) Value runtime_##name(Engine *engine, Arguments arguments)
