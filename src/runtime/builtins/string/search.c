// Finding one string in another.
#include "runtime/builtins/regexp/matching.h"
#include "runtime/builtins/string/string.h"

BUILTIN(string_index_of) {
  String *string = TRY_OK(string_receiver(engine, callee, receiver));
  String *sought = TRY_OK(string_argument(engine, arguments, 0));
  int64_t position;
  TRY_OK(string_integer_argument(engine, arguments, 1, 0, &position));
  return value_from_int32(
      text_find(string_text(engine, string), string_text(engine, sought), string_clamp(string, position)));
}

BUILTIN(string_last_index_of) {
  String *string = TRY_OK(string_receiver(engine, callee, receiver));
  String *sought = TRY_OK(string_argument(engine, arguments, 0));
  double position;
  TRY_OK(value_to_number(engine, argument(arguments, 1), &position));
  uint32_t from = position < string->length ? (uint32_t)MAX(position, 0) : string->length;
  return value_from_int32(text_find_last(string_text(engine, string), string_text(engine, sought), from));
}

BUILTIN(string_contains) {
  String *string = TRY_OK(string_receiver(engine, callee, receiver));
  if (!value_is_string(argument(arguments, 0)) &&
      TRY_OUTCOME(value_is_regexp(engine, argument(arguments, 0))))
    return throw_type_error(engine, "First argument to String.prototype.%s must not be a regular expression",
                            ((const Member *)callee->info)->name);
  Text sought = string_text(engine, TRY_OK(string_argument(engine, arguments, 0)));
  uint8_t where = builtin_variant(callee);
  int64_t position;
  TRY_OK(string_integer_argument(engine, arguments, 1, where == STRING_AT_END ? INT32_MAX : 0, &position));
  uint32_t index = string_clamp(string, position);
  Text text = string_text(engine, string);
  if (where == STRING_ANYWHERE) return value_from_boolean(text_find(text, sought, index) >= 0);
  return value_from_boolean(
      text_occurs_at(text, sought, where == STRING_AT_END ? index - sought.length : index));
}
