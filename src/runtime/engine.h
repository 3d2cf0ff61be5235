// An engine instance: all of the runtime's mutable state.
#pragma once

#include "runtime/hooks.h"

#include <stdatomic.h>

typedef enum Intrinsic : uint16_t {
  INTRINSIC_NONE,
#define INTRINSIC(CONSTANT, name, label) INTRINSIC_##CONSTANT,
#define GLOBAL INTRINSIC
#include "runtime/objects/intrinsics.def"
#undef GLOBAL
#undef INTRINSIC
  INTRINSIC_COUNT
} Intrinsic;

// State that one part of the runtime keeps to itself: see engine_part.
typedef enum EnginePart : uint8_t {
  PART_STRINGS,
  PART_SYMBOLS,
  PART_SHAPES,
  PART_CACHES,
  PART_SCRIPTS,
  PART_EVAL,
  PART_JOBS,
  PART_PROMISES,
  PART_MODULES,
  PART_ERRORS,
  PART_REGEXP,
  PART_MATH,
  PART_DATE,
  PART_JSON,
  PART_WEAK,
  PART_ARRAYS,
  PART_ARGUMENTS,
  PART_JOINS,
  PART_ITERATORS,
  PART_HOST,
  PART_NATIVE,
  PART_API,
  PART_COUNT
} EnginePart;

// Frames of JavaScript calls form a list. Compiled code keeps only these three words, on the C stack.
struct Frame {
  Frame *parent;
  uintptr_t owner; // The interpreter's Closure, or a native table with bit 0 set.
  union {
    const uint8_t *pc;
    uint32_t site;
  };
};

typedef struct EngineOptions {
  size_t max_heap;  // Bytes, or 0 for the default.
  size_t max_stack; // Bytes, or 0 for the default.
  uint32_t gc_every;
  uint32_t reserved_shape_count;
  bool allow_natives_syntax;
} EngineOptions;

struct Engine {
  Heap heap;
  // The C stack must stay above this. An interrupt raises it to the top, so that one test serves both.
  _Atomic uintptr_t stack_limit;
  Frame *top_frame;
  Value exception;
  bool terminating; // The pending exception is one that no script may catch, nor `finally` see.
  bool broken_protectors[15];
  Shape **shapes;
  // By id, in a compiled program: XORed with the id, the nearest reserved shape that this one only adds to,
  // or 0.
  ShapeId *shape_families;
  // Roots with the intrinsic prototypes. 0 until the first such object is made.
  ShapeId array_shape;
  ShapeId closure_shape;
  const Hooks *hooks;
  Value *interpreter_stack; // The collector scans from here to the top.
  Value *interpreter_stack_top;
  Value *interpreter_stack_limit;
  String *empty_string;
  String *unit_strings[256]; // NULL until first needed.
  Key known_keys[KNOWN_KEY_COUNT];
  Object *intrinsics[INTRINSIC_COUNT];
  Record *parts[PART_COUNT];
  uint64_t hash_seed;
  EngineOptions options;
  const char *stack_low; // The stack of the thread that runs the engine.
  const char *stack_high;
  uintptr_t overflow_limit; // What `stack_limit` is when no interrupt waits.
  const char *_Atomic interrupt_message;
  InterpreterFrame *interpreter_entry; // The latest interpreter frame that C code called.
  uint64_t lineage_epoch;
};

// Makes no object yet, so hooks that are set next miss nothing. NULL if the system has no memory.
Engine *engine_create(const EngineOptions *options);
void engine_destroy(Engine *engine);
// Call before using an engine on another thread than last time. It is cheap when the thread is the same.
void engine_enter_thread(Engine *engine);
// Safe from any thread or a signal handler. The script ends with an Error that it cannot catch.
void engine_interrupt(Engine *engine, const char *message);
void engine_set_overflow_limit(Engine *engine, uintptr_t limit);
// Throws for an overflow or an interrupt, and returns false; or finds neither, and returns true.
bool engine_stack_limit_reached(Engine *engine);
Object *intrinsic_create(Engine *engine, Intrinsic which);

// Recursion calls this, and so do long loops, to hear of interrupts. False means that it has thrown.
ALWAYS_INLINE bool engine_check_stack(Engine *engine) {
  return LIKELY((uintptr_t)__builtin_frame_address(0) >
                atomic_load_explicit(&engine->stack_limit, memory_order_relaxed)) ||
         engine_stack_limit_reached(engine);
}

static inline Object *intrinsic(Engine *engine, Intrinsic which) {
  return LIKELY(engine->intrinsics[which]) ? engine->intrinsics[which] : intrinsic_create(engine, which);
}

static inline Key known_key(Engine *engine, KnownKey known) {
  return LIKELY(engine->known_keys[known].bits) ? engine->known_keys[known] : known_key_create(engine, known);
}

static inline Shape *engine_shape(Engine *engine, ShapeId id) {
  return LIKELY(engine->shapes[id]) ? engine->shapes[id] : engine->hooks->make_reserved_shape(engine, id);
}

// A part's Record, zeroed when first asked for. It is traced at every collection, so stores into it need
// no barrier, and it is finalized with the engine.
static inline void *engine_part(Engine *engine, EnginePart part, const RecordType *type, size_t size) {
  if (UNLIKELY(!engine->parts[part])) engine->parts[part] = record_create(engine, type, size);
  return engine->parts[part];
}
