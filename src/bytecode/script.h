// What a script declares, imports and exports, and where its functions come from. All but the
// provider is plain data that an image can hold.
#pragma once

#include "bytecode/function.h"

// Behind script_function, script_load_body and script_free.
struct ScriptProvider {
  BytecodeFunction *(*function)(Script *script, uint32_t index);
  const FunctionBody *(*load_body)(BytecodeFunction *function);
  void (*free)(Script *script);
};

typedef enum GlobalKind : uint8_t {
  GLOBAL_VAR,
  GLOBAL_FUNCTION,
  GLOBAL_BLOCK_FUNCTION, // Annex B: a var, unless a global lexical binding has the name.
  GLOBAL_LET,            // Also a class.
  GLOBAL_CONST,
} GlobalKind;

// A name that a classic script, or a sloppy eval outside any function, adds to the global scope.
// Each name appears once.
typedef struct GlobalDeclaration {
  Text name;
  GlobalKind kind;
} GlobalDeclaration;

typedef struct ImportAttribute {
  Text key;
  Text value;
} ImportAttribute;

typedef struct ModuleRequest {
  Text specifier;
  const ImportAttribute *attributes; // Sorted by key.
  uint32_t attribute_count;
  uint32_t position;
} ModuleRequest;

typedef enum ModuleEntryKind : uint8_t {
  MODULE_IMPORT,           // import {import_name as slot} from request
  MODULE_IMPORT_NAMESPACE, // import * as slot from request
  MODULE_EXPORT_LOCAL,     // export {slot as export_name}; several may share a slot.
  MODULE_EXPORT_INDIRECT,  // export {import_name as export_name} from request
  MODULE_EXPORT_NAMESPACE, // export * as export_name from request
  MODULE_EXPORT_STAR,      // export * from request
} ModuleEntryKind;

typedef struct ModuleEntry {
  ModuleEntryKind kind;
  uint32_t request;
  uint32_t slot; // Of the module's context, counted as an operand is. It holds a box.
  uint32_t position;
  Text import_name;
  Text export_name;
} ModuleEntry;

struct ScriptInterface {
  const GlobalDeclaration *globals; // In source order.
  const ModuleRequest *requests;    // In source order, all different.
  const ModuleEntry *entries;
  uint32_t global_count;
  uint32_t request_count;
  uint32_t entry_count;
  uint32_t module_slot_count; // The variables in a module's context.
  bool has_top_level_await;
};

// A variable in a context. Only the frontend interprets `mode` and `flags`.
typedef struct ScopeSlot {
  Text name;
  uint32_t function;       // For BINDING_FUNCTION.
  uint32_t initialized_at; // The source offset from which it cannot be the hole.
  BindingKind binding;
  uint8_t mode;
  uint16_t flags;
} ScopeSlot;

// One context's variables, for compiling inner functions and direct evals. The chain of parents
// mirrors the chain of contexts. Only the frontend interprets the numbers.
struct ScopeInfo {
  const ScopeInfo *parent;
  const ScopeSlot *slots; // slots[0] describes CONTEXT_FIRST_SLOT.
  uint32_t slot_count;
  uint32_t function;     // The function that makes the context.
  uint32_t fields_class; // Names the field initializer that super() runs here.
  uint16_t flags;
  uint8_t kind;
};
