// The helpers that exist only for compiled code. Each adapts something that the interpreter uses too.
#include "runtime/builtins/array/callbacks.h"
#include "runtime/builtins/collections/collection.h"
#include "runtime/builtins/iteration.h"
#include "runtime/interpreter/operations.h"
#include "runtime/native/state.h"
#include "runtime/objects/array.h"
#include "runtime/objects/cache.h"
#include "runtime/objects/convert.h"
#include "runtime/objects/error.h"
#include "runtime/objects/lineage.h"
#include "runtime/objects/properties.h"
#include "runtime/objects/proxy.h"
#include "runtime/objects/typed_array.h"
#include "support/number.h"

#include <math.h>

// These are called from rare paths, which should not cost the common one its registers.
#define SAVES_REGISTERS __attribute__((preserve_most))

SAVES_REGISTERS void *native_refill(Engine *engine, uint32_t granules) {
  return heap_refill(engine, granules);
}

SAVES_REGISTERS void native_remember(Engine *engine, Cell *cell) {
  heap_remember(engine, cell);
}

SAVES_REGISTERS const void *native_flatten(Engine *engine, String *rope) {
  return string_text(engine, rope).units;
}

SAVES_REGISTERS bool native_truthy(Value value) {
  return value_to_boolean(value);
}

SAVES_REGISTERS int32_t native_truncate(double number) {
  return number_to_int32(number);
}

// The caller's frame was past the limit, or it was interrupted, so this deeper one always finds a reason to
// throw.
SAVES_REGISTERS void native_limit_reached(Engine *engine) {
  if (engine_stack_limit_reached(engine)) throw_stack_overflow(engine);
}

SAVES_REGISTERS bool native_stress_tick(Engine *engine) {
  Native *native = native_of(engine);
  if (!native->options.deopt_every || ++native->stress_countdown < native->options.deopt_every) return false;
  native->stress_countdown = 0;
  return native->exit_was_forced = true;
}

static TypedArray *view_of_numbers(Value value, Value key) {
  TypedArray *view = typed_array_if(value);
  bool is_plain =
      view && view->object.cell.kind != CELL_FLOAT16_ARRAY && !kind_holds_bigints(view->object.cell.kind);
  return is_plain && value_is_int32(key) && (uint64_t)value_as_int32(key) < view->length ? view : NULL;
}

// The hole, or false, for anything but a number within a typed array.
SAVES_REGISTERS Value native_load_from_view(Value receiver, Value key) {
  const TypedArray *view = view_of_numbers(receiver, key);
  if (!view) return VALUE_HOLE;
  CellKind kind = view->object.cell.kind;
  __builtin_assume(kind != CELL_FLOAT16_ARRAY && kind >= CELL_INT8_ARRAY && kind <= CELL_FLOAT64_ARRAY);
  return element_load(NULL, kind, view->data, (uint32_t)key);
}

SAVES_REGISTERS bool native_store_in_view(Value receiver, Value key, Value value) {
  const TypedArray *view = value_is_number(value) ? view_of_numbers(receiver, key) : NULL;
  if (view) element_store(view->object.cell.kind, view->data, (uint32_t)key, value);
  return view;
}

Overflow *native_grow_overflow(Engine *engine, Object *object, uint32_t count) {
  object_resize_overflow(engine, object, count, count + 1);
  return object->overflow;
}

Value native_grow_elements(Engine *engine, Array *array) {
  return array_reserve(engine, array, (size_t)array->length + 1) ? VALUE_TRUE : VALUE_EXCEPTION;
}

int32_t native_string_compare(Engine *engine, String *left, String *right) {
  return text_compare(string_text(engine, left), string_text(engine, right));
}

// Whole numbers are by far the commonest, and fmod is slow.
double native_modulo(double left, double right) {
  if (left >= 1 && right >= 1 && left < 0x1p63 && right < 0x1p63) {
    int64_t dividend = (int64_t)left, divisor = (int64_t)right;
    if ((double)dividend == left && (double)divisor == right) return (double)(dividend % divisor);
  }
  return fmod(left, right);
}

Value native_not_callable(Engine *engine, Value callee) {
  return operation_throw_not_callable(engine, callee);
}

Value native_call_forwarding(Engine *engine, Value callee, Value receiver, const Value *values,
                             size_t count) {
  return operation_call(engine, callee, receiver, (Arguments){values, count});
}

Value native_construct(Engine *engine, Value callee, Value new_target, Arguments arguments) {
  return operation_construct(engine, callee, arguments, new_target);
}

Value native_inlined_arguments(Engine *engine, Closure *closure, Arguments arguments) {
  return operation_unmapped_arguments(engine, closure, arguments);
}

Value native_inlined_rest(Engine *engine, Arguments arguments) {
  return operation_rest_parameter(engine, arguments, 0);
}

static NEVER_INLINE Value inherits_quietly(Engine *engine, Object *object, const Closure *closure) {
  if (!closure->prototype)
    return closure->function.object.cell.flags & FUNCTION_HAS_PROTOTYPE ? VALUE_FALSE : VALUE_HOLE;
  if (!value_is_object(closure->prototype) || kind_is_proxy(object->cell.kind)) return VALUE_HOLE;
  return value_from_boolean(object_inherits_from(engine, object, value_as_cell(closure->prototype)));
}

// Gives VALUE_HOLE where the answer would take a proxy, a Symbol.hasInstance or an exception.
Value native_instance_of_quietly(Engine *engine, Value value, Value constructor) {
  const Closure *closure = value_as_cell(constructor);
  if (UNLIKELY(!value_is(constructor, CELL_CLOSURE) || !protector_holds(engine, PROTECTOR_HAS_INSTANCE)))
    return VALUE_HOLE;
  if (!value_is_object(value)) return VALUE_FALSE;
  Value known = LIKELY(closure->prototype && value_is(closure->prototype, CELL_OBJECT))
                    ? lineage_test(engine, value_as_cell(value), value_as_cell(closure->prototype))
                    : VALUE_HOLE;
  return LIKELY(known != VALUE_HOLE) ? known : inherits_quietly(engine, value_as_cell(value), closure);
}

Value native_array_of_length(Engine *engine, uint32_t length) {
  Array *array = TRY_OK(array_create(engine, length));
  array->length = length;
  return value_from_cell(array);
}

Value native_for_in_prepare(Engine *engine, Value object, Value *triple) {
  return operation_for_in_prepare(engine, object, triple) ? VALUE_TRUE : VALUE_EXCEPTION;
}

Value native_iteration_open(Engine *engine, Value iterable, Value *next) {
  Iteration iteration;
  TRY_OK(iteration_open(engine, iterable, &iteration));
  *next = iteration.next;
  return iteration.iterator;
}

Value native_iteration_next(Engine *engine, Value iterator, Value next, Value *advanced) {
  Iteration iteration = {iterator, next};
  Value value = iteration_next(engine, &iteration);
  *advanced = iteration.next;
  return value;
}

const void *const native_helpers[] = {
#define HELPER(function, ...) function,
#include "runtime/native/helpers.def"
#undef HELPER
#define RUNTIME_FUNCTION(name, ...) runtime_##name,
#include "bytecode/runtime_functions.def"
#undef RUNTIME_FUNCTION
};
