// Built-in functions and objects, described by constant tables and made on first use.
#pragma once

#include "runtime/objects/function.h"

#define BUILTIN(name) \
  Value name(Engine *engine, Function *callee, Value receiver, Arguments arguments, Value new_target)

typedef enum MemberKind : uint8_t {
  MEMBER_END,
  MEMBER_METHOD,
  MEMBER_GETTER,
  MEMBER_SETTER, // Directly after its getter.
  MEMBER_ALIAS,  // The same function as the earlier member named `text`.
  MEMBER_NUMBER,
  MEMBER_STRING,
  MEMBER_INTRINSIC,
  MEMBER_INTRINSIC_ACCESSOR, // The intrinsic is both its getter and its setter.
  MEMBER_SYMBOL,             // The well-known one that `text` names.
  MEMBER_UNDEFINED,
} MemberKind;

// One property of an intrinsic. For a function it is also the FunctionInfo.
typedef struct Member {
  FunctionInfo info;
  const char *name; // "@iterator" means Symbol.iterator.
  MemberKind kind;
  uint8_t attributes;
  uint8_t length;
  uint8_t variant; // Lets one C function serve several built-ins: see builtin_variant.
  Intrinsic intrinsic;
  union {
    double number;
    const char *text;
    const void *data; // For a function's own use.
  };
} Member;

#define METHOD(name, code, length) {{code}, name, MEMBER_METHOD, PROPERTY_HIDDEN, length}
#define METHOD_VARIANT(name, code, length, variant) \
  {{code}, name, MEMBER_METHOD, PROPERTY_HIDDEN, length, variant}
#define GETTER(name, code) {{code}, name, MEMBER_GETTER, PROPERTY_CONFIGURABLE}
#define GETTER_VARIANT(name, code, variant) {{code}, name, MEMBER_GETTER, PROPERTY_CONFIGURABLE, 0, variant}
#define SETTER(name, code) {{code}, name, MEMBER_SETTER, PROPERTY_CONFIGURABLE, 1}
#define ALIAS(name, original) {{}, name, MEMBER_ALIAS, PROPERTY_HIDDEN, .text = (original)}
#define NUMBER_CONSTANT(name, value) {{}, name, MEMBER_NUMBER, 0, .number = (value)}
#define STRING_MEMBER(name, value, attributes) {{}, name, MEMBER_STRING, attributes, .text = (value)}
#define TO_STRING_TAG(tag) STRING_MEMBER("@toStringTag", tag, PROPERTY_CONFIGURABLE)
#define INTRINSIC_MEMBER(name, which, attributes) \
  {{}, name, MEMBER_INTRINSIC, attributes, .intrinsic = (which)}
#define CONSTRUCTOR_MEMBER(which) INTRINSIC_MEMBER("constructor", which, PROPERTY_HIDDEN)
#define PROTOTYPE_MEMBER(which) INTRINSIC_MEMBER("prototype", which, 0)
#define MEMBERS(...) ((const Member[]){__VA_ARGS__, {}})

// The file that implements an entry of intrinsics.def defines `const IntrinsicSpec name_spec`.
// A member's value is made when it is first read, so intrinsics may refer to each other freely.
typedef struct IntrinsicSpec {
  Member function; // METHOD(...), if the intrinsic is itself a function.
  bool is_constructor;
  // Left out, it is Function.prototype for a function and otherwise Object.prototype.
  Intrinsic prototype;
  const Member *members;
  // Optional: makes the bare object, for a kind other than CELL_OBJECT or a null prototype.
  Object *(*create)(Engine *engine, Object *prototype);
  // Optional: adds what a table cannot say.
  void (*finish)(Engine *engine, Object *object);
} IntrinsicSpec;

extern const IntrinsicSpec *const intrinsic_specs[INTRINSIC_COUNT];

typedef struct Builtin {
  Function function;
  Value captures[]; // As many as `cell.extra` says.
} Builtin;

// A function made at run time, such as a promise's resolver. `member` must outlive it.
Builtin *builtin_create(Engine *engine, const Member *member, Arguments captures);
// Adds a table's members to any object.
void object_add_members(Engine *engine, Object *object, const Member *members);

static inline uint8_t builtin_variant(const Function *callee) {
  return ((const Member *)callee->info)->variant;
}
static inline Value *builtin_captures(Function *callee) {
  return ((Builtin *)callee)->captures;
}

// `get [Symbol.species]`, and any other function that returns its receiver.
BUILTIN(builtin_return_receiver);
// Function.prototype[Symbol.hasInstance].
BUILTIN(function_has_instance);
