// The ordinary internal methods. Those that go up the prototype chain do so in a loop, until they meet an
// object that has its own version of the method.
#include "runtime/objects/convert.h"
#include "runtime/objects/elements.h"
#include "runtime/objects/properties.h"

static Descriptor describe(Place place) {
  if (!(place.attributes & PROPERTY_ACCESSOR)) return data_descriptor(*place.value, place.attributes);
  const Accessor *accessor = value_as_cell(*place.value);
  return (Descriptor){VALUE_UNDEFINED, accessor->getter, accessor->setter, place.attributes,
                      HAS_GETTER | HAS_SETTER | HAS_ENUMERABLE | HAS_CONFIGURABLE};
}

Outcome ordinary_get_own(Engine *engine, Object *object, Key key, Descriptor *descriptor) {
  Place place = property_find(engine, object, key);
  if (place.value) *descriptor = describe(place);
  return place.value != NULL;
}

bool descriptor_is_compatible(Engine *engine, bool extensible, const Descriptor *change,
                              const Descriptor *current) {
  if (!current) return extensible;
  if (current->attributes & PROPERTY_CONFIGURABLE) return true;
  uint8_t differing = (change->attributes ^ current->attributes) & change->present;
  if (differing & (PROPERTY_CONFIGURABLE | PROPERTY_ENUMERABLE)) return false;
  if (descriptor_is_accessor(current))
    return !(change->present & (HAS_VALUE | HAS_WRITABLE)) &&
           (!(change->present & HAS_GETTER) || change->getter == current->getter) &&
           (!(change->present & HAS_SETTER) || change->setter == current->setter);
  if (descriptor_is_accessor(change)) return false;
  if (current->attributes & PROPERTY_WRITABLE) return true;
  return !(differing & PROPERTY_WRITABLE) &&
         (!(change->present & HAS_VALUE) || value_same(engine, change->value, current->value));
}

Outcome ordinary_define(Engine *engine, Object *object, Key key, const Descriptor *descriptor) {
  Place place = property_find(engine, object, key);
  Descriptor current = place.value ? describe(place) : data_descriptor(VALUE_UNDEFINED, 0);
  bool extensible = !(object_shape(engine, object)->flags & SHAPE_NOT_EXTENSIBLE) || key_is_private(key);
  if (!descriptor_is_compatible(engine, extensible, descriptor, place.value ? &current : NULL))
    return OUTCOME_FALSE;

  uint8_t given = descriptor->present & PROPERTY_DEFAULT;
  uint8_t attributes = (descriptor->attributes & given) | (current.attributes & ~given);
  Value value = place.value ? *place.value : VALUE_UNDEFINED;
  if (descriptor_is_accessor(descriptor)) {
    attributes = (attributes & ~PROPERTY_WRITABLE) | PROPERTY_ACCESSOR;
    value = value_from_cell(
        accessor_create(engine, descriptor->present & HAS_GETTER ? descriptor->getter : current.getter,
                        descriptor->present & HAS_SETTER ? descriptor->setter : current.setter));
  } else if (descriptor->present & (HAS_VALUE | HAS_WRITABLE)) {
    attributes &= ~PROPERTY_ACCESSOR;
    value = descriptor->present & HAS_VALUE ? descriptor->value : current.value;
  }
  if (place.value)
    property_replace(engine, object, key, place, value, attributes);
  else
    property_add(engine, object, key, value, attributes, attributes == PROPERTY_DEFAULT);
  return OUTCOME_TRUE;
}

static Object *next_in_chain(Engine *engine, Object *object, Key key) {
  return key_is_private(key) ? NULL : object_shape(engine, object)->prototype;
}

Outcome ordinary_has(Engine *engine, Object *object, Key key) {
  for (;;) {
    Outcome found = object_has_own(engine, object, key);
    if (found || !(object = next_in_chain(engine, object, key))) return found;
    const ExoticMethods *exotic = object_exotic_for(engine, object, key);
    if (exotic && exotic->has) return exotic->has(engine, object, key);
  }
}

Value ordinary_get(Engine *engine, Object *object, Key key, Value receiver) {
  for (Object *holder = object; holder; holder = next_in_chain(engine, holder, key)) {
    const ExoticMethods *exotic = object_exotic_for(engine, holder, key);
    if (exotic && exotic->get && holder != object) return exotic->get(engine, holder, key, receiver);
    if (exotic && exotic->get_own) {
      Descriptor descriptor;
      if (!TRY_OUTCOME(exotic->get_own(engine, holder, key, &descriptor))) continue;
      if (!descriptor_is_accessor(&descriptor)) return descriptor.value;
      return accessor_get(engine, value_from_cell(&(Accessor){.getter = descriptor.getter}), receiver);
    }
    Place place = property_find(engine, holder, key);
    if (place.value)
      return place.attributes & PROPERTY_ACCESSOR ? accessor_get(engine, *place.value, receiver)
                                                  : *place.value;
  }
  return VALUE_UNDEFINED;
}

Outcome ordinary_set_on_receiver(Engine *engine, Value receiver, Key key, Value value) {
  if (!value_is_object(receiver)) return OUTCOME_FALSE;
  Object *object = value_as_cell(receiver);
  Descriptor descriptor;
  Outcome found = object_get_own(engine, object, key, &descriptor);
  if (found == OUTCOME_EXCEPTION) return found;
  if (found && (descriptor_is_accessor(&descriptor) || !(descriptor.attributes & PROPERTY_WRITABLE)))
    return OUTCOME_FALSE;
  descriptor =
      found ? (Descriptor){.value = value, .present = HAS_VALUE} : data_descriptor(value, PROPERTY_DEFAULT);
  return object_define(engine, object, key, &descriptor);
}

Outcome ordinary_set(Engine *engine, Object *object, Key key, Value value, Value receiver) {
  bool is_plain_receiver = value_from_cell(object) == receiver && !object_exotic_for(engine, object, key);
  for (Object *holder = object; holder; holder = next_in_chain(engine, holder, key)) {
    const ExoticMethods *exotic = object_exotic_for(engine, holder, key);
    if (exotic && exotic->set && holder != object) return exotic->set(engine, holder, key, value, receiver);
    if (exotic && exotic->get_own) {
      Descriptor descriptor;
      Outcome found = exotic->get_own(engine, holder, key, &descriptor);
      if (found == OUTCOME_EXCEPTION) return found;
      if (!found) continue;
      if (descriptor_is_accessor(&descriptor))
        return accessor_set(engine, value_from_cell(&(Accessor){.setter = descriptor.setter}), receiver,
                            value);
      if (!(descriptor.attributes & PROPERTY_WRITABLE)) return OUTCOME_FALSE;
      break;
    }
    Place place = property_find(engine, holder, key);
    if (!place.value) continue;
    if (place.attributes & PROPERTY_ACCESSOR) return accessor_set(engine, *place.value, receiver, value);
    if (!(place.attributes & PROPERTY_WRITABLE)) return OUTCOME_FALSE;
    if (!is_plain_receiver || holder != object) break;
    property_replace(engine, holder, key, place, value, place.attributes);
    return OUTCOME_TRUE;
  }
  if (!is_plain_receiver) return ordinary_set_on_receiver(engine, receiver, key, value);
  if (object_shape(engine, object)->flags & SHAPE_NOT_EXTENSIBLE) return OUTCOME_FALSE;
  property_add(engine, object, key, value, PROPERTY_DEFAULT, true);
  return OUTCOME_TRUE;
}

Outcome ordinary_delete(Engine *engine, Object *object, Key key) {
  Place place = property_find(engine, object, key);
  if (!place.value) return OUTCOME_TRUE;
  if (!(place.attributes & PROPERTY_CONFIGURABLE)) return OUTCOME_FALSE;
  property_remove(engine, object, key);
  return OUTCOME_TRUE;
}

bool ordinary_own_keys(Engine *engine, Object *object, ValueList *key_bits) {
  elements_list(engine, object, false, key_bits);
  properties_list(engine, object, KEYS_STRINGS | KEYS_SYMBOLS, key_bits);
  return true;
}
