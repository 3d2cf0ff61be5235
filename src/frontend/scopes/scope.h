// Scopes and variables as the generator sees them: resolved and allocated.
//
// Nothing is looked up by name in a context at run time. A `with` object, and the object that holds
// the vars of sloppy direct evals, are synthetic variables, and each reference lists those that it
// must ask first.
#pragma once

#include "bytecode/script.h"
#include "frontend/lexer/names.h"
#include "support/vector.h"

typedef struct Scope Scope;
typedef struct Variable Variable;
typedef struct FunctionLiteral FunctionLiteral;

typedef enum VariableMode : uint8_t {
  MODE_VAR,           // Also a function declared at a function's or a script's top level.
  MODE_PARAMETER,     // Can be the hole only in a list that is not simple.
  MODE_CATCH,         // A catch parameter that is a plain name.
  MODE_FUNCTION_NAME, // Of a function expression. Assignment throws in strict code, else does nothing.
  MODE_SYNTHETIC,     // Only `this` in a derived constructor can be the hole.
  MODE_LET,           // Also a class, and a function declared in a block or a module.
  MODE_CONST,         // Also `using`, and a class's own name inside it.
  MODE_IMPORT,        // Assignment throws.
} VariableMode;

typedef enum VariableLocation : uint8_t {
  LOCATION_LOCAL,     // register_of_local(index)
  LOCATION_PARAMETER, // register_of_parameter(index); index -1 is the receiver.
  LOCATION_CONTEXT,   // Slot operand `index` of the context of `scope`.
  LOCATION_BOX,       // Likewise, but the slot holds a box: an imported or exported binding.
  LOCATION_GLOBAL,    // By name. Also a classic script's top-level let, const and class.
  LOCATION_DYNAMIC,   // A sloppy eval's var: a property of the object in `holder`. No Identifier has one.
} VariableLocation;

typedef enum PrivateKind : uint8_t {
  PRIVATE_NONE,
  PRIVATE_FIELD,  // The variable holds a private symbol.
  PRIVATE_METHOD, // The variable holds the closure.
  PRIVATE_GETTER, // The variable holds the getter.
  PRIVATE_SETTER, // `setter` holds the setter.
  PRIVATE_ACCESSOR,
} PrivateKind;

struct Variable {
  Name *name;
  Scope *scope; // NULL for a global that this function does not declare.
  VariableMode mode;
  VariableLocation location;
  BindingKind binding; // For ContextAccess, with `function`.
  PrivateKind private_kind;
  bool is_assigned; // Anywhere, other than by a lexical declaration or a hoisted function.
  bool is_captured;
  bool needs_hole; // Entering the scope must store the hole in it.
  bool is_static;  // Of a private name.
  int32_t index;
  // When the list is simple, the parameter that the prologue copies to a context slot; otherwise -1.
  int32_t parameter_index;
  uint32_t function;
  union {
    Variable *initial_value; // A var of a SCOPE_BODY starts with the value of this parameter, if any.
    Variable *holder;        // For LOCATION_DYNAMIC.
    Variable *setter;        // For PRIVATE_SETTER and PRIVATE_ACCESSOR.
  };
  Variable *brand; // For a private method or accessor: holds the private symbol that its objects have.

  // The rest is the analysis's own.
  Variable *shadowed;
  uint32_t declared_at;
  uint32_t initialized_at;
  uint8_t function_declarations; // Saturates at 2.
  bool is_plain_function;        // Annex B lets a sloppy block declare it twice.
  bool is_only_hoisted;          // A var only because of a function in a block.
  bool is_exported;
  bool is_used_whole; // For more than reading its `length`.
};

typedef enum ScopeKind : uint8_t {
  SCOPE_SCRIPT, // Also an indirect eval's surroundings.
  SCOPE_MODULE,
  SCOPE_EVAL,
  SCOPE_FUNCTION,
  SCOPE_BODY, // Has vars of its own: a body after parameters with expressions, or a static block.
  SCOPE_BLOCK,
  SCOPE_SWITCH,
  SCOPE_CATCH,
  SCOPE_WITH,
  SCOPE_CLASS,
} ScopeKind;

// Entering the scope stores a closure of `function` in `variable`.
typedef struct HoistedFunction {
  Variable *variable;
  FunctionLiteral *function;
} HoistedFunction;

struct Scope {
  ScopeKind kind;
  bool has_context; // Then `slot_count` may still be 0.
  bool has_using;   // Holds a `using` or an `await using`.
  bool has_await_using;
  uint32_t slot_count;
  // The contexts from the outermost to this scope's, inclusive. A variable is
  // `current->context_depth - variable->scope->context_depth` levels up.
  uint32_t context_depth;
  // Describes the context that is current in this scope, its own or an outer one. A direct eval
  // passes it on as ParseOptions.eval_scope. It lives as long as the script.
  const ScopeInfo *info;
  Scope *parent;
  VECTOR(Variable *) variables; // In order of declaration.
  VECTOR(HoistedFunction) functions;
  // For SCOPE_WITH, holds the object. For a scope that receives the vars of sloppy direct evals,
  // entering it stores a new object with no prototype here.
  Variable *dynamic_object;
  // For a sloppy SCOPE_EVAL in a function, its LOCATION_DYNAMIC vars. Entering the scope adds those
  // that the holder lacks, as undefined.
  VECTOR(Variable *) dynamic_variables;

  // The rest is the analysis's own.
  Scope *last_child;
  Scope *previous_sibling;
  uint32_t start;
  uint32_t depth;
  uint32_t first_reference;
  uint32_t first_block_function;
  uint16_t flags;
};

// An object to ask for a name before the next one, and at last the reference's own variable.
typedef struct DynamicLookup {
  Variable *object;
  bool is_with; // Then Symbol.unscopables counts, and the object is a call's receiver.
  struct DynamicLookup *next;
} DynamicLookup;
