// The contract between compiled code and the runtime.
//
// A unit is one native function with a description: plain words that say what the code needs from an
// engine, which calls its frame can stand for, and how to rebuild interpreter frames at each exit.
// Linking a unit into an engine makes its table, through which the code reaches everything in the heap.
#pragma once

#include "feedback/types.h"
#include "runtime/heap/cell.h"

static inline TypeSet type_of_kind(CellKind kind) {
  static const TypeSet primitives[] = {TYPE_ANY, TYPE_STRING, TYPE_SYMBOL, TYPE_BIGINT};
  if (kind >= CELL_FIRST_CALLABLE) return kind == CELL_CLOSURE ? TYPE_CLOSURE : TYPE_BUILTIN;
  return kind >= CELL_FIRST_OBJECT ? TYPE_OBJECT : kind <= CELL_BIGINT ? primitives[kind] : TYPE_INTERNAL;
}

typedef enum LinkKind : uint32_t {
  LINK_TEMPLATE,          // The Template of `function` in `script`.
  LINK_PREPARED_TEMPLATE, // The same, for a function whose code is part of the unit.
  LINK_INFO,              // That template's FunctionInfo.
  LINK_CACHES,            // Its inline caches.
  LINK_CONSTANT,          // Its constant `index`.
  LINK_NAME,              // The interned string of the text at `index`.
  LINK_BUILTIN,           // The FunctionInfo of the built-in that the text at `index` names, or 0.
  LINK_FACT,              // Nonzero while all of the claims on this link are true.
} LinkKind;

typedef struct UnitLink {
  LinkKind kind;
  uint32_t script;
  uint32_t function;
  uint32_t index;
} UnitLink;

// Most claims are about what a lookup of the key finds, starting at the watched object `origin`. While
// one holds, its link holds the value that it is about, or else `true`.
typedef enum ClaimKind : uint32_t {
  CLAIM_ORIGIN,   // `origin` exists, and is the value. There is no key.
  CLAIM_DATA,     // A data property.
  CLAIM_FUNCTION, // A data property, holding a function whose info is the link `target`.
  CLAIM_OBJECT,   // A data property, holding the origin `target`.
  CLAIM_GETTER,   // An accessor whose getter's info is the link `target`.
  CLAIM_SETTER,
  CLAIM_ABSENT,   // Nothing. This and the rest are also true while `origin` does not exist.
  CLAIM_ADDABLE,  // Nothing that a store would call or be refused by.
  CLAIM_INHERITS, // The origin `target` is on the chain. There is no key.
  CLAIM_DOES_NOT_INHERIT,
} ClaimKind;

typedef struct UnitClaim {
  ClaimKind kind;
  uint32_t link;
  uint32_t origin;
  uint32_t name;   // A link, unless `symbol` is set.
  uint32_t symbol; // An origin.
  uint32_t target;
  uint32_t is_global; // No lexical binding of a classic script may hide the property.
} UnitClaim;

// A place in the bytecode, through any number of inlined calls.
typedef struct UnitSite {
  uint32_t caller; // Another site's number plus one, or 0.
  uint32_t template_link;
  uint32_t offset;
} UnitSite;

typedef enum ExitReason : uint32_t {
#define EXIT_REASON(NAME, description) EXIT_##NAME,
#include "runtime/native/exit_reasons.def"
#undef EXIT_REASON
  EXIT_REASON_COUNT
} ExitReason;

static const char *const exit_reason_descriptions[EXIT_REASON_COUNT] = {
#define EXIT_REASON(NAME, description) description,
#include "runtime/native/exit_reasons.def"
#undef EXIT_REASON
};

typedef struct UnitExit {
  ExitReason reason;
  uint32_t site;  // Of the check that failed. Execution may resume earlier than that.
  uint32_t state; // Where its state starts in the words.
  // What was expected, or 0: a TypeSet, a shape's id, a CellKind, or one more than the link of a target, a
  // key or a fact.
  uint32_t detail;
} UnitExit;

// An exit passes its values to native_deoptimize as 64-bit words. Its state is
//
//   word count, object count, (object number, size in words)..., frame count, frames from the outermost
//
// and a frame is
//
//   site, StateFlags, argument count, value count, (place, source, any operands of the source)...
//
// The words of removed allocations come first, then one for each value whose source takes one.
enum StateFlags : uint32_t {
  STATE_OWN_ARGUMENTS = 1 << 0, // The arguments are the unit's own: PLACE_ARGUMENT gives address and count.
};

// A register operand, or one of these.
enum : int32_t {
  PLACE_ACCUMULATOR = INT32_MIN,
  PLACE_NEW_TARGET,
  PLACE_ARRAY_LOOP,  // The next value for array_loop_continue, in a frame whose call is of an array's
                     // callback.
  PLACE_CONSTRUCTED, // The result if the inlined constructor returns no object.
  PLACE_ARGUMENT,    // The next actual argument.
};

typedef enum ValueSource : uint32_t {
  SOURCE_TAGGED,
  SOURCE_INT32,
  SOURCE_FLOAT,
  SOURCE_CONSTANT,  // Operands: the low and high words.
  SOURCE_LINK,      // Operand: the link.
  SOURCE_ARGUMENTS, // The frame's `arguments` object, which was never made.
} ValueSource;

// Stands for the address of a removed allocation, to which an offset may be added. No Value looks like it.
static inline uint64_t removed_object_marker(uint32_t number) {
  return UINT64_C(0xffff) << 48 | (uint64_t)number << 16;
}

typedef enum UnitKind : uint32_t {
  UNIT_SPECULATIVE,
  UNIT_GENERIC, // Has no exits, and can also be entered at any loop.
  UNIT_LOOP,    // Speculative, and entered only at `loop_offset`.
} UnitKind;

static const char *const unit_kind_names[] = {"speculative code", "generic code", "loop code"};

// The arrays follow in this order, and then the words. A text among the words is its length times two,
// plus one if wide, and then its units.
typedef struct UnitDescription {
  uint32_t size; // In bytes, with all that follows.
  UnitKind kind;
  uint32_t script;
  uint32_t function;
  uint32_t loop_offset;
  uint32_t link_count;
  uint32_t claim_count;
  uint32_t site_count;
  uint32_t exit_count;
} UnitDescription;

static inline const UnitLink *unit_links(const UnitDescription *unit) {
  return (const UnitLink *)(unit + 1);
}

static inline const UnitClaim *unit_claims(const UnitDescription *unit) {
  return (const UnitClaim *)(unit_links(unit) + unit->link_count);
}

static inline const UnitSite *unit_sites(const UnitDescription *unit) {
  return (const UnitSite *)(unit_claims(unit) + unit->claim_count);
}

static inline const UnitExit *unit_exits(const UnitDescription *unit) {
  return (const UnitExit *)(unit_sites(unit) + unit->site_count);
}

static inline const uint32_t *unit_words(const UnitDescription *unit) {
  return (const uint32_t *)(unit_exits(unit) + unit->exit_count);
}

typedef struct LinkedUnit LinkedUnit;

typedef struct UnitTable {
  LinkedUnit *unit;
  Value links[];
} UnitTable;

// To enter a unit at a loop, pass one of these as the receiver, and the header's offset, as an int32,
// as new.target.
typedef struct LoopEntry {
  UnitTable *table;
  struct InterpreterFrame *frame;
} LoopEntry;
