#include "feedback/profile.h"

enum { MAX_SHAPE_PROPERTIES = 1000 };

typedef enum Interned : uint8_t { INTERNED_ORIGIN, INTERNED_KEY, INTERNED_TARGET, INTERNED_SHAPE } Interned;

typedef bool Equality(const void *left, const void *right);

// Finds the equal item, or else leaves in `*hash` the free key to store the new one under.
static void *find_interned(const Profile *profile, Interned kind, uint64_t *hash, const void *wanted,
                           Equality *equal) {
  for (*hash = *hash << 2 | kind;; *hash += 4) {
    void *found = (void *)(uintptr_t)map_get(&profile->interned, *hash);
    if (!found || equal(found, wanted)) return found;
  }
}

static void *add_interned(Profile *profile, uint64_t hash, const void *item, size_t size) {
  void *copy = arena_copy(&profile->arena, item, size);
  map_put(&profile->interned, hash, (uintptr_t)copy);
  return copy;
}

static uint64_t hash_label(const char *label) {
  return label ? hash_bytes(label, strlen(label), 0) : 0;
}

static bool labels_equal(const char *left, const char *right) {
  return left && right ? strcmp(left, right) == 0 : left == right;
}

static const char *copy_label(Profile *profile, const char *label) {
  return label ? arena_copy(&profile->arena, label, strlen(label) + 1) : NULL;
}

void profile_free(Profile *profile) {
  map_free(&profile->interned);
  map_free(&profile->by_address);
  map_free(&profile->slot_tables);
  arena_free(&profile->arena);
  *profile = (Profile){};
}

ProfileFunction *profile_find_function(const Profile *profile, const BytecodeFunction *bytecode) {
  return (ProfileFunction *)(uintptr_t)map_get(&profile->by_address, (uintptr_t)bytecode);
}

ProfileFunction *profile_add_function(Profile *profile) {
  ProfileFunction *function = ARENA_NEW(&profile->arena, ProfileFunction);
  VECTOR_PUSH_IN(&profile->arena, &profile->functions, function);
  return function;
}

void profile_bind_function(Profile *profile, ProfileFunction *function, BytecodeFunction *bytecode) {
  function->bytecode = bytecode;
  map_put(&profile->by_address, (uintptr_t)bytecode, (uintptr_t)function);
}

ProfileFunction *profile_function(Profile *profile, BytecodeFunction *bytecode) {
  ProfileFunction *function = profile_find_function(profile, bytecode);
  if (!function) profile_bind_function(profile, function = profile_add_function(profile), bytecode);
  return function;
}

uint32_t profile_script_number(Profile *profile, Script *script) {
  uint64_t place = map_get(&profile->by_address, (uintptr_t)script);
  if (place) return (uint32_t)place - 1;
  VECTOR_PUSH_IN(&profile->arena, &profile->scripts, script);
  map_put(&profile->by_address, (uintptr_t)script, profile->scripts.count);
  return profile->scripts.count - 1;
}

static bool origins_equal(const void *left_item, const void *right_item) {
  const Origin *left = left_item, *right = right_item;
  return left->kind == right->kind && left->function == right->function && left->ordinal == right->ordinal &&
         labels_equal(left->label, right->label);
}

Origin *profile_origin(Profile *profile, Origin description) {
  uint64_t hash = hash_combine(hash_label(description.label) + description.kind,
                               hash_combine((uintptr_t)description.function, description.ordinal));
  Origin *origin = find_interned(profile, INTERNED_ORIGIN, &hash, &description, origins_equal);
  if (origin) return origin;
  description.label = copy_label(profile, description.label);
  description.id = profile->origins.count + 1;
  origin = add_interned(profile, hash, &description, sizeof(description));
  VECTOR_PUSH_IN(&profile->arena, &profile->origins, origin);
  return origin;
}

static bool keys_equal(const void *left_item, const void *right_item) {
  const ProfileKey *left = left_item, *right = right_item;
  return left->symbol == right->symbol && text_equals(left->name, right->name);
}

const ProfileKey *profile_key(Profile *profile, ProfileKey description) {
  uint64_t hash = text_hash(description.name, (uintptr_t)description.symbol);
  const ProfileKey *key = find_interned(profile, INTERNED_KEY, &hash, &description, keys_equal);
  if (key) return key;
  description.name = text_copy(&profile->arena, description.name);
  return add_interned(profile, hash, &description, sizeof(description));
}

static bool targets_equal(const void *left_item, const void *right_item) {
  const Target *left = left_item, *right = right_item;
  return left->function == right->function && left->object == right->object &&
         labels_equal(left->builtin, right->builtin);
}

const Target *profile_target(Profile *profile, Target description) {
  uint64_t hash = hash_combine(hash_label(description.builtin),
                               (uintptr_t)description.function ^ (uintptr_t)description.object);
  const Target *target = find_interned(profile, INTERNED_TARGET, &hash, &description, targets_equal);
  if (target) return target;
  description.builtin = copy_label(profile, description.builtin);
  return add_interned(profile, hash, &description, sizeof(description));
}

static bool shapes_equal(const void *left_item, const void *right_item) {
  const ProfileShape *left = left_item, *right = right_item;
  if (left->parent || right->parent)
    return left->parent == right->parent && left->key == right->key && left->attributes == right->attributes;
  return left->origin == right->origin && left->kind == right->kind &&
         left->is_watched == right->is_watched && left->inline_capacity == right->inline_capacity;
}

static ProfileShape *intern_shape(Profile *profile, uint64_t hash, ProfileShape description) {
  ProfileShape *shape = find_interned(profile, INTERNED_SHAPE, &hash, &description, shapes_equal);
  if (shape) return shape;
  description.id = profile->shapes.count + 1;
  shape = add_interned(profile, hash, &description, sizeof(description));
  VECTOR_PUSH_IN(&profile->arena, &profile->shapes, shape);
  return shape;
}

ProfileShape *profile_root_shape(Profile *profile, ProfileShape description) {
  ProfileShape root = {.kind = description.kind,
                       .inline_capacity = description.is_watched ? 0 : description.inline_capacity,
                       .is_watched = description.is_watched,
                       .origin = description.origin,
                       .is_extensible = true};
  uint64_t hash =
      hash_combine((uintptr_t)root.origin, root.kind << 16 | root.inline_capacity << 8 | root.is_watched);
  ProfileShape *shape = intern_shape(profile, hash, root);
  shape->is_instance_root |= description.is_instance_root;
  return shape;
}

static uint64_t hash_child(const ProfileShape *child) {
  return hash_combine((uintptr_t)child->parent + child->attributes, (uintptr_t)child->key);
}

const ProfileShape *profile_find_child_shape(const Profile *profile, const ProfileShape *parent,
                                             const ProfileKey *key, uint8_t attributes) {
  ProfileShape child = {(ProfileShape *)parent, key, attributes};
  uint64_t hash = hash_child(&child);
  return find_interned(profile, INTERNED_SHAPE, &hash, &child, shapes_equal);
}

ProfileShape *profile_child_shape(Profile *profile, ProfileShape *parent, const ProfileKey *key,
                                  uint8_t attributes) {
  if (parent->is_watched || !parent->is_extensible) return NULL;
  if (key && (parent->property_count >= MAX_SHAPE_PROPERTIES || profile_shape_find(parent, key))) return NULL;
  ProfileShape child = *parent;
  child.parent = parent;
  child.key = key;
  child.attributes = key ? attributes : 0;
  child.is_extensible = key != NULL;
  child.property_count += key != NULL;
  return intern_shape(profile, hash_child(&child), child);
}

const ProfileShape *profile_shape_find(const ProfileShape *shape, const ProfileKey *key) {
  while (shape && shape->key != key) shape = shape->parent;
  return shape;
}
