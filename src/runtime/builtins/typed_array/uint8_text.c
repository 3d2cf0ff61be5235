// Uint8Array to and from base64 and hexadecimal.
#include "runtime/builtins/options_object.h"
#include "runtime/builtins/typed_array/typed_methods.h"
#include "support/byte_text.h"

static TypedArray *require_bytes(Engine *engine, const Function *callee, Value receiver) {
  if (value_is(receiver, CELL_UINT8_ARRAY)) return value_as_cell(receiver);
  throw_incompatible(engine, callee, "Uint8Array", receiver);
  return NULL;
}

static bool read_alphabet(Engine *engine, Value options, uint8_t *url_safe) {
  return options_object_choose(engine, options, "alphabet", CHOICES("base64", "base64url"), url_safe);
}

BUILTIN(uint8_array_to_base64) {
  const TypedArray *array = TRY_OK(require_bytes(engine, callee, receiver));
  uint8_t url_safe;
  TRY_OK(read_alphabet(engine, argument(arguments, 0), &url_safe));
  bool padded = !is_truthy(TRY(options_object_get(engine, argument(arguments, 0), "omitPadding")));
  TRY_OK(typed_array_validate(engine, callee, receiver));
  void *units;
  String *string = TRY_OK(string_allocate(engine, base64_length(array->length, padded), false, &units));
  base64_encode(array->data, array->length, url_safe, padded, units);
  return value_from_cell(string);
}

BUILTIN(uint8_array_to_hex) {
  TRY_OK(require_bytes(engine, callee, receiver));
  const TypedArray *array = TRY_OK(typed_array_validate(engine, callee, receiver));
  void *units;
  String *string = TRY_OK(string_allocate(engine, 2 * array->length, false, &units));
  hex_encode(array->data, array->length, units);
  return value_from_cell(string);
}

// The string to decode.
static String *require_input(Engine *engine, const Function *callee, Value receiver, Value input) {
  if (builtin_variant(callee) == DECODE_INTO_RECEIVER && !require_bytes(engine, callee, receiver))
    return NULL;
  if (value_is_string(input)) return value_as_cell(input);
  throw_type_error(engine, "input argument must be a string");
  return NULL;
}

// A new array has room to spare, so that decoding never stops early.
static TypedArray *find_target(Engine *engine, const Function *callee, Value receiver, size_t most) {
  return builtin_variant(callee) == DECODE_INTO_RECEIVER
             ? typed_array_validate(engine, callee, receiver)
             : typed_array_create(engine, CELL_UINT8_ARRAY, most + 3, NULL);
}

static Value finish_decoding(Engine *engine, const Function *callee, TypedArray *target, Decoded decoded,
                             const char *format) {
  if (decoded.is_malformed) return throw_syntax_error(engine, "Input string is not valid %s", format);
  if (builtin_variant(callee) == DECODE_TO_NEW) {
    target->length = target->declared_length = decoded.written;
    return value_from_cell(target);
  }
  Object *result = object_create_plain(engine);
  object_add(engine, result, key_from_ascii(engine, "read"), value_from_length(decoded.read),
             PROPERTY_DEFAULT);
  object_add(engine, result, key_from_ascii(engine, "written"), value_from_length(decoded.written),
             PROPERTY_DEFAULT);
  return value_from_cell(result);
}

BUILTIN(uint8_array_from_base64) {
  Text text = string_text(engine, TRY_OK(require_input(engine, callee, receiver, argument(arguments, 0))));
  uint8_t url_safe, last_chunk;
  TRY_OK(read_alphabet(engine, argument(arguments, 1), &url_safe));
  TRY_OK(options_object_choose(engine, argument(arguments, 1), "lastChunkHandling",
                               CHOICES("loose", "strict", "stop-before-partial"), &last_chunk));
  TypedArray *target = TRY_OK(find_target(engine, callee, receiver, (size_t)text.length * 3 / 4));
  return finish_decoding(engine, callee, target,
                         base64_decode(text, url_safe, last_chunk, target->data, target->length), "base64");
}

BUILTIN(uint8_array_from_hex) {
  Text text = string_text(engine, TRY_OK(require_input(engine, callee, receiver, argument(arguments, 0))));
  TypedArray *target = TRY_OK(find_target(engine, callee, receiver, text.length / 2));
  return finish_decoding(engine, callee, target, hex_decode(text, target->data, target->length),
                         "hexadecimal");
}
