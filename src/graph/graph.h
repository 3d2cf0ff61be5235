// The optimizer's intermediate form: basic blocks of typed SSA nodes, at the level of loads, stores and
// guards. Everything belongs to the graph's arena, and nothing refers to a live heap.
//
// Blocks are listed so that each comes after all that reach it, back edges aside. The successors of a
// Branch or Switch have no other predecessor. A loop header has two: its preheader and its latch.
#pragma once

#include "bytecode/runtime_function.h"
#include "feedback/vector.h"
#include "runtime/native/unit.h"

typedef struct Node Node;
typedef struct Block Block;
typedef struct InlineDecision InlineDecision;
typedef VECTOR(Node *) NodeList;

typedef enum Op : uint8_t {
#define NODE(name, ...) NODE_##name,
#include "graph/nodes.def"
#undef NODE
  NODE_OP_COUNT
} Op;

typedef enum Representation : uint8_t {
  AS_NONE,
  AS_TAGGED, // Raw pointers too.
  AS_INT32,
  AS_FLOAT, // Boxed as an int32 where it is one, if the node's type has TYPE_INT32.
  AS_BOOLEAN,
  AS_ANY,
} Representation;

enum {
  OP_EFFECT = 0,
  OP_REMOVABLE = 1 << 0,
  OP_PURE = 1 << 1 | OP_REMOVABLE, // Depends only on its inputs.
  OP_LEAF = 1 << 2 | OP_PURE,
  OP_COMMUTES = 1 << 3,
  OP_PINNED = 1 << 4,   // Safe only after the guards before it.
  OP_AT_USE = 1 << 5,   // Lowered anew wherever it is used, as branches if it is a condition.
  OP_COLLECTS = 1 << 6, // May run the collector.
  OP_CONTROL = 1 << 7,
};

typedef struct OpInfo {
  const char *name;
  Representation representation;
  uint8_t flags;
} OpInfo;

extern const OpInfo op_info[NODE_OP_COUNT];

typedef enum Field : uint8_t {
#define FIELD(NAME, ...) FIELD_##NAME,
#include "graph/fields.def"
#undef FIELD
  FIELD_COUNT
} Field;

typedef enum Storage : uint8_t {
  STORAGE_INT8,
  STORAGE_UINT8,
  STORAGE_INT16,
  STORAGE_UINT16,
  STORAGE_INT32,
  STORAGE_FLOAT32,
  STORAGE_FLOAT64,
  STORAGE_VALUE,
  STORAGE_POINTER,
} Storage;

typedef struct FieldInfo {
  const char *name;
  Storage storage;
  enum : uint8_t { MEMORY_FIXED, MEMORY_SETTLED, MEMORY_MUTABLE } mutability;
  int32_t offset;
} FieldInfo;

extern const FieldInfo field_info[FIELD_COUNT];

static inline bool field_is_buffer(Field field) {
  return field >= FIELD_INT8 && field <= FIELD_FLOAT64;
}

// Accesses can overlap only if their classes, and their nodes' `alias`, are equal.
static inline Field field_class(Field field) {
  return field_is_buffer(field) ? FIELD_INT8 : field == FIELD_SETTLED_VARIABLE ? FIELD_VARIABLE : field;
}

typedef enum Helper : uint16_t {
#define HELPER(function, ...) HELPER_##function,
#include "runtime/native/helpers.def"
#undef HELPER
  HELPER_FIRST_RUNTIME,
  HELPER_COUNT = HELPER_FIRST_RUNTIME + RUNTIME_FUNCTION_COUNT
} Helper;

enum {
  EFFECTS_PURE = 0,
  EFFECTS_READS = 1 << 0, // Or allocates. It changes nothing that the graph can see.
  EFFECTS_THROWS = 1 << 1 | EFFECTS_READS,
  EFFECTS_GROWS = 1 << 2 | EFFECTS_THROWS, // Replaces an array's elements.
  EFFECTS_ANY = 1 << 3 | EFFECTS_GROWS,
  EFFECTS_SAVING = 1 << 4,
  EFFECTS_WRITES_BUFFER = 1 << 5 | EFFECTS_READS,
};

typedef struct HelperInfo {
  const char *symbol;
  enum : uint8_t {
    GIVES_NONE,
    GIVES_VALUE,
    GIVES_POINTER,
    GIVES_SAFE,
    GIVES_BOOLEAN,
    GIVES_INT32,
    GIVES_FLOAT
  } result;
  uint8_t effects;
  const char *parameters;
} HelperInfo;

extern const HelperInfo helper_info[HELPER_COUNT];

typedef enum Comparison : uint8_t {
  COMPARE_EQUAL,
  COMPARE_LESS,
  COMPARE_LESS_OR_EQUAL,
  COMPARE_BELOW
} Comparison;

typedef enum FloatFunction : uint8_t {
  FLOAT_FLOOR,
  FLOAT_CEIL,
  FLOAT_TRUNC,
  FLOAT_SQRT,
  FLOAT_ABS,
  FLOAT_FROUND,
  FLOAT_ROUND_TO_EVEN,
  FLOAT_MIN,
  FLOAT_MAX,
  FLOAT_MODULO,
} FloatFunction;

typedef enum NativeParameter : uint8_t {
  PARAMETER_ENGINE,
  PARAMETER_CALLEE,
  PARAMETER_RECEIVER,
  PARAMETER_ARGUMENTS,
  PARAMETER_ARGUMENT_COUNT,
  PARAMETER_NEW_TARGET,
  PARAMETER_COUNT,
} NativeParameter;

// An instruction, in the function being compiled or in one inlined into it.
typedef struct Position {
  struct Position *caller;
  BytecodeFunction *function;
  uint32_t template_link;
  uint32_t offset;
  uint32_t site; // Its number in the unit plus one, once it has one.
} Position;

typedef struct StateValue {
  int32_t place; // See runtime/native/unit.h.
  Node *node;
} StateValue;

// An interpreter frame. The innermost resumes before its instruction; each caller is in the middle of its
// own.
typedef struct FrameState {
  struct FrameState *caller;
  Position *position;
  VECTOR(StateValue) values;
  uint32_t flags;
  uint32_t argument_count;
  uint32_t visit; // For passes.
  void *lowered;
} FrameState;

// What the profile says of a call or construct site.
typedef struct CallFacts {
  uint64_t count;
  double frequency;     // Calls per invocation of the function being compiled.
  const Target *target; // The commonest, if any.
} CallFacts;

// Where one key is in each of the profile's shapes: 0 if it is not an own data property; a word's index in
// the object; or SLOT_IN_OVERFLOW plus a word's index in its overflow.
typedef struct SlotTable {
  uint32_t shape_count; // Of the profile, when this was made.
  uint32_t first_id;
  uint32_t size;
  bool has_overflow;
  uint8_t slots[];
} SlotTable;

enum { SLOT_IN_OVERFLOW = 64 };

typedef struct SwitchCase {
  int32_t value;
  uint32_t successor;
} SwitchCase;

enum {
  NODE_PROPAGATES = 1 << 0, // If it throws, so does the unit. Otherwise its result is tested.
  NODE_VIRTUAL = 1 << 1,    // An allocation that never leaves the unit, and so is not made.
  NODE_TRUNCATED = 1 << 2,  // Some use of this checked operation wanted only its low 32 bits.
  NODE_COLD = 1 << 3,       // Lower it for size.
  NODE_DELETED = 1 << 4,
  NODE_FOR_EXITS = 1 << 5, // Only frame states use it, so it is computed at their exits.
};

struct Node {
  Op op;
  Representation representation;
  Field field;
  uint8_t flags;
  TypeSet type;
  TypeSet input_type; // What is known, at this node, of its first input.
  uint32_t id;
  uint32_t input_count;
  Node **inputs;
  uint64_t bits;
  int32_t offset;
  uint32_t alias; // Tells apart the properties, or the variables, within one field.
  Block *block;
  Position *position;
  const Target *target; // What this value is known to be.
  union {
    FrameState *state;         // Guard, Exit. `bits` is the ExitReason and `alias` its detail.
    const CallFacts *call;     // Call, Construct, and a Helper that stands for one.
    const ProfileShape *shape; // A Constant that is a shape's id.
    TypeSet *edge_types;       // Phi: what is known of each input where it arrives, or NULL.
    const SlotTable *slots;    // SlotOfShape.
    const SwitchCase *cases;   // Switch: `offset` of them.
    const ProfileKey *name;    // A Link to a string.
    NodeList *contents;        // A virtual Allocate: the others that are stored in it, or NULL.
  };
  Node *replacement;
  // For the pass or the lowering that is running.
  uint32_t mark;
  void *scratch;
};

typedef struct Loop {
  Block *header;
  struct Loop *parent;
  FrameState *entry_state; // Valid at the end of the preheader. NULL where nothing may be speculated there.
} Loop;

typedef struct Successor {
  Block *block;
  double weight; // How often the profile went this way.
} Successor;

struct Block {
  uint32_t id;
  NodeList phis;
  NodeList nodes;
  Node *control;
  VECTOR(Successor) successors;
  VECTOR(Block *) predecessors;
  double frequency; // Executions per invocation.
  Loop *starts_loop;
  // Set by graph_analyze.
  Loop *loop;
  Block *dominator;
  uint32_t depth;
  // For the pass or the lowering that is running.
  uint32_t mark;
  void *scratch;
};

typedef struct InliningPolicy {
  uint32_t budget;          // Bytes of bytecode that ran, over all the callees inlined into one function.
  uint32_t max_callee_size; // The same, for one callee.
  uint32_t tiny_size;       // A callee this small is inlined however rare the call.
  uint32_t max_depth;
  double min_frequency;
} InliningPolicy;

extern const InliningPolicy default_inlining_policy;

typedef struct GraphOptions {
  UnitKind kind;
  uint32_t loop_offset;
  InliningPolicy inlining;
  // A site that ran this often is taken to have shown all it will do: anything else exits. One that ran
  // less has generic code for the rest.
  uint64_t confidence;
  bool keep_calls;   // Every call and construct site, reached or not, stays one node.
  bool stress_exits; // Each guard also asks the runtime whether to fail.
} GraphOptions;

typedef struct Graph {
  Arena arena;
  Profile *profile;
  BytecodeFunction *function;
  const FeedbackVector *feedback; // Only the builder may read it: a running program goes on changing it.
  uint64_t invocation_count;
  GraphOptions options;
  InlineDecision *inlining; // The root: the function itself.
  VECTOR(Block *) blocks;
  Node *table;
  uint32_t node_count;
  uint32_t visit;
  Map constants;
  bool reads_foreign_floats; // So a NaN must be made canonical when it is boxed.
  // The unit's description, so far.
  uint32_t script_number;
  VECTOR(UnitLink) links;
  VECTOR(UnitClaim) claims;
  VECTOR(UnitSite) sites;
  VECTOR(UnitExit) exits;
  VECTOR(uint32_t) words;
  Map link_numbers;
} Graph;

void graph_free(Graph *graph);

// Nodes. A new one is in no block yet.
Node *node_create(Graph *graph, Op op, uint32_t input_count, Node *const *inputs);
#define NODE_NEW(graph, op, ...) \
  node_create(graph, NODE_##op, sizeof((Node *[]){__VA_ARGS__}) / sizeof(Node *), (Node *[]){__VA_ARGS__})
void node_set_representation(Node *node, Representation representation);
void node_add_input(Graph *graph, Node *phi, Node *input);
Node *graph_leaf(Graph *graph, Op op, Representation representation, uint64_t bits, TypeSet type);
Node *graph_int32(Graph *graph, int32_t integer);
Node *graph_float(Graph *graph, double number);
Node *graph_boolean(Graph *graph, bool boolean);
// Any value but a cell, in its best representation.
Node *graph_value(Graph *graph, Value value);
Node *graph_word(Graph *graph, uint64_t bits);
Node *graph_shape_id(Graph *graph, const ProfileShape *shape);
// Whether the node may run other JavaScript code, or change any mutable memory.
bool node_clobbers(const Node *node);
bool node_may_throw(const Node *node);
bool node_writes_buffer(const Node *node);
bool node_is_removable(const Node *node);

static inline bool node_has(const Node *node, uint8_t flags) {
  return (op_info[node->op].flags & flags) == flags;
}
static inline bool node_is_constant(const Node *node) {
  return node->op == NODE_Constant;
}
static inline bool node_is_int32(const Node *node) {
  return node_is_constant(node) && node->representation == AS_INT32;
}
static inline int32_t node_int32(const Node *node) {
  return (int32_t)node->bits;
}
static inline bool node_has_state(const Node *node) {
  return node->op == NODE_Guard || node->op == NODE_Exit;
}

static inline Node *node_resolve(Node *node) {
  while (node->replacement) node = node->replacement;
  return node;
}

// The bits of a constant as a tagged value.
Value constant_value(const Node *constant);
double constant_number(const Node *constant);

// Blocks and edges.
Block *block_create(Graph *graph);
void block_append(Graph *graph, Block *block, Node *node);
void block_link(Graph *graph, Block *from, Block *to, double weight);
uint32_t block_predecessor_index(const Block *block, const Block *predecessor);
// Removes the edge from `to`'s predecessors and phis.
void block_unlink(Block *from, Block *to);
Block *common_dominator(Block *left, Block *right);
bool block_dominates(const Block *dominator, const Block *block);
bool loop_contains(const Loop *loop, const Block *block);
// Drops unreachable blocks, and finds dominators and loops.
void graph_analyze(Graph *graph);
// Applies every `replacement`, and drops the nodes that have one or are deleted.
void graph_sweep(Graph *graph);

// An equivalent simpler node, or the same one. Any new nodes are appended to `block`, except one that is
// returned.
Node *node_fold(Graph *graph, Block *block, Node *node);
// Folds the node, and appends what is left of it to the block.
Node *block_emit(Graph *graph, Block *block, Node *node);
