// Objects, and the operations that ECMAScript defines on all of them.
#pragma once

#include "runtime/engine.h"

// What does not fit in the object itself. Its room follows from the shape: see overflow_capacity.
typedef struct Overflow {
  Cell cell;
  // Indexed properties, for kinds with no elements of their own: a hidden dense Array whose elements
  // all have the default attributes, a dictionary, or NULL.
  Cell *indexed;
  Value slots[]; // For a dictionary shape, slot 0 holds the table.
} Overflow;

// A CELL_OBJECT's inline slots follow it. Other kinds follow it with their own fields.
struct Object {
  Cell cell;
  Overflow *overflow;
};

// The start of a built-in object that needs no cell kind of its own, such as an iterator.
typedef struct Instance {
  Object object;
  const RecordType *type;
} Instance;

typedef struct PrimitiveWrapper {
  Object object;
  Value value;
} PrimitiveWrapper;

// Never changed once stored. Either half may be undefined.
typedef struct Accessor {
  Cell cell;
  Value getter;
  Value setter;
} Accessor;

enum {
  HAS_WRITABLE = PROPERTY_WRITABLE,
  HAS_ENUMERABLE = PROPERTY_ENUMERABLE,
  HAS_CONFIGURABLE = PROPERTY_CONFIGURABLE,
  HAS_VALUE = 1 << 4,
  HAS_GETTER = 1 << 5,
  HAS_SETTER = 1 << 6,
  HAS_ALL_DATA = HAS_WRITABLE | HAS_ENUMERABLE | HAS_CONFIGURABLE | HAS_VALUE,
};

typedef struct Descriptor {
  Value value;
  Value getter;
  Value setter;
  uint8_t attributes; // PROPERTY_ bits. PROPERTY_ACCESSOR is set by get_own, and ignored by define.
  uint8_t present;    // HAS_ bits.
} Descriptor;

static inline Descriptor data_descriptor(Value value, uint8_t attributes) {
  return (Descriptor){value, VALUE_UNDEFINED, VALUE_UNDEFINED, attributes, HAS_ALL_DATA};
}

// A growing list in the heap, safe while it is on the stack. Start with `{}`; it needs no freeing.
typedef struct ValueList {
  Value *items;
  uint32_t count;
  uint32_t capacity;
  Cell *owner;
} ValueList;

void value_list_push(Engine *engine, ValueList *list, Value value);
void value_list_insert(Engine *engine, ValueList *list, uint32_t position, Value value);

enum { KEYS_STRINGS = 1 << 0, KEYS_SYMBOLS = 1 << 1, KEYS_ENUMERABLE_ONLY = 1 << 2 };

// The internal methods of an exotic kind. One left NULL is the ordinary method, working through the rest.
struct ExoticMethods {
  // Whether a named key gets the exotic treatment. NULL means that all do. Caches serve the others, so
  // the answer must be the same for all objects of the kind. An index always does, and a private name never.
  bool (*intercepts)(Engine *engine, Object *object, Key key);
  Outcome (*get_own)(Engine *engine, Object *object, Key key, Descriptor *descriptor);
  Outcome (*define)(Engine *engine, Object *object, Key key, const Descriptor *descriptor);
  Outcome (*has)(Engine *engine, Object *object, Key key);
  Value (*get)(Engine *engine, Object *object, Key key, Value receiver);
  Outcome (*set)(Engine *engine, Object *object, Key key, Value value, Value receiver);
  Outcome (*remove)(Engine *engine, Object *object, Key key);
  bool (*own_keys)(Engine *engine, Object *object, ValueList *key_bits);
  Value (*get_prototype)(Engine *engine, Object *object);
  Outcome (*set_prototype)(Engine *engine, Object *object, Object *prototype);
  Outcome (*is_extensible)(Engine *engine, Object *object);
  Outcome (*prevent_extensions)(Engine *engine, Object *object);
};

static inline Shape *object_shape(Engine *engine, const Object *object) {
  return engine_shape(engine, object->cell.shape);
}

static inline Value *object_inline_slots(Object *object) {
  return (Value *)(object + 1);
}

// For an object with a few properties beyond its inline ones.
ALWAYS_INLINE Overflow *overflow_allocate(Engine *engine, uint32_t count) {
  return heap_allocate(engine, CELL_VALUES, sizeof(Overflow) + overflow_capacity(count) * sizeof(Value));
}

// Creation. `prototype` may be NULL.
Object *object_create_plain(Engine *engine);
Object *object_create(Engine *engine, Object *prototype);
// A CELL_OBJECT with room for all of the shape's properties, which the caller then fills.
Object *object_create_with_shape(Engine *engine, Shape *shape);
Value *object_slot(Engine *engine, Object *object, uint32_t property_number);
// Any other kind, `size` bytes long.
void *object_allocate(Engine *engine, CellKind kind, size_t size, Object *prototype);
void *instance_create(Engine *engine, const RecordType *type, size_t size, Object *prototype);
// A CELL_PRIMITIVE_WRAPPER, or for a string a CELL_STRING_WRAPPER. Both are a PrimitiveWrapper.
PrimitiveWrapper *primitive_wrapper_create(Engine *engine, Value value, Object *prototype);
// Gives an object another kind with the same layout, and a shape to match, keeping its properties.
void object_change_kind(Engine *engine, Object *object, CellKind kind);
// NULL, with nothing thrown, unless the value is an Instance of this type.
void *instance_of_type(Value value, const RecordType *type);
// GetPrototypeFromConstructor.
Object *prototype_from_constructor(Engine *engine, Value new_target, Intrinsic fallback);

// The internal methods. OUTCOME_FALSE is the specification's false: nothing is thrown for it.
Outcome object_get_own(Engine *engine, Object *object, Key key, Descriptor *descriptor);
Outcome object_define(Engine *engine, Object *object, Key key, const Descriptor *descriptor);
Outcome object_has(Engine *engine, Object *object, Key key);
Value object_get_for(Engine *engine, Object *object, Key key, Value receiver);
Outcome object_set_for(Engine *engine, Object *object, Key key, Value value, Value receiver);
Outcome object_delete(Engine *engine, Object *object, Key key);
// Appends the bits of each Key, in the standard order.
bool object_own_keys(Engine *engine, Object *object, unsigned which, ValueList *key_bits);
Value object_get_prototype(Engine *engine, Object *object);
Outcome object_set_prototype(Engine *engine, Object *object, Object *prototype);
Outcome object_is_extensible(Engine *engine, Object *object);
Outcome object_prevent_extensions(Engine *engine, Object *object);

// The ordinary methods, for exotic kinds to fall back on.
Outcome ordinary_get_own(Engine *engine, Object *object, Key key, Descriptor *descriptor);
Outcome ordinary_define(Engine *engine, Object *object, Key key, const Descriptor *descriptor);
Value ordinary_get(Engine *engine, Object *object, Key key, Value receiver);
Outcome ordinary_set(Engine *engine, Object *object, Key key, Value value, Value receiver);
Outcome ordinary_has(Engine *engine, Object *object, Key key);
Outcome ordinary_delete(Engine *engine, Object *object, Key key);
bool ordinary_own_keys(Engine *engine, Object *object, ValueList *key_bits);
void ordinary_prevent_extensions(Engine *engine, Object *object);
// The end of OrdinarySet, once the key is known to be absent or a writable value where it was looked up.
Outcome ordinary_set_on_receiver(Engine *engine, Value receiver, Key key, Value value);
// ToPropertyDescriptor, and FromPropertyDescriptor.
bool descriptor_from_value(Engine *engine, Value value, Descriptor *descriptor);
Object *descriptor_to_object(Engine *engine, const Descriptor *descriptor);
// IsCompatiblePropertyDescriptor. `current` may be NULL.
bool descriptor_is_compatible(Engine *engine, bool extensible, const Descriptor *change,
                              const Descriptor *current);

// The abstract operations. Those that return bool throw a TypeError when refused.
Value object_get(Engine *engine, Object *object, Key key);
bool object_set(Engine *engine, Object *object, Key key, Value value);
bool object_define_value(Engine *engine, Object *object, Key key, Value value, uint8_t attributes);
bool object_define_or_throw(Engine *engine, Object *object, Key key, const Descriptor *descriptor);
bool object_delete_or_throw(Engine *engine, Object *object, Key key);
bool object_set_integrity(Engine *engine, Object *object, bool frozen);
// CopyDataProperties, leaving out the keys among `excluded`.
bool object_copy_properties(Engine *engine, Object *target, Value source, Arguments excluded);
// What Object.assign does with one source.
bool object_assign(Engine *engine, Object *target, Value source);
// Adds a property that a fresh, extensible object lacks.
void object_add(Engine *engine, Object *object, Key key, Value value, uint8_t attributes);
// As object_add, for a key that comes from data: too many different ones make the object a dictionary.
void object_add_computed(Engine *engine, Object *object, Key key, Value value);
// HasOwnProperty.
Outcome object_has_own(Engine *engine, Object *object, Key key);
// Throws the TypeError for a [[Set]] that gave false.
COLD Value throw_refused_store(Engine *engine, Value receiver, Key key);
Value value_get(Engine *engine, Value value, Key key);
bool value_set(Engine *engine, Value value, Key key, Value stored, bool strict);
// GetMethod: undefined, something callable, or an exception.
Value value_get_method(Engine *engine, Value value, Key key);
Value value_invoke(Engine *engine, Value value, Key key, Arguments arguments);
Outcome value_instance_of(Engine *engine, Value value, Value constructor);
Outcome ordinary_has_instance(Engine *engine, Value constructor, Value value);
// Whether `prototype` is in the chain above the object.
Outcome object_inherits_from(Engine *engine, Object *object, Object *prototype);
Outcome value_is_array(Engine *engine, Value value);
bool object_length(Engine *engine, Object *object, uint64_t *length); // LengthOfArrayLike.
Value species_constructor(Engine *engine, Object *object, Intrinsic fallback);

// What a lookup would find, learned without running any script.
typedef struct Peek {
  enum : uint8_t {
    PEEK_UNKNOWN,
    PEEK_ABSENT,
    PEEK_FOUND
  } state; // Unknown where something exotic is in the way.
  uint8_t attributes;
  Value value; // An Accessor if the attributes say so.
  Object *holder;
} Peek;

// Looks from `start`, which may be NULL, up its prototype chain.
Peek object_peek(Engine *engine, Object *start, Key key);

// What fast paths assume of the intrinsics. A protector breaks for good when a script changes what it covers.
typedef enum Protector : uint8_t {
  // Nothing that an array, `arguments` or a string inherits from has, or can pretend to have, an indexed
  // property. It says nothing of other objects' prototypes.
  PROTECTOR_NO_INDEXED_PROTOTYPES,
  PROTECTOR_ARRAY_ITERATION,      // Array.prototype[Symbol.iterator], its iterators' `next`, and no `return`.
  PROTECTOR_ARRAY_SPECIES,        // Array.prototype.constructor and Array[Symbol.species].
  PROTECTOR_COLLECTION_ITERATION, // As for arrays, for Map, Set and String.
  PROTECTOR_REGEXP,               // RegExp.prototype's standard properties and RegExp[Symbol.species].
  PROTECTOR_PROMISE,      // Promise.prototype's `then` and `constructor`, Promise.resolve and its species.
  PROTECTOR_HAS_INSTANCE, // No function but a proxy has, or inherits, a Symbol.hasInstance other than the
                          // built-in.
  PROTECTOR_COUNT,
} Protector;

static_assert(PROTECTOR_COUNT <= sizeof(((Engine *)0)->broken_protectors));

static inline bool protector_holds(const Engine *engine, Protector protector) {
  return !engine->broken_protectors[protector];
}
