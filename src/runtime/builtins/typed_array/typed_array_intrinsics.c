// The constructors of typed arrays, and their tables.
#include "runtime/builtins/array/methods.h"
#include "runtime/builtins/iteration.h"
#include "runtime/builtins/typed_array/typed_methods.h"

static const char *kind_name(CellKind kind) {
  return intrinsic_specs[typed_array_constructor_intrinsic(kind)]->function.name;
}

Value throw_detached(Engine *engine, const Function *callee) {
  return throw_type_error(engine, "Cannot perform %s on a detached or out-of-bounds ArrayBuffer",
                          method_name(callee));
}

Value throw_incompatible(Engine *engine, const Function *callee, const char *type, Value receiver) {
  return throw_type_error(engine, "Method %s.prototype.%s called on incompatible receiver %V", type,
                          method_name(callee), receiver);
}

TypedArray *typed_array_validate(Engine *engine, const Function *callee, Value value) {
  TypedArray *array = typed_array_if(value);
  if (LIKELY(array && !view_is_out_of_bounds(array))) return array;
  if (array)
    throw_detached(engine, callee);
  else
    throw_type_error(engine, "this is not a typed array.");
  return NULL;
}

// TypedArrayCreateFromCtor.
static TypedArray *create_by(Engine *engine, const Function *callee, Value constructor, Arguments arguments) {
  Value result = constructor == VALUE_EXCEPTION
                     ? constructor
                     : value_construct(engine, constructor, arguments, constructor);
  TypedArray *array = result == VALUE_EXCEPTION ? NULL : typed_array_validate(engine, callee, result);
  if (!array || arguments.count != 1 || (double)array->length >= value_as_number(arguments.values[0]))
    return array;
  throw_type_error(engine, "Derived TypedArray constructor created an array which was too small");
  return NULL;
}

TypedArray *typed_array_species_create(Engine *engine, const Function *callee, TypedArray *original,
                                       Arguments arguments) {
  CellKind kind = original->object.cell.kind;
  TypedArray *result = create_by(
      engine, callee, species_constructor(engine, &original->object, typed_array_constructor_intrinsic(kind)),
      arguments);
  if (!result || kind_holds_bigints(result->object.cell.kind) == kind_holds_bigints(kind)) return result;
  throw_type_error(engine, "Content type mismatch");
  return NULL;
}

// Sets `source` to the values of an iterable, in an array that no script can change, or else to the object.
// With `runs_no_script` a plain array of numbers needs no copy.
static Value gather(Engine *engine, Value items, bool runs_no_script, Sequence *source) {
  Array *values = runs_no_script ? iteration_plain_array(engine, items) : NULL;
  for (uint32_t i = 0; values && i < values->length; i++)
    if (value_is_object(values->elements[i])) values = NULL;
  if (!values) {
    Value method = TRY(value_get_method(engine, items, SYMBOL_KEY(engine, iterator)));
    if (method == VALUE_UNDEFINED) {
      source->object = value_to_object(engine, items);
      TRY_OK(object_length(engine, source->object, &source->length));
      return VALUE_UNDEFINED;
    }
    Iteration iteration;
    TRY_OK(iteration_open_with(engine, items, method, &iteration));
    values = array_create(engine, 0);
    TRY_OK(iteration_drain(engine, &iteration, values));
  }
  *source = (Sequence){&values->object, values->length};
  return VALUE_UNDEFINED;
}

static Value construct_over_buffer(Engine *engine, const Function *callee, Object *prototype,
                                   Arguments arguments) {
  CellKind kind = builtin_variant(callee);
  ArrayBuffer *buffer = value_as_cell(arguments.values[0]);
  unsigned shift = element_shift(kind), size = 1U << shift;
  uint64_t offset, length = VIEW_TRACKS_LENGTH;
  TRY_OK(value_to_index(engine, argument(arguments, 1), "typed array offset", &offset));
  if (offset % size)
    return throw_range_error(engine, "start offset of %s should be a multiple of %u", kind_name(kind), size);
  if (argument(arguments, 2) != VALUE_UNDEFINED)
    TRY_OK(value_to_index(engine, arguments.values[2], "typed array length", &length));
  if (buffer->object.cell.flags & BUFFER_DETACHED) return throw_detached(engine, callee);
  bool takes_rest = length == VIEW_TRACKS_LENGTH && !(buffer->object.cell.flags & BUFFER_RESIZABLE);
  if (takes_rest && buffer->length % size)
    return throw_range_error(engine, "byte length of %s should be a multiple of %u", kind_name(kind), size);
  if (offset > buffer->length)
    return throw_range_error(engine, "Start offset %V is outside the bounds of the buffer",
                             value_from_length(offset));
  uint64_t room = (buffer->length - offset) >> shift;
  if (length != VIEW_TRACKS_LENGTH && length > room)
    return throw_range_error(engine, "Invalid typed array length: %V", value_from_length(length));
  return value_from_cell(view_create(engine, kind, prototype, buffer, offset, takes_rest ? room : length));
}

static BUILTIN(construct) {
  CellKind kind = builtin_variant(callee);
  if (new_target == VALUE_UNDEFINED)
    return throw_type_error(engine, "Constructor %s requires 'new'", kind_name(kind));
  Value first = argument(arguments, 0);
  uint64_t length = 0;
  if (!value_is_object(first)) TRY_OK(value_to_index(engine, first, "typed array length", &length));
  Object *prototype =
      new_target == value_from_cell(callee)
          ? NULL
          : TRY_OK(prototype_from_constructor(engine, new_target, typed_array_prototype_intrinsic(kind)));
  if (!value_is_object(first)) return value_from_result(typed_array_create(engine, kind, length, prototype));
  if (value_is(first, CELL_ARRAY_BUFFER)) return construct_over_buffer(engine, callee, prototype, arguments);
  TypedArray *array;
  if (typed_array_if(first)) {
    const TypedArray *source = TRY_OK(typed_array_validate(engine, callee, first));
    array = TRY_OK(typed_array_create(engine, kind, source->length, prototype));
    TRY_OK(typed_array_copy(engine, array, 0, source));
  } else {
    Sequence source;
    TRY(gather(engine, first, true, &source));
    array = TRY_OK(typed_array_create(engine, kind, source.length, prototype));
    TRY_OK(typed_array_copy_array_like(engine, array, 0, source.object, source.length));
  }
  return value_from_cell(array);
}

static BUILTIN(construct_abstract) {
  return throw_type_error(engine, "Abstract class TypedArray not directly constructable");
}

static BUILTIN(from) {
  if (!value_is_constructor(receiver)) return throw_type_error(engine, "%V is not a constructor", receiver);
  Function *mapper = argument(arguments, 1) == VALUE_UNDEFINED
                         ? NULL
                         : TRY_OK(require_callable(engine, arguments.values[1]));
  Sequence source;
  TRY(gather(engine, argument(arguments, 0), false, &source));
  TypedArray *array =
      TRY_OK(create_by(engine, callee, receiver, ARGUMENTS(value_from_length(source.length))));
  for (uint64_t i = 0; i < source.length; i++) {
    Value value = TRY(sequence_get(engine, source.object, i));
    if (mapper)
      value =
          TRY(function_call(engine, mapper, argument(arguments, 2), ARGUMENTS(value, value_from_length(i))));
    TRY_OK(typed_array_store(engine, array, i, value));
  }
  return value_from_cell(array);
}

static BUILTIN(of) {
  TypedArray *array =
      TRY_OK(create_by(engine, callee, receiver, ARGUMENTS(value_from_length(arguments.count))));
  for (size_t i = 0; i < arguments.count; i++)
    TRY_OK(typed_array_store(engine, array, i, arguments.values[i]));
  return value_from_cell(array);
}

Value view_property(Engine *engine, TypedArray *view, uint8_t which) {
  switch (which) {
  case VIEW_BUFFER: return value_from_cell(typed_array_buffer(engine, view));
  case VIEW_BYTE_LENGTH: return value_from_length(view_byte_length(view));
  case VIEW_BYTE_OFFSET: return value_from_length(view_is_out_of_bounds(view) ? 0 : view->byte_offset);
  default: return value_from_length(view->length);
  }
}

static BUILTIN(get_property) {
  TypedArray *array = typed_array_if(receiver);
  return array ? view_property(engine, array, builtin_variant(callee))
               : throw_incompatible(engine, callee, "TypedArray", receiver);
}

static BUILTIN(get_tag) {
  return typed_array_if(receiver)
             ? value_from_cell(string_from_ascii(engine, kind_name(value_kind(receiver))))
             : VALUE_UNDEFINED;
}

const IntrinsicSpec typed_array_constructor_spec = {
    .function = METHOD("TypedArray", construct_abstract, 0),
    .is_constructor = true,
    .members = MEMBERS(PROTOTYPE_MEMBER(INTRINSIC_TYPED_ARRAY_PROTOTYPE), METHOD("of", of, 0),
                       METHOD("from", from, 1), GETTER("@species", builtin_return_receiver)),
};

static const Member prototype_members[] = {
    CONSTRUCTOR_MEMBER(INTRINSIC_TYPED_ARRAY_CONSTRUCTOR),
    GETTER_VARIANT("buffer", get_property, VIEW_BUFFER),
    GETTER_VARIANT("byteLength", get_property, VIEW_BYTE_LENGTH),
    GETTER_VARIANT("byteOffset", get_property, VIEW_BYTE_OFFSET),
    GETTER_VARIANT("length", get_property, VIEW_LENGTH),
    METHOD_VARIANT("entries", array_iterate, 0, VARIANT_TYPED | ITERATE_ENTRIES),
    METHOD_VARIANT("keys", array_iterate, 0, VARIANT_TYPED | ITERATE_KEYS),
    METHOD_VARIANT("values", array_iterate, 0, VARIANT_TYPED | ITERATE_VALUES),
    SEQUENCE_MEMBERS(VARIANT_TYPED),
    METHOD("fill", typed_array_fill, 1),
    METHOD_VARIANT("reverse", typed_array_reverse, 0, IN_PLACE),
    METHOD_VARIANT("toReversed", typed_array_reverse, 0, AS_COPY),
    METHOD("set", typed_array_set, 1),
    METHOD("slice", typed_array_slice, 2),
    METHOD("subarray", typed_array_subarray, 2),
    METHOD("with", typed_array_with, 2),
    GETTER("@toStringTag", get_tag),
    ALIAS("@iterator", "values"),
    {},
};

const IntrinsicSpec typed_array_prototype_spec = {.members = prototype_members};

#define CONSTRUCTOR_SPEC(KIND, label, size, ...)                      \
  {.function = METHOD_VARIANT(label, construct, 3, CELL_##KIND),      \
   .is_constructor = true,                                            \
   .prototype = INTRINSIC_TYPED_ARRAY_CONSTRUCTOR,                    \
   .members = MEMBERS(PROTOTYPE_MEMBER(INTRINSIC_##KIND##_PROTOTYPE), \
                      NUMBER_CONSTANT("BYTES_PER_ELEMENT", size) __VA_OPT__(, ) __VA_ARGS__)}
#define PROTOTYPE_SPEC(KIND, size, ...)                                   \
  {.prototype = INTRINSIC_TYPED_ARRAY_PROTOTYPE,                          \
   .members = MEMBERS(CONSTRUCTOR_MEMBER(INTRINSIC_##KIND##_CONSTRUCTOR), \
                      NUMBER_CONSTANT("BYTES_PER_ELEMENT", size) __VA_OPT__(, ) __VA_ARGS__)}
#define TYPED_ARRAY(KIND, name, label, size)                                         \
  const IntrinsicSpec name##_constructor_spec = CONSTRUCTOR_SPEC(KIND, label, size); \
  const IntrinsicSpec name##_prototype_spec = PROTOTYPE_SPEC(KIND, size)

TYPED_ARRAY(INT8_ARRAY, int8_array, "Int8Array", 1);
TYPED_ARRAY(UINT8_CLAMPED_ARRAY, uint8_clamped_array, "Uint8ClampedArray", 1);
TYPED_ARRAY(INT16_ARRAY, int16_array, "Int16Array", 2);
TYPED_ARRAY(UINT16_ARRAY, uint16_array, "Uint16Array", 2);
TYPED_ARRAY(INT32_ARRAY, int32_array, "Int32Array", 4);
TYPED_ARRAY(UINT32_ARRAY, uint32_array, "Uint32Array", 4);
TYPED_ARRAY(FLOAT16_ARRAY, float16_array, "Float16Array", 2);
TYPED_ARRAY(FLOAT32_ARRAY, float32_array, "Float32Array", 4);
TYPED_ARRAY(FLOAT64_ARRAY, float64_array, "Float64Array", 8);
TYPED_ARRAY(BIGINT64_ARRAY, bigint64_array, "BigInt64Array", 8);
TYPED_ARRAY(BIGUINT64_ARRAY, biguint64_array, "BigUint64Array", 8);

const IntrinsicSpec uint8_array_constructor_spec = CONSTRUCTOR_SPEC(
    UINT8_ARRAY, "Uint8Array", 1, METHOD_VARIANT("fromBase64", uint8_array_from_base64, 1, DECODE_TO_NEW),
    METHOD_VARIANT("fromHex", uint8_array_from_hex, 1, DECODE_TO_NEW));
const IntrinsicSpec uint8_array_prototype_spec =
    PROTOTYPE_SPEC(UINT8_ARRAY, 1, METHOD("toBase64", uint8_array_to_base64, 0),
                   METHOD_VARIANT("setFromBase64", uint8_array_from_base64, 1, DECODE_INTO_RECEIVER),
                   METHOD("toHex", uint8_array_to_hex, 0),
                   METHOD_VARIANT("setFromHex", uint8_array_from_hex, 1, DECODE_INTO_RECEIVER));
