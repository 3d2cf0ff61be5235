// The graph builder walks the bytecode once, forward, keeping the node that each register holds.
//
// - An instruction changes the registers only at its end, and makes all of its guards before its first
//   effect. So the state at its start is always the right one to exit to.
// - Guards share one frame state, the checkpoint, until something happens that must not be done twice.
// - There is always a current block. One that nothing reaches is not in the graph, and links to nothing.
#pragma once

#include "graph/builder/outline.h"
#include "graph/description.h"
#include "graph/inlining.h"
#include "runtime/objects/function.h"

enum { SHAPE_HINT_COUNT = 4 };

// The shape that a new object has, unless some call has changed it. It picks a case; a guard still checks it.
typedef struct ShapeHint {
  const Node *object;
  const ProfileShape *shape;
} ShapeHint;

// What flows along with control.
typedef struct Checkpoint {
  ShapeHint hints[SHAPE_HINT_COUNT];
  FrameState *state;
  uint32_t first_new_node; // Objects allocated from here on are unknown to the state.
} Checkpoint;

// Where paths come together, with the value that each brings. Start with `{}`.
typedef struct Join {
  Block *block;
  NodeList values;
  Checkpoint checkpoint;
} Join;

// Where paths come together at a bytecode offset, with all of their registers.
typedef struct Merge {
  Join join;
  Node **values;
} Merge;

typedef struct CallInputs {
  Node *callee;
  Node *receiver;
  Node *new_target; // NULL for a call.
  Node **arguments;
  uint32_t count;
  const ProfileShape *instance_shape; // What the profile says that new.target's instances start as.
} CallInputs;

// A key that for-in has given, and where it came from.
typedef struct Enumerated {
  Node *key;
  Node *index;
  Node *shape;
  Node *keys;
} Enumerated;

// The function being compiled, or one call that is being inlined into it.
typedef struct BuildFrame {
  struct BuildFrame *caller;
  InlineDecision *decision;
  BytecodeFunction *function;
  const FunctionBody *body;
  const FeedbackVector *feedback;
  Outline outline;
  CallInputs inputs;
  Node *constructed;
  FrameState *caller_state;
  Node **values;   // By liveness bit.
  Merge **merges;  // By offset.
  Merge **catches; // By handler.
  Join returns;
  Instruction instruction;
  uint32_t next_offset;
  Position *position;
  VECTOR(Enumerated) enumerated;
} BuildFrame;

// A fast path, and what becomes of the cases that it does not handle: they exit, or they take a slow path.
typedef struct Attempt {
  struct Attempt *outer;
  bool exits;
  Join slow;
  Join done;
} Attempt;

typedef struct Builder {
  Graph *graph;
  BuildFrame *frame;
  Block *block;
  Checkpoint checkpoint;
  Attempt *attempt;
  const Site *site; // The current instruction's, or one that saw nothing.
} Builder;

// Branch weights for what the profile does not count.
#define WEIGHT_NEVER 0.0
#define WEIGHT_RARE 0.02
#define WEIGHT_USUAL 1.0

// emit.c: nodes.
Node *emit(Builder *builder, Node *node);
#define EMIT(builder, op, ...) emit(builder, NODE_NEW((builder)->graph, op, __VA_ARGS__))
Node *emit_with(Builder *builder, Node *node, uint64_t bits);
#define EMIT_WITH(builder, op, bits, ...) \
  emit_with(builder, NODE_NEW((builder)->graph, op, __VA_ARGS__), bits)
Node *emit_is(Builder *builder, Node *value, TypeSet types);
Node *emit_equal(Builder *builder, Node *integer, int32_t constant);
Node *emit_select(Builder *builder, Node *condition, Node *if_true, Node *if_false);
Node *emit_convert(Builder *builder, Node *value, Representation representation);
Node *emit_offset(Builder *builder, Node *base, int32_t offset);
Node *emit_load(Builder *builder, Field field, Node *base);
Node *emit_load_at(Builder *builder, Field field, Node *base, int32_t offset, uint32_t alias, TypeSet type);
Node *emit_load_indexed(Builder *builder, Field field, Node *base, Node *index, uint32_t alias, TypeSet type);
void emit_store(Builder *builder, Field field, Node *base, Node *value);
void emit_store_at(Builder *builder, Field field, Node *base, int32_t offset, uint32_t alias, Node *value);
void emit_store_indexed(Builder *builder, Field field, Node *base, Node *index, uint32_t alias, Node *value);
void emit_barrier(Builder *builder, Node *owner, Node *value);
Node *helper_create(Builder *builder, Helper helper, TypeSet type, uint32_t count, Node *const *inputs);
// Emits a node that may throw, and its way to the handler.
Node *emit_throwing(Builder *builder, Node *node);
#define CALL_HELPER(builder, function, type, ...)               \
  emit_throwing(builder,                                        \
                helper_create(builder, HELPER_##function, type, \
                              sizeof((Node *[]){__VA_ARGS__}) / sizeof(Node *), (Node *[]){__VA_ARGS__}))
Node *emit_output(Builder *builder, Node *helper, uint32_t index, TypeSet type);
Node *emit_protector(Builder *builder, Protector protector);
Node *builder_engine(Builder *builder);
Node *builder_parameter(Builder *builder, NativeParameter parameter);
Node *builder_undefined(Builder *builder);
Node *builder_int32(Builder *builder, int32_t integer);
Node *builder_template(Builder *builder);
Node *builder_cache(Builder *builder, int32_t slot);
Node *builder_constant(Builder *builder, const Constant *constant);
const ProfileShape *hinted_shape(const Builder *builder, const Node *object);

// control.c: blocks, guards and attempts.
bool builder_is_dead(const Builder *builder);
void builder_start(Builder *builder, Block *block);
void builder_end(Builder *builder, Node *control);
// Goes on where the condition holds, and returns the block for where it does not.
Block *emit_branch(Builder *builder, Node *condition, double true_weight, double false_weight);
// Ends the current block with a Switch, whose successors switch_arm adds: the default first.
Block *emit_switch(Builder *builder, Node *value, const SwitchCase *cases, uint32_t count);
Block *switch_arm(Builder *builder, Block *from, double weight);
void switch_finish(Builder *builder, Block *from);
void join_add(Builder *builder, Join *join, Node *value);
Node *join_finish(Builder *builder, Join *join);
void emit_guard(Builder *builder, Node *condition, ExitReason reason, uint32_t detail);
void emit_exit(Builder *builder, ExitReason reason, uint32_t detail);
bool builder_speculates(const Builder *builder);
// Whether the current instruction is not worth any fast path: the profile never saw it run.
bool builder_is_cold(const Builder *builder);
// Whether the current site seems to have shown all of the cases that it will.
bool builder_is_settled(const Builder *builder);
// Whether the current load or instanceof may be taken to run no other code.
bool builder_is_quiet(const Builder *builder);
// Exits if a quiet helper has given up.
Node *require_quiet(Builder *builder, Node *result);
void attempt_begin(Builder *builder, Attempt *attempt, bool exits);
void require(Builder *builder, Node *condition, ExitReason reason, uint32_t detail);
void require_type(Builder *builder, Node *value, TypeSet types);
void attempt_fail(Builder *builder, ExitReason reason, uint32_t detail);
// Ends one fast path.
void attempt_succeed(Builder *builder, Node *result);
// Starts the slow path, if anything needs it. It too ends with attempt_succeed.
bool attempt_start_slow(Builder *builder);
// In generic code that is not cold, starts a second fast path, for what the first did not handle. It too
// ends with attempt_succeed, and may fail to the slow path.
bool attempt_start_second(Builder *builder);
Node *attempt_finish(Builder *builder);

// environment.c: registers, merges and frame states.
Node **frame_value(BuildFrame *frame, int32_t operand);
Node *read_operand(Builder *builder, int index);
void write_operand(Builder *builder, int index, int step, Node *value);
Node *read_accumulator(Builder *builder);
void write_accumulator(Builder *builder, Node *value);
// To the output register if the instruction has one, and otherwise to the accumulator.
void write_result(Builder *builder, Node *value);
// Ends the current block with a jump, carrying `frame`'s registers that are live at `offset`.
void merge_into(Builder *builder, BuildFrame *frame, Merge **slot, uint32_t offset);
void jump_to(Builder *builder, uint32_t offset);
void merge_start(Builder *builder, Merge **slot);
Position *builder_position(Builder *builder);
FrameState *builder_checkpoint(Builder *builder);
// The current frame, in the middle of its call.
FrameState *state_during_call(Builder *builder);

// walk.c and entry.c.
void build_frame_body(Builder *builder);
void build_jump_if(Builder *builder, Node *condition, uint32_t target, const Site *site);
bool builder_has_handler(const Builder *builder);
void build_exception_edge(Builder *builder);
void frame_initialize(Builder *builder, BuildFrame *frame, InlineDecision *decision);
void build_frame_prologue(Builder *builder);
void build_dispatch(Builder *builder, LoopOutline *loop);
void build_suspend(Builder *builder);

// instruction.c: everything but control flow.
void build_instruction(Builder *builder);

// arithmetic.c and comparison.c.
// The types to prepare for in a value, of which the profile saw `seen`.
TypeSet expected_types(const Builder *builder, const Node *value, TypeSet seen);
Node *require_int32(Builder *builder, Node *value);
Node *require_float(Builder *builder, Node *value, TypeSet expected);
Node *require_truncated(Builder *builder, Node *value, TypeSet expected);
Node *require_exact_int32(Builder *builder, Node *number, bool keeps_minus_zero);
Node *build_binary(Builder *builder, Opcode opcode, Node *left, Node *right);
Node *build_unary(Builder *builder, int unary, Node *operand);
Node *build_to_numeric(Builder *builder, Node *value);
Node *build_to_string(Builder *builder, Node *value);
Node *build_compare(Builder *builder, Opcode opcode, Node *left, Node *right);
Node *build_truthy(Builder *builder, Node *value);

// property.c, element.c and fact.c.
typedef enum AccessMode : uint8_t {
  ACCESS_LOAD,
  ACCESS_STORE_SLOPPY,
  ACCESS_STORE_STRICT,
  ACCESS_DEFINE
} AccessMode;

typedef struct Access {
  AccessMode mode;
  Node *receiver;
  Node *key;
  Node *value; // For a store.
  int32_t slot;
} Access;

Node *build_named_access(Builder *builder, const Access *access);
Node *build_keyed_access(Builder *builder, const Access *access);
// The fast paths for the site's cases, within the current attempt. Goes on alive if there is none.
void build_property_cases(Builder *builder, const Access *access, const ProfileKey *key);
// Whether every case has a fast path.
bool property_cases_are_complete(Builder *builder, const Access *access, const ProfileKey *key);
uint32_t key_alias(const ProfileKey *key);
// Whether the kind's exotic behaviour may come before its shape for this key.
bool kind_intercepts(CellKind kind, const ProfileKey *key);
// Serves the own data property of any shape in the profile, and goes on alive for other receivers.
void build_slot_lookup(Builder *builder, const Access *access, const ProfileKey *key, double hits,
                       double misses);
bool key_is_named(const ProfileKey *key, const char *name);
bool origin_is_intrinsic(const Origin *origin, const char *label);
// Zero while the claim is false.
Node *emit_claim(Builder *builder, Claim claim);
Node *require_claim(Builder *builder, Claim claim);
// The value of a data property that is found from a watched object on.
Node *require_data_claim(Builder *builder, Claim claim);
void require_shape(Builder *builder, Node *value, const ProfileShape *shape);
void require_kind(Builder *builder, Node *value, CellKind kind);
Origin *intrinsic_origin(Builder *builder, const char *label);
Node *build_load_global(Builder *builder, int32_t slot, bool inside_typeof);
Node *build_instance_of(Builder *builder, Node *value, Node *constructor);
// Within an attempt, on a value that is known to be a CELL_ARRAY.
Node *build_array_push(Builder *builder, Node *array, Node *value);
// With no checks, for an array that nothing else can see.
Node *build_array_append(Builder *builder, Node *array, Node *value);
Node *require_view_length(Builder *builder, Node *view);
// FIELD_COUNT for the kinds that have no fast path.
Field view_field(int32_t kind);
// A DataView's getter or setter, in data_view.c.
bool data_view_has_fast_path(const Builder *builder, const CallInputs *call, const Case *seen);
Node *build_data_view_access(Builder *builder, const CallInputs *call, const Case *seen);
// `out_of_bounds` is the result for an index past the end, or NULL to require that there is none.
Node *build_string_element(Builder *builder, Node *string, Node *index, bool as_string, Node *out_of_bounds);

// call.c, builtin.c and arguments.c.
Node *build_call(Builder *builder, const CallInputs *call);
// A getter or setter, whose function is known.
Node *build_accessor_call(Builder *builder, const CallInputs *call);
const CallFacts *call_facts(Builder *builder);
// Whether the case is a built-in that has a fast path for this call; and that path, within the current
// attempt.
bool builtin_has_fast_path(const Builder *builder, const CallInputs *call, const Case *seen);
Node *build_builtin(Builder *builder, const CallInputs *call, const Case *seen);
// The same for Array's methods that take a callback, in array_loop.c.
bool array_loop_has_fast_path(Builder *builder, const CallInputs *call, const Case *seen);
Node *build_array_loop(Builder *builder, const CallInputs *call, const Case *seen);
// NULL unless the target is to be inlined here. With a `count`, a callee that is known gets a new hearing.
InlineDecision *find_inlining(Builder *builder, const Node *callee, const Target *target, uint64_t count);
// Requires the target if `others` is negative. Otherwise gives the block for any other callee.
Block *test_target(Builder *builder, Node *callee, const Target *target, double weight, double others);
Node *build_inlined_from(Builder *builder, InlineDecision *decision, const CallInputs *call,
                         Node *constructed, FrameState *caller_state);
// Within the current attempt: inlines the target if it should be, and otherwise makes an ordinary call.
Node *build_call_of_target(Builder *builder, const CallInputs *call, const Target *target, uint64_t count);
Node *build_arguments(Builder *builder);
Node *build_rest_parameter(Builder *builder, uint32_t first);
Node *build_virtual_arguments_access(Builder *builder, const Access *access, bool is_named);
// Passes on the current frame's arguments.
Node *build_forwarding(Builder *builder, CallInputs call);

// allocation.c and iteration.c.
Node *build_object(Builder *builder, const ProfileShape *shape);
Node *build_array(Builder *builder, Node *const *elements, uint32_t count);
Node *build_object_literal(Builder *builder);
Node *build_array_literal(Builder *builder);
Node *build_closure(Builder *builder, uint32_t function_index);
Node *build_context(Builder *builder, uint32_t slot_count);
Node *build_context_clone(Builder *builder, uint32_t slot_count);
void build_iteration(Builder *builder);
// Within an attempt, serves `object[key]` for a key from for-in, and goes on alive if it cannot.
void build_enumerated_load(Builder *builder, const Access *access);
