// Making, telling apart and converting values.
#include "runtime/api/api.h"
#include "runtime/builtins/json/json.h"
#include "runtime/objects/array.h"
#include "runtime/objects/bigint.h"
#include "runtime/objects/convert.h"

#include <math.h>

const char *api_take_text(Engine *engine, Buffer *text, size_t *size) {
  if (size) *size = text->size;
  return host_take_string(engine, text);
}

GpValue gp_number(double number) {
  return isnan(number) ? value_from_foreign_double(number) : value_from_number(number);
}

GpValue gp_bigint(GpEngine *instance, int64_t integer) {
  API_ENTER(instance);
  return value_from_result(bigint_from_int64(engine, integer));
}

GpValue gp_string(GpEngine *instance, const char *text, size_t size) {
  API_ENTER(instance);
  return value_from_result(size ? string_from_utf8(engine, text, api_text_size(text, size))
                                : engine->empty_string);
}

GpValue gp_symbol(GpEngine *instance, const char *description) {
  API_ENTER(instance);
  return value_from_cell(
      symbol_create(engine, description ? value_as_cell(TRY(host_string(engine, description))) : NULL, 0));
}

GpValue gp_object(GpEngine *instance) {
  API_ENTER(instance);
  return value_from_cell(object_create_plain(engine));
}

GpValue gp_array(GpEngine *instance, size_t count, const GpValue *elements) {
  API_ENTER(instance);
  TRY_OK(api_accepts(engine, (Arguments){elements, count}));
  return value_from_result(count ? array_from_values(engine, elements, count) : array_create(engine, 0));
}

GpValue gp_global(GpEngine *instance) {
  API_ENTER(instance);
  return value_from_cell(intrinsic(engine, INTRINSIC_GLOBAL_OBJECT));
}

GpValue gp_parse_json(GpEngine *instance, const char *text, size_t size) {
  API_ENTER(instance);
  return json_parse(engine, value_as_cell(TRY(gp_string(instance, text, size))), NULL);
}

GpType gp_type(GpValue value) {
  if (value_is_number(value)) return GP_IS_NUMBER;
  if (value_is_boolean(value)) return GP_IS_BOOLEAN;
  if (value == VALUE_EXCEPTION) return GP_IS_EXCEPTION;
  if (!value || !value_is_cell(value)) return value == VALUE_NULL ? GP_IS_NULL : GP_IS_UNDEFINED;
  switch (value_kind(value)) {
  case CELL_STRING: return GP_IS_STRING;
  case CELL_SYMBOL: return GP_IS_SYMBOL;
  case CELL_BIGINT: return GP_IS_BIGINT;
  case CELL_ARRAY:
  case CELL_SLOW_ARRAY: return GP_IS_ARRAY;
  case CELL_ERROR: return GP_IS_ERROR;
  case CELL_PROMISE: return GP_IS_PROMISE;
  case CELL_ARRAY_BUFFER: return GP_IS_ARRAY_BUFFER;
  case CELL_DATA_VIEW: return GP_IS_VIEW;
  default:
    return value_is_callable(value)                 ? GP_IS_FUNCTION
           : kind_is_typed_array(value_kind(value)) ? GP_IS_VIEW
                                                    : GP_IS_OBJECT;
  }
}

bool gp_equals(GpEngine *instance, GpValue left, GpValue right) {
  API_ENTER(instance);
  return left != VALUE_EXCEPTION && right != VALUE_EXCEPTION && value_strict_equals(engine, left, right);
}

bool gp_to_boolean(GpValue value) {
  return value != VALUE_EXCEPTION && value_to_boolean(value);
}

bool gp_to_number(GpEngine *instance, GpValue value, double *number) {
  if (LIKELY(value_is_number(value))) {
    *number = value_as_number(value);
    return true;
  }
  API_ENTER(instance);
  return API_ACCEPTS(value) && value_to_number(engine, value, number);
}

bool gp_to_int32(GpEngine *instance, GpValue value, int32_t *integer) {
  if (LIKELY(value_is_int32(value))) {
    *integer = value_as_int32(value);
    return true;
  }
  API_ENTER(instance);
  return API_ACCEPTS(value) && value_to_int32(engine, value, integer);
}

bool gp_to_int64(GpEngine *instance, GpValue value, int64_t *integer) {
  API_ENTER(instance);
  if (!API_ACCEPTS(value) || (value = value_to_numeric(engine, value)) == VALUE_EXCEPTION) return false;
  bool fits;
  if (value_is_number(value)) {
    double number = value_as_number(value);
    fits = number >= -0x1p63 && number < 0x1p63 && trunc(number) == number;
    if (fits) *integer = (int64_t)number;
  } else {
    const BigInt *bigint = value_as_cell(value);
    int64_t low = (int64_t)bigint_to_uint64(bigint);
    fits = bigint->length <= 1 && (low < 0) == bigint->negative;
    if (fits) *integer = low;
  }
  if (!fits) throw_range_error(engine, "%V is not a 64-bit integer", value);
  return fits;
}

const char *gp_to_string(GpEngine *instance, GpValue value, size_t *size) {
  API_ENTER(instance);
  String *string = API_ACCEPTS(value) ? value_to_string(engine, value) : NULL;
  if (!string) return NULL;
  Buffer text = {};
  string_append_utf8(engine, &text, string);
  return api_take_text(engine, &text, size);
}

const char *gp_to_json(GpEngine *instance, GpValue value, size_t *size) {
  API_ENTER(instance);
  if (!API_ACCEPTS(value)) return NULL;
  Value json = json_stringify(engine, value, VALUE_UNDEFINED, VALUE_UNDEFINED);
  if (json == VALUE_UNDEFINED) json = throw_type_error(engine, "%V has no JSON form", value);
  return gp_to_string(instance, json, size);
}
