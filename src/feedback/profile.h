// A profile: what a program did, as plain data that names things without addresses. The recorder
// fills one as the program runs, and the optimizer reads the same type, live or from a file.
//
// Functions, origins, keys, shapes and targets are interned, so equal descriptions are equal pointers.
// Nothing here is trusted: compiled code checks at run time whatever it takes from a profile.
#pragma once

#include "bytecode/function.h"
#include "feedback/types.h"
#include "support/map.h"
#include "support/vector.h"

typedef struct FeedbackVector FeedbackVector;

typedef struct ProfileFunction {
  BytecodeFunction *bytecode; // NULL in a stored profile until it is matched with the program.
  FeedbackVector *feedback;   // NULL if it was named but never ran.
  // Its name in a stored profile.
  const char *file;
  const char *path;
  uint64_t hash;
} ProfileFunction;

typedef enum OriginKind : uint8_t {
  ORIGIN_INTRINSIC,    // The built-in object `label`.
  ORIGIN_KNOWN_SYMBOL, // Symbol.`label`.
  ORIGIN_PROTOTYPE,    // The nth object to be made the `prototype` of a closure of `function`.
  ORIGIN_OBJECT,       // The nth other object to become a prototype while `function` ran.
  ORIGIN_SYMBOL,       // The nth symbol that `function` made.
  ORIGIN_PRIVATE_NAME, // The nth private name that `function` made.
  ORIGIN_KIND_COUNT,
} OriginKind;

enum { ORIGIN_MAX_ORDINAL = 1023 };

// A long-lived object or symbol, named by where it came from.
typedef struct Origin {
  OriginKind kind;
  uint32_t ordinal;
  const char *label;
  ProfileFunction *function;
  uint32_t id; // Its number in the engine or executable that the code is for.
} Origin;

typedef struct ProfileKey {
  Text name;
  Origin *symbol; // NULL for a name.
} ProfileKey;

// See runtime/objects/shape.h for what each part means.
typedef struct ProfileShape {
  struct ProfileShape *parent; // NULL for a root.
  const ProfileKey *key;       // NULL for a root, and for a step that only prevents extensions.
  uint8_t attributes;
  // The same for a root and all below it.
  uint8_t kind; // A CellKind.
  uint8_t inline_capacity;
  bool is_instance_root; // What `new` and Object.create make, so a compiler may choose the capacity.
  bool is_watched;       // The shape of the one object `origin`, which has no listed properties.
  Origin *origin;        // The prototype, NULL for none; or the watched object itself.
  // Derived.
  bool is_extensible;
  uint32_t property_count;
  uint32_t id; // The ShapeId that it has in the engine or executable that the code is for.
  // Set for an executable, whose ids are in depth-first order. A shape's *family* is itself and all that add
  // to it, known to the profile or not.
  uint32_t descendant_count;
  bool is_ordered;
  bool has_few_objects; // So training says little of what else they may come to have.
} ProfileShape;

// A value that is worth recognizing. Exactly one member is set.
typedef struct Target {
  ProfileFunction *function; // Any closure of it.
  const char *builtin;       // "Math.floor", "get Map.prototype.size", "Array".
  Origin *object;
} Target;

typedef struct Profile {
  Arena arena;
  VECTOR(ProfileFunction *) functions;
  VECTOR(Origin *) origins;
  VECTOR(ProfileShape *) shapes; // Parents come before their children.
  VECTOR(Script *) scripts;      // Compiled code names a script by its place here.
  bool is_from_production;       // Recorded only where compiled code gave up, so its counts are biased.
  Map interned;
  Map by_address;
  VECTOR(const ProfileKey *) inherited_keys; // That code has taken a whole family of shapes to inherit.
  Map slot_tables;                           // For the optimizer, which keeps them in the arena.
} Profile;

void profile_free(Profile *profile);
ProfileFunction *profile_function(Profile *profile, BytecodeFunction *bytecode);
ProfileFunction *profile_find_function(const Profile *profile, const BytecodeFunction *bytecode);
// Adds a record with no bytecode yet, for a reader to fill; and then ties it to a function.
ProfileFunction *profile_add_function(Profile *profile);
void profile_bind_function(Profile *profile, ProfileFunction *function, BytecodeFunction *bytecode);
uint32_t profile_script_number(Profile *profile, Script *script);

// Each copies what it needs. A new origin's or shape's `id` is its place in the list, from 1.
Origin *profile_origin(Profile *profile, Origin description);
const ProfileKey *profile_key(Profile *profile, ProfileKey description);
const Target *profile_target(Profile *profile, Target description);
ProfileShape *profile_root_shape(Profile *profile, ProfileShape description);
// NULL if there can be no such shape: the key is there already, or the parent takes no more.
ProfileShape *profile_child_shape(Profile *profile, ProfileShape *parent, const ProfileKey *key,
                                  uint8_t attributes);

// NULL unless it is there already.
const ProfileShape *profile_find_child_shape(const Profile *profile, const ProfileShape *parent,
                                             const ProfileKey *key, uint8_t attributes);

// The step of the shape that added the key, or NULL. The property's number is its `property_count - 1`.
const ProfileShape *profile_shape_find(const ProfileShape *shape, const ProfileKey *key);

// For people: `Point.prototype.add`, `Point {x, y}`.
void function_describe(Buffer *buffer, const BytecodeFunction *function);
// The same, but with the line of one that has no name: `<anonymous:12>`.
void function_describe_apart(Buffer *buffer, const BytecodeFunction *function);
void origin_describe(Buffer *buffer, const Origin *origin);
void key_describe(Buffer *buffer, const ProfileKey *key);
void shape_describe(Buffer *buffer, const ProfileShape *shape);
void target_describe(Buffer *buffer, const Target *target);
