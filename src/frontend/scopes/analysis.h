// The scope analysis, which runs along with the parser.
//
// Each name points to its innermost open declaration, so declaring and looking up take constant time.
// References wait on a stack; a closing scope takes those that it declares and leaves the rest. What a
// function leaves becomes its free names, which stand in for it from then on. Only the function being
// compiled has its variables allocated, and its own free names looked up in the ScopeInfo chain.
#pragma once

#include "frontend/scopes/function_record.h"

enum { NEVER_INITIALIZED = UINT32_MAX };

enum {
  IDENTIFIER_ASSIGNED = 1 << 0,
  IDENTIFIER_INITIALIZES = 1 << 1,
  IDENTIFIER_READS_LENGTH = 1 << 2, // It is only there to have its `length` read.
};

enum {
  SCOPE_CONTAINS_EVAL = 1 << 0,   // At any depth, inner functions included.
  SCOPE_SLOPPY_EVAL = 1 << 1,     // A direct eval may add vars here, or to the nearest scope that takes them.
  SCOPE_ONLY_PARAMETERS = 1 << 2, // The function's vars are in a SCOPE_BODY.
  SCOPE_SLOPPY = 1 << 3,          // Of an eval: its vars belong to its caller.
};

// ScopeInfo.flags has a function's SYNTAX_INHERITED, and these.
enum {
  SCOPE_INFO_ONLY_PARAMETERS = 1 << 14,
  SCOPE_INFO_HAS_OBJECT = 1 << 15,
};
// ScopeSlot.flags has the PrivateKind, and these.
enum { SLOT_PRIVATE_KIND_MASK = 7, SLOT_IS_STATIC = 1 << 3, SLOT_IS_BOX = 1 << 4 };

typedef struct Reference {
  Name *name;
  Identifier *identifier; // NULL for an inner function's free name.
  uint32_t position;
  bool is_assigned; // By that function.
} Reference;

typedef struct InnerFunction {
  FunctionRecord *record;
  Scope *scope;
} InnerFunction;

typedef struct Analysis {
  Scope *scope; // The innermost open one.
  FunctionTree *tree;
  FunctionRecord *record;
  VECTOR(Reference) references;
  VECTOR(BlockFunction *) block_functions; // Those that may yet be hoisted.
  VECTOR(InnerFunction) inner_functions;   // Of the function being compiled.
  VECTOR(FreeName) free_names;             // Scratch space.
  uint32_t fields_class;                   // Of the constructor that the function being compiled is or is in.
  Scope *outer;                            // The contexts around the function being compiled.
  Arena *arena;                            // For the tree.
  Arena *script_arena;
  NameTable *names;
  Map *slot_indexes; // By ScopeInfo, for as long as the script lives.
} Analysis;

static inline bool mode_is_lexical(VariableMode mode) {
  return mode >= MODE_LET;
}
static inline bool scope_takes_vars(const Scope *scope) {
  return scope->kind <= SCOPE_BODY;
}

// declare.c

Scope *scope_open(Analysis *analysis, ScopeKind kind, uint32_t start);
Scope *scope_of_vars(const Analysis *analysis);
// The variable that an open scope has by this name, or NULL.
Variable *scope_find(const Scope *scope, const Name *name);
// Adds a variable to an open scope, with no checks.
Variable *scope_add(Analysis *analysis, Scope *scope, Name *name, VariableMode mode);
// These three give NULL if the name has already been declared.
Variable *scope_declare_var(Analysis *analysis, Name *name, uint32_t position);
Variable *scope_declare_lexical(Analysis *analysis, Name *name, VariableMode mode);
Variable *scope_declare_function(Analysis *analysis, Name *name, bool is_sloppy_plain, uint32_t position);
// Annex B: drops the block functions that the closing scope hides, and makes vars for those that arrive.
void scope_hoist_block_functions(Analysis *analysis);
// Forgets the declarations of every open scope, when a parse is given up.
void scope_abandon_all(Analysis *analysis);

// resolve.c

static inline void scope_refer(Analysis *analysis, Identifier *identifier) {
  VECTOR_PUSH(&analysis->references, (Reference){identifier->name, identifier, identifier->node.position});
}

void scope_refer_from_inner(Analysis *analysis, const FreeNames *names);
void scope_note_direct_eval(Analysis *analysis, bool is_strict);
// Closes the innermost scope. Gives it back, or NULL if it declares nothing.
Scope *scope_close(Analysis *analysis);
// Takes the references that the function, whose scope has been closed, leaves.
FreeNames scope_take_free_names(Analysis *analysis);
// Gives the identifier its variable, for code that cannot run before the variable's function is at
// `position`.
void scope_bind(Identifier *identifier, Variable *variable, uint32_t position);
// Puts the lookups that the identifier has gathered in order, before those of `outer`.
void scope_finish_dynamic_lookups(Identifier *identifier, DynamicLookup *outer);

// outer.c

// Makes the scopes that stand for the contexts around a function. `records` are the script's.
void scope_enter_outer(Analysis *analysis, FunctionRecord *const *records, const ScopeInfo *eval_scope);
// Resolves what the function being compiled leaves. Gives a use of an undeclared private name, or NULL.
const Reference *scope_resolve_outer(Analysis *analysis);
// Whether a sloppy eval's var would be hidden from, or hide, one of the caller's declarations.
bool scope_eval_var_conflicts(Analysis *analysis, Name *name);
// Turns a sloppy eval's var into the caller's variable that it stands for.
void scope_place_eval_var(Analysis *analysis, Scope *scope, Variable *variable);

// allocate.c

// Gives every variable of the function being compiled its place.
void scope_allocate(Analysis *analysis);
