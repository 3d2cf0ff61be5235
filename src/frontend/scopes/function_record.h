// What the first pass over a script remembers of each function, so that later passes can skip it, or
// parse it alone.
#pragma once

#include "frontend/parser/ast.h"

// What the surrounding code allows and reserves.
enum {
  SYNTAX_STRICT = 1 << 0,
  SYNTAX_YIELD = 1 << 1,
  SYNTAX_AWAIT = 1 << 2,
  SYNTAX_AWAIT_RESERVED = 1 << 3, // No identifier, though it may be no operator either.
  SYNTAX_RETURN = 1 << 4,
  SYNTAX_NEW_TARGET = 1 << 5,
  SYNTAX_SUPER_PROPERTY = 1 << 6,
  SYNTAX_SUPER_CALL = 1 << 7,
  SYNTAX_NO_ARGUMENTS = 1 << 8,
  SYNTAX_PARAMETERS = 1 << 9,
  // What arrow functions and direct evals take over.
  SYNTAX_INHERITED = SYNTAX_NEW_TARGET | SYNTAX_SUPER_PROPERTY | SYNTAX_SUPER_CALL | SYNTAX_NO_ARGUMENTS,
};

typedef struct FreeName {
  Name *name;
  uint32_t position; // Of its first use.
  bool is_assigned;
} FreeName;

// What a piece of code needs from the scopes around it.
typedef struct FreeNames {
  const FreeName *items;
  uint32_t count;
  bool has_eval;
  bool uses_home;
} FreeNames;

// One field or static block of a class.
typedef struct InitializerPart {
  struct InitializerPart *next;
  Name *key;         // NULL for a static block. If computed, the name of the variable that holds it.
  NodeKind key_kind; // NODE_STRING, NODE_PRIVATE_NAME or NODE_IDENTIFIER.
  uint32_t position;
  uint32_t start; // Of the value or the block; 0 if there is neither.
  uint32_t end;
  FreeNames free_names;
} InitializerPart;

typedef struct FunctionRecord {
  BytecodeFunction function; // First, so that it leads to its record.
  FunctionKind kind;
  bool is_default; // A constructor that the source leaves out.
  bool is_static;  // Of an initializer.
  bool has_brand;  // Of an initializer.
  bool forbids_in; // Of an arrow function in the head of a `for`.
  uint16_t syntax; // At its parameters.
  uint16_t field_count;
  uint32_t start; // Of its parameters, or of all of an arrow function.
  uint32_t body_start;
  uint32_t end;
  uint32_t created_at;   // No closure of it exists until the enclosing function gets here.
  uint32_t fields_class; // Where the class starts whose fields a constructor initializes, plus one; or 0.
  uint32_t first_child;  // 0 for none.
  uint32_t next_sibling;
  Name *own_name; // Of a function expression.
  InitializerPart *parts;
  FreeNames free_names;
  const ScopeInfo *outer; // Set when the enclosing function is compiled.
} FunctionRecord;
