// ArrayBuffer.
#include "runtime/builtins/array/methods.h"
#include "runtime/builtins/typed_array/typed_methods.h"

static bool has_flag(const ArrayBuffer *buffer, uint8_t flag) {
  return buffer->object.cell.flags & flag;
}

static ArrayBuffer *require_buffer(Engine *engine, const Function *callee, Value value) {
  if (value_is(value, CELL_ARRAY_BUFFER)) return value_as_cell(value);
  throw_incompatible(engine, callee, "ArrayBuffer", value);
  return NULL;
}

static ArrayBuffer *require_attached(Engine *engine, const Function *callee, Value value) {
  ArrayBuffer *buffer = require_buffer(engine, callee, value);
  if (!buffer || !has_flag(buffer, BUFFER_DETACHED)) return buffer;
  throw_detached(engine, callee);
  return NULL;
}

static void make_resizable(ArrayBuffer *buffer, uint64_t max_length) {
  buffer->object.cell.flags |= BUFFER_RESIZABLE;
  buffer->max_length = max_length;
}

static BUILTIN(construct) {
  if (new_target == VALUE_UNDEFINED)
    return throw_type_error(engine, "Constructor ArrayBuffer requires 'new'");
  uint64_t length, max_length = 0;
  TRY_OK(value_to_index(engine, argument(arguments, 0), "array buffer length", &length));
  Value options = argument(arguments, 1);
  Value maximum = value_is_object(options) ? TRY(value_get(engine, options, NAME_KEY(engine, maxByteLength)))
                                           : VALUE_UNDEFINED;
  if (maximum != VALUE_UNDEFINED) {
    TRY_OK(value_to_index(engine, maximum, "array buffer max length", &max_length));
    if (length > max_length) return throw_range_error(engine, "Invalid array buffer max length");
  }
  Object *prototype =
      TRY_OK(prototype_from_constructor(engine, new_target, INTRINSIC_ARRAY_BUFFER_PROTOTYPE));
  if (max_length > ARRAY_BUFFER_MAX_LENGTH)
    return throw_range_error(engine, "Invalid array buffer max length");
  ArrayBuffer *buffer = TRY_OK(array_buffer_create(engine, length, prototype));
  if (maximum != VALUE_UNDEFINED) make_resizable(buffer, max_length);
  return value_from_cell(buffer);
}

static BUILTIN(is_view) {
  return value_from_boolean(typed_array_if(argument(arguments, 0)) ||
                            value_is(argument(arguments, 0), CELL_DATA_VIEW));
}

static BUILTIN(get_byte_length) {
  return value_from_length(TRY_OK(require_buffer(engine, callee, receiver))->length);
}

static BUILTIN(get_max_byte_length) {
  return value_from_length(TRY_OK(require_buffer(engine, callee, receiver))->max_length);
}

static BUILTIN(get_flag) {
  return value_from_boolean(
      has_flag(TRY_OK(require_buffer(engine, callee, receiver)), builtin_variant(callee)));
}

static BUILTIN(resize) {
  ArrayBuffer *buffer = TRY_OK(require_buffer(engine, callee, receiver));
  if (!has_flag(buffer, BUFFER_RESIZABLE)) return throw_incompatible(engine, callee, "ArrayBuffer", receiver);
  uint64_t length;
  TRY_OK(value_to_index(engine, argument(arguments, 0), "array buffer length", &length));
  TRY_OK(require_attached(engine, callee, receiver));
  if (length > buffer->max_length)
    return throw_range_error(engine, "ArrayBuffer.prototype.resize: Invalid length parameter");
  TRY_OK(array_buffer_resize(engine, buffer, length));
  return VALUE_UNDEFINED;
}

static BUILTIN(slice) {
  ArrayBuffer *buffer = TRY_OK(require_attached(engine, callee, receiver));
  uint64_t start, end;
  TRY_OK(sequence_range(engine, arguments, 0, buffer->length, &start, &end));
  Value constructor = TRY(species_constructor(engine, &buffer->object, INTRINSIC_ARRAY_BUFFER_CONSTRUCTOR));
  Value result =
      TRY(value_construct(engine, constructor, ARGUMENTS(value_from_length(end - start)), constructor));
  ArrayBuffer *copy = TRY_OK(require_attached(engine, callee, result));
  if (copy == buffer)
    return throw_type_error(engine, "ArrayBuffer subclass returned this from species constructor");
  if (copy->length < end - start)
    return throw_type_error(engine, "Derived ArrayBuffer constructor created a buffer which was too small");
  TRY_OK(require_attached(engine, callee, receiver));
  if (start < buffer->length) memcpy(copy->data, buffer->data + start, MIN(end, buffer->length) - start);
  return result;
}

// The variant is the flag that the new buffer may keep.
static BUILTIN(transfer) {
  ArrayBuffer *buffer = TRY_OK(require_buffer(engine, callee, receiver));
  uint64_t length = buffer->length, max_length = buffer->max_length;
  if (argument(arguments, 0) != VALUE_UNDEFINED)
    TRY_OK(value_to_index(engine, arguments.values[0], "array buffer length", &length));
  TRY_OK(require_attached(engine, callee, receiver));
  bool is_resizable = has_flag(buffer, builtin_variant(callee));
  if (is_resizable && length > max_length) return throw_range_error(engine, "Invalid array buffer length");
  ArrayBuffer *result = TRY_OK(array_buffer_transfer(engine, buffer, length));
  if (is_resizable) make_resizable(result, max_length);
  return value_from_cell(result);
}

const IntrinsicSpec array_buffer_constructor_spec = {
    .function = METHOD("ArrayBuffer", construct, 1),
    .is_constructor = true,
    .members = MEMBERS(PROTOTYPE_MEMBER(INTRINSIC_ARRAY_BUFFER_PROTOTYPE), METHOD("isView", is_view, 1),
                       GETTER("@species", builtin_return_receiver)),
};

static const Member prototype_members[] = {
    CONSTRUCTOR_MEMBER(INTRINSIC_ARRAY_BUFFER_CONSTRUCTOR),
    GETTER("byteLength", get_byte_length),
    METHOD("slice", slice, 2),
    GETTER("maxByteLength", get_max_byte_length),
    GETTER_VARIANT("resizable", get_flag, BUFFER_RESIZABLE),
    METHOD("resize", resize, 1),
    METHOD_VARIANT("transfer", transfer, 0, BUFFER_RESIZABLE),
    METHOD("transferToFixedLength", transfer, 0),
    GETTER_VARIANT("detached", get_flag, BUFFER_DETACHED),
    TO_STRING_TAG("ArrayBuffer"),
    {},
};

const IntrinsicSpec array_buffer_prototype_spec = {.members = prototype_members};
