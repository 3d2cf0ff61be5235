// Compiled source: plain data that names no heap object. A function's body never changes once it is
// there, so the optimizer reads it from another thread without locks.
#pragma once

#include "bytecode/opcode.h"
#include "support/text.h"

typedef struct Script Script;
typedef struct ScopeInfo ScopeInfo; // These three are in bytecode/script.h.
typedef struct ScriptInterface ScriptInterface;
typedef struct ScriptProvider ScriptProvider;

typedef enum ConstantKind : uint8_t {
  CONSTANT_HOLE, // In a boilerplate: an elision, or a value that later instructions fill in.
  CONSTANT_UNDEFINED,
  CONSTANT_NULL,
  CONSTANT_FALSE,
  CONSTANT_TRUE,
  CONSTANT_INTEGER, // Also a jump's distance.
  CONSTANT_NUMBER,
  CONSTANT_STRING,
  CONSTANT_BIGINT,     // `text` is the literal, with any radix prefix, without separators or the `n`.
  CONSTANT_FUNCTION,   // `function` is an index in the script.
  CONSTANT_SCOPE,      // `scope` describes a context.
  CONSTANT_ARRAY,      // `list` holds the elements.
  CONSTANT_OBJECT,     // `list` holds keys and values in turn. Keys are strings, all different.
  CONSTANT_TEMPLATE,   // `list` holds cooked (or undefined) and raw strings in turn.
  CONSTANT_JUMP_TABLE, // `list` holds the lowest case, then a distance for each case, 0 where there is none.
} ConstantKind;

typedef struct Constant {
  ConstantKind kind;
  union {
    int32_t integer;
    double number;
    Text text;
    uint32_t function;
    struct {
      uint32_t slot_count;
      const ScopeInfo *info;
    } scope;
    struct {
      const struct Constant *items;
      uint32_t count;
    } list;
  };
} Constant;

enum { SLOT_METADATA, SLOT_INVOCATION_COUNT, SLOT_FIRST_SITE };

// Global, property and call slots take two entries, and the rest one.
typedef enum SlotKind : uint8_t {
  SLOT_KIND_NONE, // A reserved or second entry.
  SLOT_KIND_LOAD_GLOBAL,
  SLOT_KIND_STORE_GLOBAL,
  SLOT_KIND_LOAD_NAMED,
  SLOT_KIND_STORE_NAMED,
  SLOT_KIND_LOAD_KEYED,
  SLOT_KIND_STORE_KEYED,
  SLOT_KIND_CALL,
  SLOT_KIND_BINARY,
  SLOT_KIND_UNARY,
  SLOT_KIND_COMPARE,
  SLOT_KIND_FOR_IN,
} SlotKind;

typedef struct Slot {
  SlotKind kind : 8;
  uint32_t name : 24; // For SLOT_KIND_LOAD_GLOBAL, a constant's index.
} Slot;

// Sorted by `start`, outer ranges first, so the last range that covers an offset is its handler.
typedef struct Handler {
  uint32_t start;
  uint32_t end;
  uint32_t target; // At or after `end`.
  int32_t context_register;
} Handler;

typedef enum BindingKind : uint8_t {
  BINDING_MUTABLE,
  BINDING_CONSTANT, // Goes from the hole to a value once, and then never changes.
  BINDING_FUNCTION, // From before any code can read it, always the closure of `function` over this same
                    // context.
} BindingKind;

// What an instruction that reads or writes a context slot refers to. Sorted by offset.
typedef struct ContextAccess {
  uint32_t offset;
  BindingKind kind;
  uint32_t function;
  Text name;
} ContextAccess;

typedef struct FunctionBody {
  const uint8_t *code;
  const Constant *constants;
  const Slot *slots;
  const Handler *handlers;
  const ContextAccess *context_accesses;
  const uint8_t *positions; // Encoded: see bytecode/positions.h.
  uint32_t code_size;
  uint32_t pool_size;      // The constants that operands name.
  uint32_t constant_count; // Those, and after them the names that only slots use.
  uint32_t slot_count;
  uint32_t handler_count;
  uint32_t context_access_count;
  uint32_t positions_size;
  uint32_t literal_count;
  uint32_t register_count;          // Locals and temporaries. They start as undefined.
  uint32_t parameter_count;         // Without the receiver and a rest parameter.
  uint16_t expected_property_count; // Fields and distinct `this.name =` assignments.
  bool converts_receiver; // Sloppy and uses `this`, which the call makes an object before the code runs.
  bool has_dynamic_scope; // Uses direct eval or `with`, and so stays in the interpreter.
} FunctionBody;

enum {
  FUNCTION_STRICT = 1 << 0,
  FUNCTION_ARROW = 1 << 1,
  FUNCTION_METHOD = 1 << 2, // Also accessors and class initializers.
  FUNCTION_GENERATOR = 1 << 3,
  FUNCTION_ASYNC = 1 << 4,
  FUNCTION_CLASS_CONSTRUCTOR = 1 << 5, // Its own code throws when new.target is undefined.
  FUNCTION_DERIVED = 1 << 6,           // Its own code checks that it returns an object.
  FUNCTION_TOP_LEVEL = 1 << 7,
};

typedef struct BytecodeFunction {
  Script *script;
  const FunctionBody *body; // NULL until script_load_body.
  Text name;                // The `name` property.
  Text inferred_name;       // For stack traces and profiles: `Point.prototype.add` for an assigned function.
  uint32_t index;           // Functions are numbered in source order, the top level first.
  uint32_t parent;          // The enclosing function's index.
  uint32_t source_start;    // Byte offsets of what toString gives.
  uint32_t source_end;
  uint16_t length; // The `length` property.
  uint16_t flags;
} BytecodeFunction;

typedef enum ScriptKind : uint8_t { SCRIPT_CLASSIC, SCRIPT_MODULE, SCRIPT_COMMONJS, SCRIPT_EVAL } ScriptKind;

// One source text. Its functions come on demand, from the source or from a mapped image.
struct Script {
  const char *path;
  const char *source; // UTF-8, in which lone surrogates are allowed.
  uint32_t source_size;
  uint32_t function_count;
  ScriptKind kind;
  struct SourceLocation *_Atomic checkpoints; // Made by script_locate, and freed by script_free.
  const ScriptInterface *interface;
  const ScriptProvider *provider;
};

BytecodeFunction *script_function(Script *script, uint32_t index);
// NULL only if the C stack runs out. Call it on the script's own thread.
const FunctionBody *script_load_body(BytecodeFunction *function);
void script_free(Script *script);

typedef struct SourceLocation {
  uint32_t line;   // From 1.
  uint32_t column; // From 1, in UTF-16 code units.
} SourceLocation;

SourceLocation script_locate(Script *script, uint32_t source_offset);
// The source offset of the instruction at `offset`.
uint32_t body_source_offset(const FunctionBody *body, uint32_t offset);
// Where a jump instruction goes.
uint32_t body_jump_target(const FunctionBody *body, const Instruction *jump);
// The same for any instruction: none, one, or a switch's, where a missing case gives the next instruction.
uint32_t body_target_count(const FunctionBody *body, const Instruction *instruction);
uint32_t body_target(const FunctionBody *body, const Instruction *instruction, uint32_t index);
const Handler *body_find_handler(const FunctionBody *body, uint32_t offset);
// NULL for an instruction that has none.
const ContextAccess *body_find_context_access(const FunctionBody *body, uint32_t offset);
