// The Object constructor and its functions.
#include "runtime/builtins/collections/collection.h"
#include "runtime/builtins/iteration.h"
#include "runtime/builtins/object/object.h"
#include "runtime/objects/convert.h"
#include "runtime/objects/enumerate.h"
#include "runtime/objects/error.h"
#include "runtime/objects/proxy.h"

#define FIRST_AS_OBJECT() TRY_OK(value_to_object(engine, argument(arguments, 0)))

static BUILTIN(construct) {
  if (new_target != VALUE_UNDEFINED && new_target != value_from_cell(callee))
    return value_from_cell(object_create(
        engine, TRY_OK(prototype_from_constructor(engine, new_target, INTRINSIC_OBJECT_PROTOTYPE))));
  Value value = argument(arguments, 0);
  return value_from_cell(value_is_nullish(value) ? object_create_plain(engine)
                                                 : value_to_object(engine, value));
}

static BUILTIN(assign) {
  Object *target = FIRST_AS_OBJECT();
  for (size_t i = 1; i < arguments.count; i++) TRY_OK(object_assign(engine, target, arguments.values[i]));
  return value_from_cell(target);
}

// Descriptors wait in a list, each as its key, its three values and its bits.
enum { DEFINITION_SIZE = 5 };

static Value collect_definition(Engine *engine, void *data, Key key, Value value) {
  Descriptor descriptor;
  TRY_OK(descriptor_from_value(engine, value, &descriptor));
  Value fields[DEFINITION_SIZE] = {key.bits, descriptor.value, descriptor.getter, descriptor.setter,
                                   value_from_int32(descriptor.present << 8 | descriptor.attributes)};
  for (int i = 0; i < DEFINITION_SIZE; i++) value_list_push(engine, data, fields[i]);
  return value;
}

static Value define_all(Engine *engine, Object *object, Value descriptors) {
  ValueList list = {};
  TRY_OK(enumerate_properties(engine, TRY_OK(value_to_object(engine, descriptors)),
                              KEYS_STRINGS | KEYS_SYMBOLS, NO_ARGUMENTS, collect_definition, &list));
  for (uint32_t i = 0; i < list.count; i += DEFINITION_SIZE) {
    const Value *fields = &list.items[i];
    Descriptor descriptor = {fields[1], fields[2], fields[3], (uint8_t)fields[4], (uint8_t)(fields[4] >> 8)};
    TRY_OK(object_define_or_throw(engine, object, (Key){fields[0]}, &descriptor));
  }
  return value_from_cell(object);
}

Value throw_bad_prototype(Engine *engine, Value prototype) {
  return throw_type_error(engine, "Object prototype may only be an Object or null: %V", prototype);
}

static BUILTIN(create) {
  Value prototype = argument(arguments, 0), descriptors = argument(arguments, 1);
  if (!value_is_prototype(prototype)) return throw_bad_prototype(engine, prototype);
  Object *object = object_create(engine, value_as_prototype(prototype));
  return descriptors == VALUE_UNDEFINED ? value_from_cell(object) : define_all(engine, object, descriptors);
}

static BUILTIN(define_properties) {
  Value target = argument(arguments, 0);
  if (!value_is_object(target))
    return throw_type_error(engine, "Object.defineProperties called on non-object");
  return define_all(engine, value_as_cell(target), argument(arguments, 1));
}

static BUILTIN(define_property) {
  Value target = argument(arguments, 0);
  if (!value_is_object(target)) return throw_type_error(engine, "Object.defineProperty called on non-object");
  Key key = TRY_KEY(argument(arguments, 1));
  Descriptor descriptor;
  TRY_OK(descriptor_from_value(engine, argument(arguments, 2), &descriptor));
  TRY_OK(object_define_or_throw(engine, value_as_cell(target), key, &descriptor));
  return target;
}

static BUILTIN(keys) {
  Enumeration enumeration;
  TRY_OK(enumerate_own(engine, FIRST_AS_OBJECT(), &enumeration));
  Array *list = enumeration.keys;
  return value_from_result(enumeration.shape ? array_from_values(engine, list->elements, list->length)
                                             : list);
}

static Value append_value(Engine *engine, void *data, Key key, Value value) {
  return array_push(engine, data, value) ? value : VALUE_EXCEPTION;
}

static Value append_entry(Engine *engine, void *data, Key key, Value value) {
  Array *entry = TRY_OK(array_from_values(engine, (Value[]){key_to_value(engine, key), value}, 2));
  return append_value(engine, data, key, value_from_cell(entry));
}

static BUILTIN(values_or_entries) {
  Object *object = FIRST_AS_OBJECT();
  Array *list = TRY_OK(array_create(engine, object_shape(engine, object)->property_count));
  TRY_OK(enumerate_properties(engine, object, KEYS_STRINGS, NO_ARGUMENTS,
                              builtin_variant(callee) == ITERATE_ENTRIES ? append_entry : append_value,
                              list));
  return value_from_cell(list);
}

static Value add_entry(Engine *engine, Object *object, Value entry) {
  if (!value_is_object(entry))
    return throw_type_error(engine, "Iterator value %V is not an entry object", entry);
  Value name = TRY(value_get(engine, entry, key_from_index(0)));
  Value value = TRY(value_get(engine, entry, key_from_index(1)));
  TRY_OK(object_define_value(engine, object, TRY_KEY(name), value, PROPERTY_DEFAULT));
  return value;
}

static BUILTIN(from_entries) {
  Object *object = object_create_plain(engine);
  Iteration iteration;
  TRY_OK(iteration_open(engine, argument(arguments, 0), &iteration));
  for (Value entry; (entry = TRY(iteration_next(engine, &iteration))) != VALUE_HOLE;)
    if (add_entry(engine, object, entry) == VALUE_EXCEPTION) return iteration_abort(engine, &iteration);
  return value_from_cell(object);
}

static BUILTIN(group_by) {
  Value groups = TRY(collection_group_by(engine, argument(arguments, 0), argument(arguments, 1), true));
  Object *object = object_create(engine, NULL);
  CollectionCursor cursor = {value_as_cell(groups)};
  for (const CollectionEntry *group; (group = collection_next(&cursor));)
    object_add_computed(engine, object, value_to_key(engine, group->key), group->value);
  return value_from_cell(object);
}

Value object_describe_property(Engine *engine, Object *object, Key key) {
  Descriptor descriptor;
  if (!TRY_OUTCOME(object_get_own(engine, object, key, &descriptor))) return VALUE_UNDEFINED;
  return value_from_cell(descriptor_to_object(engine, &descriptor));
}

static BUILTIN(get_own_property_descriptor) {
  Object *object = FIRST_AS_OBJECT();
  return object_describe_property(engine, object, TRY_KEY(argument(arguments, 1)));
}

static BUILTIN(get_own_property_descriptors) {
  Object *object = FIRST_AS_OBJECT(), *descriptors = object_create_plain(engine);
  ValueList key_bits = {};
  TRY_OK(object_own_keys(engine, object, KEYS_STRINGS | KEYS_SYMBOLS, &key_bits));
  for (uint32_t i = 0; i < key_bits.count; i++) {
    Key key = {key_bits.items[i]};
    Value descriptor = TRY(object_describe_property(engine, object, key));
    if (descriptor != VALUE_UNDEFINED) object_add_computed(engine, descriptors, key, descriptor);
  }
  return value_from_cell(descriptors);
}

Value object_keys_array(Engine *engine, Object *object, unsigned which) {
  ValueList key_bits = {};
  TRY_OK(object_own_keys(engine, object, which, &key_bits));
  return value_from_result(array_from_keys(engine, &key_bits));
}

static BUILTIN(get_own_keys) {
  return object_keys_array(engine, FIRST_AS_OBJECT(), builtin_variant(callee));
}

static BUILTIN(get_prototype_of) {
  return object_get_prototype(engine, FIRST_AS_OBJECT());
}

Value object_set_prototype_or_throw(Engine *engine, Object *object, Value prototype) {
  Value value = value_from_cell(object);
  if (TRY_OUTCOME(object_set_prototype(engine, object, value_as_prototype(prototype)))) return value;
  if (kind_is_proxy(object->cell.kind))
    return throw_type_error(engine, "'setPrototypeOf' on proxy: trap returned falsish");
  if (object == engine->intrinsics[INTRINSIC_OBJECT_PROTOTYPE])
    return throw_type_error(engine,
                            "Immutable prototype object 'Object.prototype' cannot have their prototype set");
  if (!TRY_OUTCOME(object_is_extensible(engine, object)))
    return throw_type_error(engine, "%V is not extensible", value);
  return throw_type_error(engine, "Cyclic __proto__ value");
}

static BUILTIN(set_prototype_of) {
  Value target = argument(arguments, 0), prototype = argument(arguments, 1);
  if (value_is_nullish(target))
    return throw_type_error(engine, "Object.setPrototypeOf called on null or undefined");
  if (!value_is_prototype(prototype)) return throw_bad_prototype(engine, prototype);
  return value_is_object(target) ? object_set_prototype_or_throw(engine, value_as_cell(target), prototype)
                                 : target;
}

static BUILTIN(has_own) {
  Object *object = FIRST_AS_OBJECT();
  return value_from_boolean(TRY_OUTCOME(object_has_own(engine, object, TRY_KEY(argument(arguments, 1)))));
}

static BUILTIN(is) {
  return value_from_boolean(value_same(engine, argument(arguments, 0), argument(arguments, 1)));
}

static BUILTIN(is_extensible) {
  Value target = argument(arguments, 0);
  return value_from_boolean(value_is_object(target) &&
                            TRY_OUTCOME(object_is_extensible(engine, value_as_cell(target))));
}

static BUILTIN(prevent_extensions) {
  Value target = argument(arguments, 0);
  if (!value_is_object(target) || TRY_OUTCOME(object_prevent_extensions(engine, value_as_cell(target))))
    return target;
  return throw_type_error(engine, kind_is_proxy(value_kind(target))
                                      ? "'preventExtensions' on proxy: trap returned falsish"
                                      : "Cannot prevent extensions");
}

// An integrity level, as the attributes that it rules out.
enum { SEALED = PROPERTY_CONFIGURABLE, FROZEN = PROPERTY_CONFIGURABLE | PROPERTY_WRITABLE };

static BUILTIN(set_integrity) {
  Value target = argument(arguments, 0);
  if (value_is_object(target))
    TRY_OK(object_set_integrity(engine, value_as_cell(target), builtin_variant(callee) == FROZEN));
  return target;
}

static BUILTIN(test_integrity) {
  if (!value_is_object(argument(arguments, 0))) return VALUE_TRUE;
  Object *object = value_as_cell(arguments.values[0]);
  if (TRY_OUTCOME(object_is_extensible(engine, object))) return VALUE_FALSE;
  ValueList key_bits = {};
  TRY_OK(object_own_keys(engine, object, KEYS_STRINGS | KEYS_SYMBOLS, &key_bits));
  for (uint32_t i = 0; i < key_bits.count; i++) {
    Descriptor descriptor;
    if (TRY_OUTCOME(object_get_own(engine, object, (Key){key_bits.items[i]}, &descriptor)) &&
        descriptor.attributes & builtin_variant(callee))
      return VALUE_FALSE;
  }
  return VALUE_TRUE;
}

const IntrinsicSpec object_constructor_spec = {
    .function = METHOD("Object", construct, 1),
    .is_constructor = true,
    .members = MEMBERS(
        PROTOTYPE_MEMBER(INTRINSIC_OBJECT_PROTOTYPE), METHOD("assign", assign, 2),
        METHOD("getOwnPropertyDescriptor", get_own_property_descriptor, 2),
        METHOD("getOwnPropertyDescriptors", get_own_property_descriptors, 1),
        METHOD_VARIANT("getOwnPropertyNames", get_own_keys, 1, KEYS_STRINGS),
        METHOD_VARIANT("getOwnPropertySymbols", get_own_keys, 1, KEYS_SYMBOLS), METHOD("hasOwn", has_own, 2),
        METHOD("is", is, 2), METHOD("preventExtensions", prevent_extensions, 1),
        METHOD_VARIANT("seal", set_integrity, 1, SEALED), METHOD("create", create, 2),
        METHOD("defineProperties", define_properties, 2), METHOD("defineProperty", define_property, 3),
        METHOD_VARIANT("freeze", set_integrity, 1, FROZEN), METHOD("getPrototypeOf", get_prototype_of, 1),
        METHOD("setPrototypeOf", set_prototype_of, 2), METHOD("isExtensible", is_extensible, 1),
        METHOD_VARIANT("isFrozen", test_integrity, 1, FROZEN),
        METHOD_VARIANT("isSealed", test_integrity, 1, SEALED), METHOD("keys", keys, 1),
        METHOD_VARIANT("entries", values_or_entries, 1, ITERATE_ENTRIES),
        METHOD("fromEntries", from_entries, 1),
        METHOD_VARIANT("values", values_or_entries, 1, ITERATE_VALUES), METHOD("groupBy", group_by, 2)),
};
