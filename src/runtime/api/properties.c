// Properties and calls.
#include "runtime/api/api.h"
#include "runtime/interpreter/operations.h"
#include "runtime/objects/array.h"
#include "runtime/objects/convert.h"

static Value get(Engine *engine, Value object, Key key) {
  return key.bits ? value_get(engine, object, key) : VALUE_EXCEPTION;
}

static bool set(Engine *engine, Value object, Key key, Value value) {
  return key.bits && value_set(engine, object, key, value, true);
}

GpValue gp_get(GpEngine *instance, GpValue object, const char *name) {
  API_ENTER(instance);
  return API_ACCEPTS(object) ? get(engine, object, host_key(engine, name)) : VALUE_EXCEPTION;
}

bool gp_set(GpEngine *instance, GpValue object, const char *name, GpValue value) {
  API_ENTER(instance);
  return API_ACCEPTS(object, value) && set(engine, object, host_key(engine, name), value);
}

GpValue gp_get_keyed(GpEngine *instance, GpValue object, GpValue key) {
  API_ENTER(instance);
  return API_ACCEPTS(object, key) ? get(engine, object, value_to_key(engine, key)) : VALUE_EXCEPTION;
}

bool gp_set_keyed(GpEngine *instance, GpValue object, GpValue key, GpValue value) {
  API_ENTER(instance);
  return API_ACCEPTS(object, key, value) && set(engine, object, value_to_key(engine, key), value);
}

GpValue gp_has(GpEngine *instance, GpValue object, GpValue key) {
  API_ENTER(instance);
  return API_ACCEPTS(object, key) ? operation_in(engine, key, object) : VALUE_EXCEPTION;
}

bool gp_delete(GpEngine *instance, GpValue object, GpValue key) {
  API_ENTER(instance);
  return API_ACCEPTS(object, key) && operation_delete(engine, object, key, true) != VALUE_EXCEPTION;
}

GpValue gp_keys(GpEngine *instance, GpValue object) {
  API_ENTER(instance);
  TRY_OK(API_ACCEPTS(object));
  ValueList keys = {};
  TRY_OK(object_own_keys(engine, TRY_OK(value_to_object(engine, object)), KEYS_STRINGS | KEYS_ENUMERABLE_ONLY,
                         &keys));
  Array *names = TRY_OK(array_create(engine, keys.count));
  for (uint32_t index = 0; index < keys.count; index++)
    TRY_OK(array_push(engine, names, key_to_value(engine, (Key){keys.items[index]})));
  return value_from_cell(names);
}

GpValue gp_instance_of(GpEngine *instance, GpValue value, GpValue constructor) {
  API_ENTER(instance);
  TRY_OK(API_ACCEPTS(value, constructor));
  return value_from_boolean(TRY_OUTCOME(value_instance_of(engine, value, constructor)));
}

static Value define_accessor(Engine *engine, Value object, const char *name, Value getter, Value setter) {
  if (!value_is_object(object)) return throw_type_error(engine, "%V is not an object", object);
  if (getter != VALUE_UNDEFINED && !value_is_callable(getter))
    return throw_type_error(engine, "Getter must be a function: %V", getter);
  if (setter != VALUE_UNDEFINED && !value_is_callable(setter))
    return throw_type_error(engine, "Setter must be a function: %V", setter);
  Descriptor descriptor = {VALUE_UNDEFINED, getter, setter, PROPERTY_CONFIGURABLE,
                           HAS_GETTER | HAS_SETTER | HAS_CONFIGURABLE | HAS_ENUMERABLE};
  TRY_OK(object_define_or_throw(engine, value_as_cell(object), (Key){TRY_OK(host_key(engine, name).bits)},
                                &descriptor));
  return object;
}

bool gp_define_accessor(GpEngine *instance, GpValue object, const char *name, GpValue getter,
                        GpValue setter) {
  API_ENTER(instance);
  return API_ACCEPTS(object, getter, setter) &&
         define_accessor(engine, object, name, getter, setter) != VALUE_EXCEPTION;
}

GpValue gp_call(GpEngine *instance, GpValue function, GpValue self, size_t count, const GpValue *values) {
  API_ENTER(instance);
  Arguments arguments = {values, count};
  TRY(self);
  TRY_OK(api_accepts(engine, arguments));
  if (LIKELY(value_is_callable(function)))
    return function_call(engine, value_as_cell(function), self, arguments);
  return value_call(engine, TRY(function), self, arguments);
}

GpValue gp_invoke(GpEngine *instance, GpValue self, const char *name, size_t count, const GpValue *values) {
  API_ENTER(instance);
  TRY_OK(api_accepts(engine, (Arguments){values, count}));
  Value method = TRY(gp_get(instance, self, name));
  if (!value_is_callable(method)) return throw_type_error(engine, "%s is not a function", name);
  return gp_call(instance, method, self, count, values);
}

GpValue gp_construct(GpEngine *instance, GpValue constructor, size_t count, const GpValue *values) {
  API_ENTER(instance);
  Arguments arguments = {values, count};
  TRY_OK(api_accepts(engine, arguments));
  return value_construct(engine, TRY(constructor), arguments, constructor);
}
