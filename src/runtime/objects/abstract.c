// The specification's abstract operations on objects.
#include "runtime/objects/cache_tables.h"
#include "runtime/objects/convert.h"
#include "runtime/objects/elements.h"
#include "runtime/objects/error.h"
#include "runtime/objects/proxy.h"
#include "runtime/objects/typed_array.h"

Value throw_refused_store(Engine *engine, Value receiver, Key key) {
  if (kind_is_proxy(value_kind(receiver)))
    return throw_type_error(engine, "'set' on proxy: trap returned falsish for property '%K'", key);
  Object *object = value_to_object(engine, receiver);
  Descriptor found = {};
  while (object && !kind_is_proxy(object->cell.kind) &&
         !TRY_OUTCOME(object_get_own(engine, object, key, &found)))
    object = object_shape(engine, object)->prototype;
  String *type = value_as_cell(value_type_of(engine, receiver));
  if (descriptor_is_accessor(&found))
    return throw_type_error(engine, "Cannot set property %K of %V which has only a getter", key, receiver);
  if (found.present && !(found.attributes & PROPERTY_WRITABLE))
    return throw_type_error(engine, "Cannot assign to read only property '%K' of %S '%V'", key, type,
                            receiver);
  if (!value_is_object(receiver))
    return throw_type_error(engine, "Cannot create property '%K' on %S '%V'", key, type, receiver);
  if (object == value_as_cell(receiver))
    return throw_type_error(engine, "Cannot set property '%K' of %V", key, receiver);
  return throw_type_error(engine, "Cannot add property %K, object is not extensible", key);
}

static COLD Value throw_refused_definition(Engine *engine, Object *object, Key key) {
  if (kind_is_proxy(object->cell.kind))
    return throw_type_error(engine, "'defineProperty' on proxy: trap returned falsish for property '%K'",
                            key);
  if (TRY_OUTCOME(object_has_own(engine, object, key)))
    return throw_type_error(engine, "Cannot redefine property: %K", key);
  return throw_type_error(engine, "Cannot define property %K, object is not extensible", key);
}

bool object_define_or_throw(Engine *engine, Object *object, Key key, const Descriptor *descriptor) {
  Outcome outcome = object_define(engine, object, key, descriptor);
  if (outcome == OUTCOME_FALSE) throw_refused_definition(engine, object, key);
  return outcome == OUTCOME_TRUE;
}

bool object_define_value(Engine *engine, Object *object, Key key, Value value, uint8_t attributes) {
  Descriptor descriptor = data_descriptor(value, attributes);
  return object_define_or_throw(engine, object, key, &descriptor);
}

bool object_delete_or_throw(Engine *engine, Object *object, Key key) {
  Outcome outcome = object_delete(engine, object, key);
  if (outcome == OUTCOME_FALSE && kind_is_proxy(object->cell.kind))
    throw_type_error(engine, "'deleteProperty' on proxy: trap returned falsish for property '%K'", key);
  else if (outcome == OUTCOME_FALSE)
    throw_type_error(engine, "Cannot delete property '%K' of %V", key, value_from_cell(object));
  return outcome == OUTCOME_TRUE;
}

static Value seal_each(Engine *engine, Object *object, bool frozen) {
  ValueList key_bits = {};
  TRY_OK(object_own_keys(engine, object, KEYS_STRINGS | KEYS_SYMBOLS, &key_bits));
  for (uint32_t i = 0; i < key_bits.count; i++) {
    Key key = {key_bits.items[i]};
    Descriptor current, change = {.present = HAS_CONFIGURABLE};
    if (frozen && !TRY_OUTCOME(object_get_own(engine, object, key, &current))) continue;
    if (frozen && !descriptor_is_accessor(&current)) change.present |= HAS_WRITABLE;
    TRY_OK(object_define_or_throw(engine, object, key, &change));
  }
  return VALUE_UNDEFINED;
}

bool object_set_integrity(Engine *engine, Object *object, bool frozen) {
  Outcome outcome = object_prevent_extensions(engine, object);
  if (outcome == OUTCOME_TRUE && frozen && kind_is_typed_array(object->cell.kind) &&
      ((TypedArray *)object)->length) {
    throw_type_error(engine, "Cannot freeze array buffer views with elements");
    return false;
  }
  if (outcome == OUTCOME_FALSE) throw_type_error(engine, frozen ? "Cannot freeze" : "Cannot seal");
  if (outcome != OUTCOME_TRUE) return false;
  bool is_array = object->cell.kind == CELL_SLOW_ARRAY;
  if (object_is_watched(engine, object) || (object_exotic(object) && !is_array))
    return seal_each(engine, object, frozen) != VALUE_EXCEPTION;
  if (!is_array || !array_restrict_elements((Array *)object, frozen)) elements_seal(engine, object, frozen);
  properties_seal(engine, object, frozen);
  return !is_array || !frozen ||
         object_define_or_throw(engine, object, NAME_KEY(engine, length),
                                &(Descriptor){.present = HAS_WRITABLE});
}

Object *prototype_from_constructor(Engine *engine, Value new_target, Intrinsic fallback) {
  if (new_target == VALUE_UNDEFINED) return intrinsic(engine, fallback);
  Value prototype = object_get(engine, value_as_cell(new_target), NAME_KEY(engine, prototype));
  if (prototype == VALUE_EXCEPTION) return NULL;
  if (value_is_object(prototype)) return value_as_cell(prototype);
  // GetFunctionRealm. There is one realm, but a revoked proxy has none.
  for (Object *function = value_as_cell(new_target);;) {
    if (function->cell.kind == CELL_BOUND_FUNCTION) {
      function = &((BoundFunction *)function)->target->object;
    } else if (!kind_is_proxy(function->cell.kind)) {
      return intrinsic(engine, fallback);
    } else if (!(function = ((Proxy *)function)->target)) {
      throw_revoked_proxy(engine, "construct");
      return NULL;
    }
  }
}

Value value_get_method(Engine *engine, Value value, Key key) {
  Value method = TRY(value_get(engine, value, key));
  if (value_is_nullish(method)) return VALUE_UNDEFINED;
  return value_is_callable(method) ? method : throw_type_error(engine, "%V is not a function", method);
}

Value value_invoke(Engine *engine, Value value, Key key, Arguments arguments) {
  return value_call(engine, TRY(value_get(engine, value, key)), value, arguments);
}

Outcome ordinary_has_instance(Engine *engine, Value constructor, Value value) {
  if (!value_is_callable(constructor)) return OUTCOME_FALSE;
  if (value_is(constructor, CELL_BOUND_FUNCTION)) {
    Value target = value_from_cell(((BoundFunction *)value_as_cell(constructor))->target);
    return engine_check_stack(engine) ? value_instance_of(engine, value, target) : OUTCOME_EXCEPTION;
  }
  if (!value_is_object(value)) return OUTCOME_FALSE;
  Value prototype = object_get(engine, value_as_cell(constructor), NAME_KEY(engine, prototype));
  if (value_is_object(prototype))
    return object_inherits_from(engine, value_as_cell(value), value_as_cell(prototype));
  if (prototype != VALUE_EXCEPTION)
    throw_type_error(engine, "Function has non-object prototype '%V' in instanceof check", prototype);
  return OUTCOME_EXCEPTION;
}

BUILTIN(function_has_instance) {
  return value_from_boolean(TRY_OUTCOME(ordinary_has_instance(engine, receiver, argument(arguments, 0))));
}

static bool is_default_has_instance(Value method) {
  return value_is(method, CELL_BUILTIN) &&
         ((Function *)value_as_cell(method))->info->code == function_has_instance;
}

static NEVER_INLINE Outcome instance_of_slowly(Engine *engine, Value value, Value constructor) {
  if (!value_is_object(constructor)) {
    throw_type_error(engine, "Right-hand side of 'instanceof' is not an object");
    return OUTCOME_EXCEPTION;
  }
  Value method = value_get_method(engine, constructor, SYMBOL_KEY(engine, hasInstance));
  if (is_default_has_instance(method) || (method == VALUE_UNDEFINED && value_is_callable(constructor)))
    return ordinary_has_instance(engine, constructor, value);
  if (method == VALUE_UNDEFINED)
    method = throw_type_error(engine, "Right-hand side of 'instanceof' is not callable");
  Value result =
      method == VALUE_EXCEPTION ? method : value_call(engine, method, constructor, ARGUMENTS(value));
  return result == VALUE_EXCEPTION ? OUTCOME_EXCEPTION : value_to_boolean(result);
}

Outcome value_instance_of(Engine *engine, Value value, Value constructor) {
  if (UNLIKELY(!value_is(constructor, CELL_CLOSURE))) return instance_of_slowly(engine, value, constructor);
  const Closure *closure = value_as_cell(constructor);
  // Function.prototype's method can never change, so a closure with no properties has it.
  if (UNLIKELY(!protector_holds(engine, PROTECTOR_HAS_INSTANCE)) &&
      closure->function.object.cell.shape != engine->closure_shape) {
    const PropertyHandler *handler = table_find(engine, ACCESS_LOAD, &closure->function.object,
                                                engine->known_keys[KNOWN_SYMBOL_hasInstance]);
    if (UNLIKELY(!handler || handler->kind != HANDLER_BOX || !is_default_has_instance(handler->box->value)))
      return instance_of_slowly(engine, value, constructor);
  }
  if (!value_is_object(value)) return OUTCOME_FALSE;
  if (UNLIKELY(!closure->prototype || !value_is_object(closure->prototype)))
    return instance_of_slowly(engine, value, constructor);
  return object_inherits_from(engine, value_as_cell(value), value_as_cell(closure->prototype));
}

Outcome value_is_array(Engine *engine, Value value) {
  while (kind_is_proxy(value_kind(value))) {
    value = value_from_cell(((Proxy *)value_as_cell(value))->target);
    if (value) continue;
    throw_revoked_proxy(engine, "IsArray");
    return OUTCOME_EXCEPTION;
  }
  return value_is(value, CELL_ARRAY) || value_is(value, CELL_SLOW_ARRAY);
}

bool object_length(Engine *engine, Object *object, uint64_t *length) {
  if (object->cell.kind == CELL_ARRAY) {
    *length = ((Array *)object)->length;
    return true;
  }
  Value value = object_get(engine, object, NAME_KEY(engine, length));
  return value != VALUE_EXCEPTION && value_to_length(engine, value, length);
}

Value species_constructor(Engine *engine, Object *object, Intrinsic fallback) {
  Value species = TRY(object_get(engine, object, NAME_KEY(engine, constructor)));
  if (species != VALUE_UNDEFINED) {
    if (!value_is_object(species))
      return throw_type_error(engine, "The .constructor property is not an object");
    species = TRY(object_get(engine, value_as_cell(species), SYMBOL_KEY(engine, species)));
  }
  if (value_is_nullish(species)) return value_from_cell(intrinsic(engine, fallback));
  return value_is_constructor(species)
             ? species
             : throw_type_error(engine, "object.constructor[Symbol.species] is not a constructor");
}
