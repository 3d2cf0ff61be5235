// The C part of Buffer: conversions, copies and searches. modules/buffer.js checks arguments as Node does;
// these functions only keep within the bytes that exist, whatever a script has made `length` say.
#include "runtime/host/buffer.h"

#include "runtime/host/host.h"
#include "runtime/objects/convert.h"
#include "runtime/objects/error.h"
#include "support/text_search.h"

typedef struct Bytes {
  uint8_t *data;
  size_t size;
} Bytes;

static size_t clamp(Value position, size_t fallback, size_t size) {
  if (!value_is_number(position)) return fallback;
  double number = value_as_number(position);
  return number >= (double)size ? size : number > 0 ? (size_t)number : 0;
}

// The bytes from `start` to `end` of a view or an array buffer. Any other value has none.
static Bytes bytes_between(Value value, Value start, Value end) {
  Bytes bytes = {};
  if (value_is(value, CELL_ARRAY_BUFFER)) {
    const ArrayBuffer *buffer = value_as_cell(value);
    bytes = (Bytes){buffer->data, buffer->length};
  } else if (typed_array_if(value) || value_is(value, CELL_DATA_VIEW)) {
    const TypedArray *view = value_as_cell(value);
    bytes = (Bytes){view->data, view_byte_length(view)};
  }
  size_t last = clamp(end, bytes.size, bytes.size), first = clamp(start, 0, last);
  return first < last ? (Bytes){bytes.data + first, last - first} : (Bytes){(uint8_t *)""};
}

// Three arguments from `first` on: a view, and optionally a start and an end.
static Bytes bytes_argument(Arguments arguments, size_t first) {
  return bytes_between(argument(arguments, first), argument(arguments, first + 1),
                       argument(arguments, first + 2));
}

static Object *prototype_argument(Arguments arguments) {
  return value_is_object(argument(arguments, 0)) ? value_as_cell(arguments.values[0]) : NULL;
}

TypedArray *node_buffer_create(Engine *engine, uint64_t size) {
  Value buffer = built_in_call(engine, "buffer", "SlowBuffer", ARGUMENTS(value_from_number((double)size)));
  if (buffer == VALUE_EXCEPTION) return NULL;
  if (value_is(buffer, CELL_UINT8_ARRAY) && typed_array_if(buffer)->length == size)
    return value_as_cell(buffer);
  return typed_array_create(engine, CELL_UINT8_ARRAY, size, NULL);
}

Encoding node_buffer_encoding(Engine *engine, Value name) {
  if (value_is_nullish(name)) return ENCODING_UTF8;
  String *string = value_to_string(engine, name);
  if (!string) return ENCODING_UNKNOWN;
  Encoding encoding = string->length ? encoding_find(string_text(engine, string)) : ENCODING_UTF8;
  if (encoding == ENCODING_UNKNOWN) {
    Value error = built_in_call(engine, "internal/errors", "unknownEncoding", ARGUMENTS(name));
    if (error != VALUE_EXCEPTION) throw_value(engine, error);
  }
  return encoding;
}

#define TRY_ENCODING(name)                                 \
  ({                                                       \
    Encoding tried = node_buffer_encoding(engine, name);   \
    if (tried == ENCODING_UNKNOWN) return VALUE_EXCEPTION; \
    tried;                                                 \
  })
#define TRY_TEXT(value) string_text(engine, TRY_OK(value_to_string(engine, value)))

// (name): the encoding's own name, or undefined.
static BUILTIN(name_encoding) {
  Encoding encoding = encoding_find(TRY_TEXT(argument(arguments, 0)));
  return encoding == ENCODING_UNKNOWN ? VALUE_UNDEFINED : host_string(engine, encoding_name(encoding));
}

// (prototype, size)
static BUILTIN(allocate) {
  size_t size = clamp(argument(arguments, 1), 0, ARRAY_BUFFER_MAX_LENGTH + 1);
  return value_from_result(typed_array_create(engine, CELL_UINT8_ARRAY, size, prototype_argument(arguments)));
}

// (prototype, view, start, end): another view of those bytes. Negative positions count from the end.
static BUILTIN(share) {
  TypedArray *array = typed_array_if(argument(arguments, 1));
  if (!array) return throw_type_error(engine, "argument must be a buffer");
  uint64_t size = view_byte_length(array), start, end;
  TRY_OK(value_to_relative_index(engine, argument(arguments, 2), size, 0, &start));
  TRY_OK(value_to_relative_index(engine, argument(arguments, 3), size, size, &end));
  ArrayBuffer *buffer = TRY_OK(typed_array_buffer(engine, array));
  if (view_is_out_of_bounds(array) || view_byte_length(array) < size)
    return throw_type_error(engine, "Cannot perform Construct on a detached ArrayBuffer");
  return value_from_result(view_create(engine, CELL_UINT8_ARRAY, prototype_argument(arguments), buffer,
                                       array->byte_offset + start, MAX(start, end) - start));
}

// (prototype, string, encoding)
static BUILTIN(encode) {
  Text text = TRY_TEXT(argument(arguments, 1));
  Encoding encoding = TRY_ENCODING(argument(arguments, 2));
  TypedArray *array = TRY_OK(typed_array_create(engine, CELL_UINT8_ARRAY, encoding_measure(encoding, text),
                                                prototype_argument(arguments)));
  array->length = array->declared_length = encoding_write(encoding, text, array->data, array->length);
  return value_from_cell(array);
}

// (encoding, view, start, end)
static BUILTIN(decode) {
  Encoding encoding = TRY_ENCODING(argument(arguments, 0));
  Bytes bytes = bytes_argument(arguments, 1);
  return value_from_result(encoding_decode(engine, encoding, bytes.data, bytes.size));
}

// (string, encoding)
static BUILTIN(measure) {
  Text text = TRY_TEXT(argument(arguments, 0));
  return value_from_int64((int64_t)encoding_measure(TRY_ENCODING(argument(arguments, 1)), text));
}

// (string, encoding, view, start, end)
static BUILTIN(write_text) {
  Text text = TRY_TEXT(argument(arguments, 0));
  Encoding encoding = TRY_ENCODING(argument(arguments, 1));
  Bytes bytes = bytes_argument(arguments, 2);
  return value_from_int64((int64_t)encoding_write(encoding, text, bytes.data, bytes.size));
}

// (source, start, end, target, start, end)
static BUILTIN(copy) {
  Bytes source = bytes_argument(arguments, 0), target = bytes_argument(arguments, 3);
  size_t size = MIN(source.size, target.size);
  if (size) memmove(target.data, source.data, size);
  return value_from_int64((int64_t)size);
}

// (view, start, end, view, start, end)
static BUILTIN(compare) {
  Bytes left = bytes_argument(arguments, 0), right = bytes_argument(arguments, 3);
  int order = memcmp(left.data, right.data, MIN(left.size, right.size));
  return value_from_int32(order ? (order > 0) - (order < 0)
                                : (left.size > right.size) - (left.size < right.size));
}

// (view, needle, from, forward), where the needle is a view or a byte.
static BUILTIN(find) {
  Bytes bytes = bytes_between(argument(arguments, 0), VALUE_UNDEFINED, VALUE_UNDEFINED);
  uint8_t byte = (uint8_t)argument(arguments, 1);
  Bytes needle = value_is_int32(argument(arguments, 1))
                     ? (Bytes){&byte, 1}
                     : bytes_between(argument(arguments, 1), VALUE_UNDEFINED, VALUE_UNDEFINED);
  size_t from = clamp(argument(arguments, 2), 0, bytes.size);
  if (needle.size > bytes.size) return value_from_int32(-1);
  if (argument(arguments, 3) == VALUE_TRUE) {
    const uint8_t *found = memmem(bytes.data + from, bytes.size - from, needle.data, needle.size);
    return value_from_int64(found ? found - bytes.data : -1);
  }
  if (bytes.size > INT32_MAX) return throw_range_error(engine, "Cannot search backward in more than 2 GiB");
  return value_from_int32(text_find_last((Text){bytes.data, (uint32_t)bytes.size},
                                         (Text){needle.data, (uint32_t)needle.size}, (uint32_t)from));
}

// A variant of read_number and write_number is a size in bytes with these flags.
enum { NUMBER_SIZE = 15, NUMBER_SIGNED = 16, NUMBER_FLOAT = 32, NUMBER_BIG_ENDIAN = 64 };

// Where a number is, or NULL once the script's part has thrown the right error.
static uint8_t *locate(Engine *engine, Value receiver, Value offset, size_t size) {
  const TypedArray *array = typed_array_if(receiver);
  uint64_t length = array ? view_byte_length(array) : 0;
  double position = offset == VALUE_UNDEFINED ? 0 : value_is_number(offset) ? value_as_number(offset) : -1;
  if (array && position >= 0 && position + (double)size <= (double)length &&
      position == (double)(int64_t)position)
    return (uint8_t *)array->data + (int64_t)position;
  Value error = built_in_call(engine, "internal/errors", "outsideBuffer",
                              ARGUMENTS(offset, value_from_int64((int64_t)length - (int64_t)size)));
  if (error != VALUE_EXCEPTION) throw_value(engine, error);
  return NULL;
}

static uint64_t in_order(uint64_t bits, uint8_t variant) {
  return variant & NUMBER_BIG_ENDIAN ? __builtin_bswap64(bits) >> (64 - 8 * (variant & NUMBER_SIZE)) : bits;
}

static CellKind number_kind(uint8_t variant) {
  bool is_signed = variant & NUMBER_SIGNED;
  switch (variant & (NUMBER_SIZE | NUMBER_FLOAT)) {
  case 1: return is_signed ? CELL_INT8_ARRAY : CELL_UINT8_ARRAY;
  case 2: return is_signed ? CELL_INT16_ARRAY : CELL_UINT16_ARRAY;
  case 4: return is_signed ? CELL_INT32_ARRAY : CELL_UINT32_ARRAY;
  case 4 | NUMBER_FLOAT: return CELL_FLOAT32_ARRAY;
  default: return CELL_FLOAT64_ARRAY;
  }
}

// One number, as any of the types that an element has.
typedef union Element {
  uint64_t bits;
  uint32_t word;
  uint16_t half;
  float single;
  double number;
} Element;

static void copy_number(void *target, const void *source, size_t size) {
  switch (size) {
  case 1: memcpy(target, source, 1); break;
  case 2: memcpy(target, source, 2); break;
  case 4: memcpy(target, source, 4); break;
  default: memcpy(target, source, 8);
  }
}

static BUILTIN(read_number) {
  uint8_t variant = builtin_variant(callee);
  uint64_t bits = 0;
  copy_number(&bits, TRY_OK(locate(engine, receiver, argument(arguments, 0), variant & NUMBER_SIZE)),
              variant & NUMBER_SIZE);
  Element element;
  memcpy(&element, &(uint64_t){in_order(bits, variant)}, sizeof(element));
  return element_load(engine, number_kind(variant), &element, 0);
}

static BUILTIN(write_number) {
  uint8_t variant = builtin_variant(callee), size = variant & NUMBER_SIZE;
  double number;
  TRY_OK(value_to_number(engine, argument(arguments, 0), &number));
  if (!(variant & NUMBER_FLOAT)) {
    int64_t least = variant & NUMBER_SIGNED ? -(INT64_C(1) << (8 * size - 1)) : 0;
    int64_t most = least + (INT64_C(1) << 8 * size) - 1;
    if (number < (double)least || number > (double)most)
      return throw_value(engine,
                         TRY(built_in_call(engine, "internal/errors", "outsideInterval",
                                           ARGUMENTS(value_from_number(number), value_from_int64(least),
                                                     value_from_int64(most)))));
  }
  uint8_t *place = TRY_OK(locate(engine, receiver, argument(arguments, 1), size));
  Element element = {};
  element_store(number_kind(variant), &element, 0, value_from_number(number));
  uint64_t bits;
  memcpy(&bits, &element, sizeof(bits));
  copy_number(place, &(uint64_t){in_order(bits, variant)}, size);
  return value_from_int64(place + size - (uint8_t *)typed_array_if(receiver)->data);
}

#define ACCESSORS(name, variant)                                               \
  {{read_number}, "read" name, MEMBER_METHOD, PROPERTY_DEFAULT, 0, variant}, { \
    {write_number}, "write" name, MEMBER_METHOD, PROPERTY_DEFAULT, 1, variant  \
  }
#define BOTH_ORDERS(name, variant) \
  ACCESSORS(name "LE", variant), ACCESSORS(name "BE", (variant) | NUMBER_BIG_ENDIAN)

static const Member accessors[] = {
    ACCESSORS("UInt8", 1),
    ACCESSORS("Uint8", 1),
    ACCESSORS("Int8", 1 | NUMBER_SIGNED),
    BOTH_ORDERS("UInt16", 2),
    BOTH_ORDERS("Uint16", 2),
    BOTH_ORDERS("Int16", 2 | NUMBER_SIGNED),
    BOTH_ORDERS("UInt32", 4),
    BOTH_ORDERS("Uint32", 4),
    BOTH_ORDERS("Int32", 4 | NUMBER_SIGNED),
    BOTH_ORDERS("Float", 4 | NUMBER_FLOAT),
    BOTH_ORDERS("Double", 8 | NUMBER_FLOAT),
    {},
};

static const Member members[] = {
    METHOD("nameEncoding", name_encoding, 1),
    METHOD("allocate", allocate, 2),
    METHOD("share", share, 4),
    METHOD("encode", encode, 3),
    METHOD("decode", decode, 4),
    METHOD("measure", measure, 2),
    METHOD("write", write_text, 5),
    METHOD("copy", copy, 6),
    METHOD("compare", compare, 6),
    METHOD("find", find, 4),
    {},
};

Value buffer_binding_create(Engine *engine) {
  Object *binding = host_object(engine, members);
  Object *prototype = object_create(engine, intrinsic(engine, INTRINSIC_UINT8_ARRAY_PROTOTYPE));
  object_add_members(engine, prototype, accessors);
  host_add(engine, binding, "prototype", value_from_cell(prototype));
  return value_from_cell(binding);
}
