// Functions. Built-ins, the interpreter and compiled code all share one calling convention.
#pragma once

#include "bytecode/function.h"
#include "runtime/objects/object.h"

// `new_target` is undefined for a call. For a construction, `receiver` is the new object if the callee
// is a closure that is not a derived constructor, and otherwise undefined. A generator or async function
// is resumed by passing its Generator as `new_target`. The arguments last until the callee returns.
typedef Value Code(Engine *engine, Function *callee, Value receiver, Arguments arguments, Value new_target);

// What closures of the same code, or uses of the same built-in, share. Its address identifies it.
typedef struct FunctionInfo {
  Code *code;
} FunctionInfo;

// In `cell.flags`.
enum {
  FUNCTION_IS_CONSTRUCTOR = 1 << 0,
  FUNCTION_HAS_PROTOTYPE = 1 << 1,    // A closure with a `prototype` property.
  FUNCTION_PROTOTYPE_FROZEN = 1 << 2, // A script has made that read-only. A class's always is.
  FUNCTION_IS_REIFIED = 1 << 3,       // `length` and `name`, unless deleted, are ordinary properties.
};

struct Function {
  Object object;
  const FunctionInfo *info;
};

typedef struct Context {
  Cell cell;
  struct Context *parent;
  const ScopeInfo *scope; // Only where names may be looked up at run time.
  uint32_t slot_count;
  Value slots[];
} Context;

static_assert(offsetof(Context, slots) == CONTEXT_FIRST_SLOT * sizeof(Value));

// One entry of a function's inline caches, indexed by feedback slot.
typedef struct CacheEntry {
  uint64_t words[2];
} CacheEntry;

typedef struct LoadedScript LoadedScript;
typedef struct TierState TierState;

// A BytecodeFunction's counterpart in one engine. A closure's `info` points at the `info` here.
typedef struct Template {
  Cell cell;
  FunctionInfo info;
  void *native_table; // What the compiled code in `info.code` needs.
  BytecodeFunction *function;
  LoadedScript *script;
  // Set by template_prepare, at the first call.
  const FunctionBody *body;
  Value *constants; // Strings are interned, and a function is its Template.
  CacheEntry *caches;
  Value *literals; // Zero until each site first runs.
  // Calls and loop rounds spend the budget. See the hooks.
  int32_t budget;
  bool recording;
  TierState *tier;
  // For the interpreter: see its frame.h and plan.h.
  const uint8_t *entry; // The first instruction that does anything.
  uintptr_t plan;
  uint32_t frame_offset; // Bytes below a frame's header.
  uint32_t frame_size;   // Bytes from there up.
  uint32_t parameter_count;
  bool converts_receiver;
  bool is_derived;
} Template;

// `length`, `name` and `prototype` are not in a function's shape: they come from its info and fields
// until a script redefines or deletes one, which turns the function into a dictionary.
typedef struct Closure {
  Function function;
  Context *context;
  Value prototype;        // The `prototype` property: zero until first needed, or if there is none.
  ShapeId instance_shape; // The root for `new` with this as new.target: 0 until then, and after `prototype`
                          // changes.
} Closure;

static inline Template *template_of_info(const FunctionInfo *info) {
  return (Template *)((char *)info - offsetof(Template, info));
}

static inline Template *closure_template(const Closure *closure) {
  return template_of_info(closure->function.info);
}

// The `cell.flags` of a new closure, from its BytecodeFunction's flags.
static inline uint8_t closure_flags(uint16_t flags) {
  if (flags & FUNCTION_TOP_LEVEL) return 0;
  if (flags & FUNCTION_GENERATOR) return FUNCTION_HAS_PROTOTYPE;
  bool constructs =
      flags & FUNCTION_CLASS_CONSTRUCTOR || !(flags & (FUNCTION_ARROW | FUNCTION_METHOD | FUNCTION_ASYNC));
  return constructs ? FUNCTION_IS_CONSTRUCTOR | FUNCTION_HAS_PROTOTYPE : 0;
}

Closure *closure_create(Engine *engine, Template *template, Context *context);
// Gives a fresh closure a computed name, unless a class has already defined its own.
void closure_set_name(Engine *engine, Closure *closure, String *name);
// Makes a fresh class's `prototype`, inheriting from `parent`, which may be NULL, with its `constructor`.
Object *closure_create_prototype(Engine *engine, Closure *closure, Object *parent);
// The `prototype` property of a closure with FUNCTION_HAS_PROTOTYPE.
Value closure_prototype(Engine *engine, Closure *closure);
// The name that a function was made with, whatever has become of its `name` property.
String *function_original_name(Engine *engine, Function *function);
// Fills `instance_shape` if `prototype` is an object. Otherwise returns the root for Object.prototype.
Shape *closure_instance_shape(Engine *engine, Closure *closure);
// What Function.prototype.toString gives. NULL if it has thrown.
String *function_source_text(Engine *engine, Function *function);
Context *context_create(Engine *engine, Context *parent, uint32_t slot_count);
Template *script_template(Engine *engine, LoadedScript *script, uint32_t function_index);
bool template_prepare(Engine *engine, Template *template);

static inline bool value_is_constructor(Value value) {
  return value_is_callable(value) && ((Cell *)value_as_cell(value))->flags & FUNCTION_IS_CONSTRUCTOR;
}

// Both check that the callee fits, and that there is stack left.
Value value_call(Engine *engine, Value callee, Value receiver, Arguments arguments);
Value value_construct(Engine *engine, Value callee, Arguments arguments, Value new_target);

// For a callback already known to be callable.
ALWAYS_INLINE Value function_call(Engine *engine, Function *callee, Value receiver, Arguments arguments) {
  if (UNLIKELY(!engine_check_stack(engine))) return VALUE_EXCEPTION;
  return callee->info->code(engine, callee, receiver, arguments, VALUE_UNDEFINED);
}
