// Type conversions.
#include "runtime/objects/convert.h"

#include "runtime/objects/bigint.h"
#include "runtime/objects/error.h"
#include "runtime/objects/function.h"
#include "support/number.h"

#include <math.h>

static const double max_safe_integer = 0x1p53 - 1;

bool value_to_boolean(Value value) {
  if (value_is_int32(value)) return value_as_int32(value);
  if (value_is_number(value)) return fabs(value_as_double(value)) > 0;
  if (!value_is_cell(value)) return value == VALUE_TRUE;
  switch (value_kind(value)) {
  case CELL_STRING: return ((String *)value_as_cell(value))->length;
  case CELL_BIGINT: return ((BigInt *)value_as_cell(value))->length;
  default: return true;
  }
}

static Value throw_not_primitive(Engine *engine) {
  return throw_type_error(engine, "Cannot convert object to primitive value");
}

Value ordinary_to_primitive(Engine *engine, Object *object, Hint hint) {
  for (int attempt = 0; attempt < 2; attempt++) {
    Key name =
        (hint == HINT_STRING) == (attempt == 0) ? NAME_KEY(engine, toString) : NAME_KEY(engine, valueOf);
    Value method = TRY(object_get(engine, object, name));
    if (!value_is_callable(method)) continue;
    Value result = function_call(engine, value_as_cell(method), value_from_cell(object), NO_ARGUMENTS);
    if (!value_is_object(result)) return result;
  }
  return throw_not_primitive(engine);
}

Value value_to_primitive(Engine *engine, Value value, Hint hint) {
  static const KnownKey hint_names[] = {KNOWN_NAME_default, KNOWN_NAME_number, KNOWN_NAME_string};
  if (!value_is_object(value)) return value;
  Value method = TRY(value_get_method(engine, value, SYMBOL_KEY(engine, toPrimitive)));
  if (method == VALUE_UNDEFINED) return ordinary_to_primitive(engine, value_as_cell(value), hint);
  Value result = function_call(engine, value_as_cell(method), value,
                               ARGUMENTS(known_key(engine, hint_names[hint]).bits));
  return value_is_object(result) ? throw_not_primitive(engine) : result;
}

Value value_to_numeric(Engine *engine, Value value) {
  if (value_is_number(value)) return value;
  if (value_is_object(value)) value = TRY(value_to_primitive(engine, value, HINT_NUMBER));
  switch (value_kind(value)) {
  case CELL_STRING: return value_from_number(number_parse(string_text(engine, value_as_cell(value))));
  case CELL_SYMBOL: return throw_type_error(engine, "Cannot convert a Symbol value to a number");
  case CELL_BIGINT: return value;
  default: return value_is_number(value) ? value : value_from_number(immediate_to_number(value));
  }
}

bool value_to_number(Engine *engine, Value value, double *number) {
  if (UNLIKELY(!value_is_number(value))) {
    value = value_to_numeric(engine, value);
    if (value_is_cell(value)) throw_type_error(engine, "Cannot convert a BigInt value to a number");
    if (!value_is_number(value)) return false;
  }
  *number = value_as_number(value);
  return true;
}

Value value_to_bigint(Engine *engine, Value value) {
  value = TRY(value_to_primitive(engine, value, HINT_NUMBER));
  if (value_is(value, CELL_BIGINT)) return value;
  if (value_is_boolean(value)) return value_from_cell(bigint_from_uint64(engine, value == VALUE_TRUE));
  if (!value_is_string(value)) return throw_type_error(engine, "Cannot convert %V to a BigInt", value);
  Value result = bigint_parse(engine, string_text(engine, value_as_cell(value)));
  if (result != VALUE_UNDEFINED) return result;
  return throw_syntax_error(engine, "Cannot convert %S to a BigInt", value_as_cell(value));
}

static KnownKey constant_name(Value value) {
  if (value_is_boolean(value)) return value == VALUE_TRUE ? KNOWN_NAME_true : KNOWN_NAME_false;
  return value == VALUE_NULL ? KNOWN_NAME_null : KNOWN_NAME_undefined;
}

String *value_to_string(Engine *engine, Value value) {
  if (value_is_number(value)) return string_from_number(engine, value_as_number(value));
  if (!value_is_cell(value)) return value_as_cell(known_key(engine, constant_name(value)).bits);
  switch (value_kind(value)) {
  case CELL_STRING: return value_as_cell(value);
  case CELL_BIGINT: return bigint_to_string(engine, value_as_cell(value), 10);
  case CELL_SYMBOL: throw_type_error(engine, "Cannot convert a Symbol value to a string"); return NULL;
  default:
    value = value_to_primitive(engine, value, HINT_STRING);
    return value == VALUE_EXCEPTION ? NULL : value_to_string(engine, value);
  }
}

Object *primitive_prototype(Engine *engine, Value value) {
  switch (value_kind(value)) {
  case CELL_STRING: return intrinsic(engine, INTRINSIC_STRING_PROTOTYPE);
  case CELL_SYMBOL: return intrinsic(engine, INTRINSIC_SYMBOL_PROTOTYPE);
  case CELL_BIGINT: return intrinsic(engine, INTRINSIC_BIGINT_PROTOTYPE);
  default:
    return intrinsic(engine,
                     value_is_number(value) ? INTRINSIC_NUMBER_PROTOTYPE : INTRINSIC_BOOLEAN_PROTOTYPE);
  }
}

Object *value_to_object(Engine *engine, Value value) {
  if (value_is_object(value)) return value_as_cell(value);
  if (value_is_nullish(value)) {
    throw_type_error(engine, "Cannot convert undefined or null to object");
    return NULL;
  }
  return &primitive_wrapper_create(engine, value, primitive_prototype(engine, value))->object;
}

Key value_to_key(Engine *engine, Value value) {
  if (value_is_string(value)) return key_from_string(engine, value_as_cell(value));
  if (value_is_number(value)) {
    double number = value_as_number(value);
    if (number >= 0 && number < UINT32_MAX && (uint32_t)number == number)
      return key_from_index((uint32_t)number);
  }
  value = value_to_primitive(engine, value, HINT_STRING);
  if (value_is(value, CELL_SYMBOL)) return (Key){value};
  String *string = value == VALUE_EXCEPTION ? NULL : value_to_string(engine, value);
  return string ? key_from_string(engine, string) : (Key){};
}

bool value_to_int32(Engine *engine, Value value, int32_t *integer) {
  double number = 0;
  if (!value_is_int32(value) && !value_to_number(engine, value, &number)) return false;
  *integer = value_is_int32(value) ? value_as_int32(value) : number_to_int32(number);
  return true;
}

bool value_to_integer(Engine *engine, Value value, double *integer) {
  if (!value_to_number(engine, value, integer)) return false;
  if (!value_is_int32(value)) *integer = isnan(*integer) ? 0 : trunc(*integer) + 0.0;
  return true;
}

bool value_to_length(Engine *engine, Value value, uint64_t *length) {
  double integer;
  if (!value_to_integer(engine, value, &integer)) return false;
  *length = (uint64_t)(int64_t)MIN(MAX(integer, 0), max_safe_integer);
  return true;
}

bool value_to_index(Engine *engine, Value value, const char *what, uint64_t *index) {
  double integer;
  if (!value_to_integer(engine, value, &integer)) return false;
  if (integer < 0 || integer > max_safe_integer) {
    throw_range_error(engine, "Invalid %s: %V", what, value_from_number(integer));
    return false;
  }
  *index = (uint64_t)(int64_t)integer;
  return true;
}

bool value_to_relative_index(Engine *engine, Value value, uint64_t length, uint64_t fallback,
                             uint64_t *index) {
  int64_t position;
  if (value_is_int32(value)) {
    position = value_as_int32(value);
  } else if (value == VALUE_UNDEFINED) {
    *index = fallback;
    return true;
  } else {
    double integer;
    if (!value_to_integer(engine, value, &integer)) return false;
    position = (int64_t)MIN(MAX(integer, -max_safe_integer), max_safe_integer);
  }
  *index = position < 0 ? (uint64_t)MAX((int64_t)length + position, 0) : MIN((uint64_t)position, length);
  return true;
}

TypeName value_type_name(Value value) {
  if (value_is_number(value)) return TYPE_NAME_NUMBER;
  if (value_is_boolean(value)) return TYPE_NAME_BOOLEAN;
  if (!value_is_cell(value)) return value == VALUE_NULL ? TYPE_NAME_OBJECT : TYPE_NAME_UNDEFINED;
  switch (value_kind(value)) {
  case CELL_STRING: return TYPE_NAME_STRING;
  case CELL_SYMBOL: return TYPE_NAME_SYMBOL;
  case CELL_BIGINT: return TYPE_NAME_BIGINT;
  default: return value_is_callable(value) ? TYPE_NAME_FUNCTION : TYPE_NAME_OBJECT;
  }
}

Value value_type_of(Engine *engine, Value value) {
  static const KnownKey names[] = {
      [TYPE_NAME_UNDEFINED] = KNOWN_NAME_undefined, [TYPE_NAME_OBJECT] = KNOWN_NAME_object,
      [TYPE_NAME_BOOLEAN] = KNOWN_NAME_boolean,     [TYPE_NAME_NUMBER] = KNOWN_NAME_number,
      [TYPE_NAME_STRING] = KNOWN_NAME_string,       [TYPE_NAME_SYMBOL] = KNOWN_NAME_symbol,
      [TYPE_NAME_BIGINT] = KNOWN_NAME_bigint,       [TYPE_NAME_FUNCTION] = KNOWN_NAME_function,
  };
  return known_key(engine, names[value_type_name(value)]).bits;
}
