// DataView. The variant of an accessor method is the kind of typed array that has its type.
#include "runtime/builtins/typed_array/typed_methods.h"

static TypedArray *require_view(Engine *engine, const Function *callee, Value receiver) {
  if (LIKELY(value_is(receiver, CELL_DATA_VIEW))) return value_as_cell(receiver);
  throw_incompatible(engine, callee, "DataView", receiver);
  return NULL;
}

static Value check_range(Engine *engine, const Function *callee, const ArrayBuffer *buffer, uint64_t offset,
                         uint64_t length) {
  if (buffer->object.cell.flags & BUFFER_DETACHED) return throw_detached(engine, callee);
  if (offset > buffer->length)
    return throw_range_error(engine, "Start offset %V is outside the bounds of the buffer",
                             value_from_length(offset));
  if (length != VIEW_TRACKS_LENGTH && length > buffer->length - offset)
    return throw_range_error(engine, "Invalid DataView length %V", value_from_length(length));
  return VALUE_UNDEFINED;
}

static BUILTIN(construct) {
  if (new_target == VALUE_UNDEFINED) return throw_type_error(engine, "Constructor DataView requires 'new'");
  if (!value_is(argument(arguments, 0), CELL_ARRAY_BUFFER))
    return throw_type_error(engine, "First argument to DataView constructor must be an ArrayBuffer");
  ArrayBuffer *buffer = value_as_cell(arguments.values[0]);
  uint64_t offset, length = VIEW_TRACKS_LENGTH;
  TRY_OK(value_to_index(engine, argument(arguments, 1), "DataView offset", &offset));
  TRY(check_range(engine, callee, buffer, offset, length));
  uint64_t room = buffer->length - offset;
  if (argument(arguments, 2) != VALUE_UNDEFINED) {
    TRY_OK(value_to_index(engine, arguments.values[2], "DataView length", &length));
    if (length > room)
      return throw_range_error(engine, "Invalid DataView length %V", value_from_length(length));
  } else if (!(buffer->object.cell.flags & BUFFER_RESIZABLE)) {
    length = room;
  }
  Object *prototype = TRY_OK(prototype_from_constructor(engine, new_target, INTRINSIC_DATA_VIEW_PROTOTYPE));
  TRY(check_range(engine, callee, buffer, offset, length));
  return value_from_cell(view_create(engine, CELL_DATA_VIEW, prototype, buffer, offset, length));
}

static BUILTIN(get_property) {
  TypedArray *view = TRY_OK(require_view(engine, callee, receiver));
  if (builtin_variant(callee) != VIEW_BUFFER && view_is_out_of_bounds(view))
    return throw_detached(engine, callee);
  return view_property(engine, view, builtin_variant(callee));
}

ALWAYS_INLINE bool read_offset(Engine *engine, Value value, uint64_t *offset) {
  *offset = (uint32_t)value;
  return LIKELY(value_is_int32(value) && value_as_int32(value) >= 0) ||
         value_to_index(engine, value, "DataView offset", offset);
}

// NULL if it has thrown.
ALWAYS_INLINE uint8_t *locate(Engine *engine, const Function *callee, const TypedArray *view, uint64_t offset,
                              size_t size) {
  if (LIKELY(offset + size <= view->length)) return (uint8_t *)view->data + offset;
  if (view_is_out_of_bounds(view))
    throw_detached(engine, callee);
  else
    throw_range_error(engine, "Offset is outside the bounds of the DataView");
  return NULL;
}

// Copies an element, to or from the machine's order, which is little-endian.
ALWAYS_INLINE void copy_element(uint8_t *to, const uint8_t *from, size_t size, Value little_endian) {
  bool is_same_order = little_endian != VALUE_UNDEFINED && is_truthy(little_endian);
  uint64_t bits = 0;
  memcpy(&bits, from, size);
  if (!is_same_order) bits = __builtin_bswap64(bits) >> (64 - 8 * size);
  memcpy(to, &bits, size);
}

static void copy_ordered(void *to, const void *from, size_t size, Value little_endian) {
  switch (size) {
  case 1: *(uint8_t *)to = *(const uint8_t *)from; break;
  case 2: copy_element(to, from, 2, little_endian); break;
  case 4: copy_element(to, from, 4, little_endian); break;
  default: copy_element(to, from, 8, little_endian); break;
  }
}

static BUILTIN(get) {
  const TypedArray *view = TRY_OK(require_view(engine, callee, receiver));
  CellKind kind = builtin_variant(callee);
  size_t size = (size_t)1 << element_shift(kind);
  uint64_t offset, element = 0;
  TRY_OK(read_offset(engine, argument(arguments, 0), &offset));
  copy_ordered(&element, TRY_OK(locate(engine, callee, view, offset, size)), size, argument(arguments, 1));
  return element_load(engine, kind, &element, 0);
}

static BUILTIN(set) {
  const TypedArray *view = TRY_OK(require_view(engine, callee, receiver));
  CellKind kind = builtin_variant(callee);
  size_t size = (size_t)1 << element_shift(kind);
  uint64_t offset, element = 0;
  TRY_OK(read_offset(engine, argument(arguments, 0), &offset));
  element_store(kind, &element, 0, TRY(element_convert(engine, kind, argument(arguments, 1))));
  copy_ordered(TRY_OK(locate(engine, callee, view, offset, size)), &element, size, argument(arguments, 2));
  return VALUE_UNDEFINED;
}

const IntrinsicSpec data_view_constructor_spec = {
    .function = METHOD("DataView", construct, 1),
    .is_constructor = true,
    .members = MEMBERS(PROTOTYPE_MEMBER(INTRINSIC_DATA_VIEW_PROTOTYPE)),
};

#define ACCESSORS(type, kind) \
  METHOD_VARIANT("get" type, get, 1, kind), METHOD_VARIANT("set" type, set, 2, kind)

static const Member prototype_members[] = {
    CONSTRUCTOR_MEMBER(INTRINSIC_DATA_VIEW_CONSTRUCTOR),
    GETTER_VARIANT("buffer", get_property, VIEW_BUFFER),
    GETTER_VARIANT("byteLength", get_property, VIEW_BYTE_LENGTH),
    GETTER_VARIANT("byteOffset", get_property, VIEW_BYTE_OFFSET),
    ACCESSORS("Int8", CELL_INT8_ARRAY),
    ACCESSORS("Uint8", CELL_UINT8_ARRAY),
    ACCESSORS("Int16", CELL_INT16_ARRAY),
    ACCESSORS("Uint16", CELL_UINT16_ARRAY),
    ACCESSORS("Int32", CELL_INT32_ARRAY),
    ACCESSORS("Uint32", CELL_UINT32_ARRAY),
    ACCESSORS("Float16", CELL_FLOAT16_ARRAY),
    ACCESSORS("Float32", CELL_FLOAT32_ARRAY),
    ACCESSORS("Float64", CELL_FLOAT64_ARRAY),
    ACCESSORS("BigInt64", CELL_BIGINT64_ARRAY),
    ACCESSORS("BigUint64", CELL_BIGUINT64_ARRAY),
    TO_STRING_TAG("DataView"),
    {},
};

const IntrinsicSpec data_view_prototype_spec = {.members = prototype_members};
