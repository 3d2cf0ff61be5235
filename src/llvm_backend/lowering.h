// Lowering one graph to one LLVM function. Values and pointers are all i64 until they are dereferenced.
#pragma once

#include "graph/description.h"
#include "llvm_backend/backend.h"

#include <llvm-c/Core.h>
#include <llvm-c/Error.h>

typedef LLVMValueRef Ir;
typedef LLVMBasicBlockRef Label;

// Memory that only the lowering touches, numbered after the graph's fields.
enum {
  MEMORY_HEAP_RUN = FIELD_COUNT,
  MEMORY_BARRIER,
  MEMORY_FRAME,
  MEMORY_CODE,
  MEMORY_STRING,
  MEMORY_TABLE,
  MEMORY_LIST
};

typedef struct Types {
  LLVMTypeRef i1, i8, i16, i32, i64, f32, f64, pointer, none, code;
} Types;

typedef struct PendingExit {
  FrameState *state;
  Label label;
  Ir number;
  uint32_t first_exit; // The start of a list through UnitExit.state, which is not known until the end.
} PendingExit;

typedef struct Lines {
  LLVMDIBuilderRef builder; // NULL without line tables.
  PositionList *positions;
  Map known; // Locations by position, and the scopes of inlined functions.
} Lines;

typedef struct Lowering {
  // For the whole module.
  LLVMContextRef context;
  LLVMModuleRef module;
  LLVMBuilderRef builder;
  Types types;
  Map alias_tags;
  Lines lines;
  Ir helpers[HELPER_COUNT];
  bool ignores_weights;
  bool shares_tables;
  // For one function.
  Graph *graph;
  Ir function;
  Ir table;
  Ir frame;
  Ir list; // Room for a call's arguments, or a helper's outputs.
  bool links_frame_once;
  Label propagate;
  VECTOR(PendingExit *) exits;
} Lowering;

typedef struct Destination {
  Label label;
  double weight;
} Destination;

// lines.c. These do nothing unless the job asks for line tables.
void lines_open(Lowering *lowering, const BackendJob *job);
void lines_close(Lowering *lowering);
void lines_start_function(Lowering *lowering);
// What is built next belongs to the position, or for NULL to no line.
void lines_move_to(Lowering *lowering, const Position *position);

// ir.c: thin wrappers over LLVM's builder.
void lowering_open(Lowering *lowering);
void lowering_close(Lowering *lowering);
Ir ir_int32(const Lowering *lowering, int32_t integer);
Ir ir_word(const Lowering *lowering, uint64_t bits);
Ir ir_binary(const Lowering *lowering, LLVMOpcode opcode, Ir left, Ir right);
Ir ir_compare(const Lowering *lowering, LLVMIntPredicate predicate, Ir left, uint64_t constant);
Ir ir_cast(const Lowering *lowering, LLVMOpcode opcode, Ir value, LLVMTypeRef type);
Ir ir_select(const Lowering *lowering, Ir condition, Ir if_true, Ir if_false);
Ir ir_intrinsic(const Lowering *lowering, const char *name, LLVMTypeRef overload, Ir *arguments,
                unsigned count);
Ir ir_address(const Lowering *lowering, Ir base, int64_t offset);
Ir ir_element(const Lowering *lowering, LLVMTypeRef type, Ir base, Ir index);
Ir ir_load(Lowering *lowering, LLVMTypeRef type, Ir address, uint32_t memory, uint32_t alias);
void ir_store(Lowering *lowering, Ir value, Ir address, uint32_t memory, uint32_t alias);
Ir ir_engine(const Lowering *lowering);
Ir ir_helper(Lowering *lowering, Helper helper);
Ir ir_call(Lowering *lowering, Helper helper, Ir *arguments, unsigned count);
#define IR_CALL(lowering, function, ...) \
  ir_call(lowering, HELPER_##function, (Ir[]){__VA_ARGS__}, sizeof((Ir[]){__VA_ARGS__}) / sizeof(Ir))
void ir_attribute(const Lowering *lowering, Ir function, const char *name);
Label ir_label(const Lowering *lowering);
Label ir_here(const Lowering *lowering);
void ir_start(const Lowering *lowering, Label label);
void ir_jump(const Lowering *lowering, Label label);
void ir_branch(const Lowering *lowering, Ir condition, Destination if_true, Destination if_false);
void ir_set_weights(const Lowering *lowering, Ir instruction, const double *weights, unsigned count);
// Goes on where the condition holds, and returns the label for where it does not.
Label ir_if(const Lowering *lowering, Ir condition, double true_weight, double false_weight);

// Where several paths bring a value, or none. Start with `{}`.
typedef struct Meeting {
  Label label;
  Ir phi;
} Meeting;

void ir_arrive(const Lowering *lowering, Meeting *meeting, Ir value);
Ir ir_meet(const Lowering *lowering, Meeting *meeting);

// values.c: representations.
LLVMTypeRef type_of_representation(const Lowering *lowering, Representation representation);
Ir lower_as(Lowering *lowering, const Node *node, Representation wanted);
// With what is known of the node's type where it is used.
Ir lower_known_as(Lowering *lowering, const Node *node, TypeSet type, Representation wanted);
Ir lower_input(Lowering *lowering, const Node *node, uint32_t index, Representation wanted);
Ir lower_float_to_int32(const Lowering *lowering, Ir number);
Ir lower_is_int32(const Lowering *lowering, Ir value);
Ir lower_is_cell(const Lowering *lowering, Ir value);
Ir lower_unbox_double(const Lowering *lowering, Ir value);

// conditions.c.
void lower_branch_on(Lowering *lowering, const Node *condition, Destination if_true, Destination if_false);
void lower_type_test(Lowering *lowering, Ir value, TypeSet known, TypeSet types, Destination if_true,
                     Destination if_false);
Ir lower_condition(Lowering *lowering, const Node *condition);
Ir lower_string_equal(Lowering *lowering, const Node *node);

// arithmetic.c, memory.c and calls.c. Each gives NULL for a node with no value.
Ir lower_arithmetic(Lowering *lowering, const Node *node);
Ir lower_memory(Lowering *lowering, const Node *node);
Ir lower_call(Lowering *lowering, const Node *node);
void lower_frame_entry(Lowering *lowering);
void lower_return(Lowering *lowering, Ir value);
// The label to go to when the guard fails, from the current block. Call it once for each edge there.
Label lower_exit_edge(Lowering *lowering, const Node *exit);
void lower_pending_exits(Lowering *lowering);

// function.c.
void lower_function(Lowering *lowering, Graph *graph, const char *symbol);

// jit.c.
BackendJit *jit_create(const void *const *helpers, JitWatchers watchers, Buffer *error);
void *jit_load(BackendJit *handle, const Buffer *object, const char *symbol, Buffer *error);
void jit_destroy(BackendJit *jit);
// Appends the error's message, if there is an error, and says whether there was none.
bool llvm_succeeded(LLVMErrorRef failure, Buffer *error);
