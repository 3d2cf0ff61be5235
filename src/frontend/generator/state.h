// The generator's state, and what its parts offer one another.
//
// The optimizer builds SSA in one forward pass, so the code keeps to these rules:
// - Only JumpLoop goes backward, once per loop, and no jump enters a loop except at its header.
// - A handler comes after its range.
// - Every path to a label has the same current context.
// - The hole reaches only moves, context slots, boxes, hole tests and functions that ask for it.
//
// Code here moves values through the accumulator and temporaries freely; the builder drops the moves
// that are not needed. Temporaries are given back by whoever took the mark: by each statement, and by
// generate_value and its kin for an expression.
#pragma once

#include "bytecode/builder.h"
#include "bytecode/runtime_function.h"
#include "frontend/generator/generator.h"
#include "support/map.h"

enum { NO_REGISTER = 0 };

// The slots from `middle` to `end` are to be numbered before those from `first` to `middle`.
typedef struct SlotSwap {
  uint32_t first;
  uint32_t middle;
  uint32_t end;
} SlotSwap;

typedef struct Generator {
  Builder *builder;
  Arena *scratch;
  Arena *output;
  const FunctionTree *tree;
  uintptr_t stack_limit;
  bool failed;
  bool is_strict;
  uint32_t loop_depth;
  const Scope *scope;
  VECTOR(int32_t) outer_contexts; // What each PushContext in effect saved, outermost first.
  struct Control *control;
  struct Disposal *disposal;
  Label *chain_end;   // Where an optional link goes when it finds nothing.
  int32_t coroutine;  // Holds the generator, if the function can suspend.
  int32_t completion; // Holds the completion value of a script or an eval.
  Map global_slots;   // From a Name to the slot that its loads share.
  VECTOR(SlotSwap) slot_swaps;
  VECTOR(const Variable *) checked; // The builder's fact number i is that checked[i] is initialized.
  uint32_t *primitive_in_block;     // For each local, 1 + the block in which it is known to be no object.
} Generator;

#define EMIT(opcode, ...) BUILDER_EMIT(generator->builder, OP_##opcode, __VA_ARGS__)
#define JUMP(opcode, label) builder_jump(generator->builder, OP_##opcode, label)
#define BIND(label) builder_bind(generator->builder, label)
#define SLOT(kind) builder_slot(generator->builder, SLOT_KIND_##kind)

static inline bool generator_has_flag(const Generator *generator, uint16_t flag) {
  return generator->tree->function->flags & flag;
}

// Every recursion asks this, and gives up if the answer is no.
static inline bool generator_has_stack(Generator *generator) {
  if (UNLIKELY((uintptr_t)__builtin_frame_address(0) < generator->stack_limit)) generator->failed = true;
  return !generator->failed;
}

// Of a property whose key is neither computed nor private.
static inline const Name *generator_key_of(const Property *property) {
  return ((const StringLiteral *)property->key)->value;
}

// Copies the accumulator to a new temporary.
static inline int32_t generate_save(Generator *generator) {
  int32_t temporary = builder_temporary(generator->builder);
  EMIT(Star, temporary);
  return temporary;
}

// emit.c

typedef struct RuntimeArgument {
  enum {
    ARGUMENT_NONE,
    ARGUMENT_ACCUMULATOR,
    ARGUMENT_REGISTER,
    ARGUMENT_INTEGER,
    ARGUMENT_BOOLEAN,
    ARGUMENT_STRING, // Undefined if `text` has no units.
  } kind;
  int32_t number;
  Text text;
} RuntimeArgument;

#define THE_ACCUMULATOR ((RuntimeArgument){ARGUMENT_ACCUMULATOR})
#define IN_REGISTER(value) ((RuntimeArgument){ARGUMENT_REGISTER, value})
#define AN_INTEGER(value) ((RuntimeArgument){ARGUMENT_INTEGER, value})
#define A_BOOLEAN(value) ((RuntimeArgument){ARGUMENT_BOOLEAN, value})
#define A_STRING(value) ((RuntimeArgument){ARGUMENT_STRING, .text = (value)})
#define CALL_RUNTIME(name, ...) \
  generate_runtime_call(generator, RUNTIME_##name, (const RuntimeArgument[]){__VA_ARGS__ __VA_OPT__(, ){}})
void generate_runtime_call(Generator *generator, RuntimeFunction function, const RuntimeArgument *arguments);
void generate_string(Generator *generator, Text text);
void generate_named_load(Generator *generator, int32_t object, Text name);
// Defines `object[key] = acc` for a string that may spell an array index.
void generate_define(Generator *generator, int32_t object, Text key);
// With no argument if that is NO_REGISTER.
void generate_method_call(Generator *generator, int32_t method, int32_t receiver, int32_t argument);
// `before`, `name` and `after`, living as long as the body.
Text generator_join_text(Generator *generator, Text before, Text name, Text after);

// slots.c

int32_t generator_global_slot(Generator *generator, const Name *name);
// Numbers the slots taken since `middle` before those taken between `first` and `middle`.
void generator_swap_slots(Generator *generator, uint32_t first, uint32_t middle);
void generator_renumber_slots(Generator *generator, FunctionBody *body);

// variables.c

// Entering takes a temporary, which must last until the scope is left. Both accept NULL.
void generate_enter_scope(Generator *generator, const Scope *scope);
void generate_leave_scope(Generator *generator, const Scope *scope);
// The steps of entering, which a function's prologue interleaves with its own.
void generate_push_context(Generator *generator, const Scope *scope);
void generate_bindings(Generator *generator, const Scope *scope);
void generate_hoisted_functions(Generator *generator, const Scope *scope);
int32_t generator_scope_constant(Generator *generator, const Scope *scope);
// NO_REGISTER for a variable that is not in one.
int32_t generator_register_of(const Variable *variable);
// These two make no checks. A store leaves the value in the accumulator.
void generate_variable_load(Generator *generator, const Variable *variable);
void generate_variable_store(Generator *generator, const Variable *variable);
// Spares the variable its hole checks wherever control must have passed here.
void generator_note_initialized(Generator *generator, const Variable *variable);
// These two ignore the identifier's dynamic lookups.
void generate_identifier_load(Generator *generator, const Identifier *identifier, bool inside_typeof);
void generate_identifier_store(Generator *generator, const Identifier *identifier);
void generate_block_function(Generator *generator, const BlockFunction *statement);

// references.c

typedef enum ReferenceKind : uint8_t {
  REFERENCE_VARIABLE,
  REFERENCE_DYNAMIC, // `object` is the one that has the name, or undefined.
  REFERENCE_NAMED,
  REFERENCE_KEYED,
  REFERENCE_PRIVATE,
  REFERENCE_SUPER, // `object` is the home object's prototype.
  REFERENCE_PATTERN,
  REFERENCE_INVALID,
} ReferenceKind;

typedef enum ReferenceUse : uint8_t {
  USE_READ,
  USE_CALL, // A read that also sets `receiver`, unless that is always undefined.
  USE_TYPEOF,
  USE_WRITE,
  USE_INITIALIZE,
  USE_UPDATE, // A read and then a write.
} ReferenceUse;

// A place to read or write, with its parts evaluated.
typedef struct Reference {
  const Node *node;
  ReferenceKind kind;
  ReferenceUse use;
  int32_t object;
  int32_t key;
  int32_t receiver;
  int32_t store_slot;
  const Node *source; // For a pattern, the expression to name in errors, or NULL.
} Reference;

// If the use reads, this leaves the value in the accumulator.
Reference generate_reference(Generator *generator, const Node *node, ReferenceUse use);
// Takes the store's feedback slot now, ahead of the store.
void generator_reserve_store_slot(Generator *generator, Reference *reference);
// Leaves the value in the accumulator.
void generate_store(Generator *generator, Reference *reference);
// Stores the accumulator in a target that has yet to be evaluated.
void generate_late_store(Generator *generator, const Node *target, ReferenceUse use);
// Evaluates a member's object, and leaves an optional chain if it is nullish.
int32_t generate_member_object(Generator *generator, const Member *member);
// Returns the register of the object that has the name, or of undefined.
int32_t generate_dynamic_lookup(Generator *generator, const Identifier *identifier, int32_t receiver);

// assignments.c

// `target = value`, with the store at `position`.
void generate_plain_assignment(Generator *generator, const Node *target, const Node *value, ReferenceUse use,
                               uint32_t position);
void generate_assignment(Generator *generator, const Assignment *assignment);
void generate_update(Generator *generator, const Update *update, bool needs_value);
void generate_delete(Generator *generator, const Node *operand);
// Whether evaluating this now is sure to give no object.
bool generator_is_primitive(const Generator *generator, const Node *node);

// expressions.c

void generate_value(Generator *generator, const Node *node);
void generate_effect(Generator *generator, const Node *node);
void generate_into(Generator *generator, const Node *node, int32_t destination);
// Returns a register that keeps the value, and that the caller must not write.
int32_t generate_operand(Generator *generator, const Node *node);
// Around an optional chain. If a link finds nothing, the load `otherwise` gives the value. The first
// returns the `outer` that the second takes.
Label *generate_chain_begin(Generator *generator, Label *end);
void generate_chain_end(Generator *generator, Label *outer, Opcode otherwise);

// operators.c

void generate_unary(Generator *generator, const Unary *unary);
void generate_binary(Generator *generator, const Binary *binary);
// acc = left op acc
void generate_arithmetic(Generator *generator, Operator op, int32_t left);
// Returns whether the accumulator holds the opposite of the comparison's result.
bool generate_comparison(Generator *generator, const Binary *comparison);

// conditions.c

typedef enum Truth : uint8_t { TRUTH_UNKNOWN, TRUTH_TRUE, TRUTH_FALSE } Truth;

// Known only for literals, which have no effects.
Truth generator_truth_of(const Node *node);
bool generator_is_undefined(const Node *node);
// Jumps if the condition's truth is `sense`, and otherwise falls through.
void generate_branch(Generator *generator, const Node *condition, bool sense, Label *target);
// Jumps if the logical operator needs no more than the accumulator.
void generate_short_circuit(Generator *generator, Operator op, Label *target);
void generate_logical(Generator *generator, const Binary *logical);
void generate_conditional(Generator *generator, const Conditional *conditional);
// Gives the value of `x == null` or `x != null`. False, with no code, for any other comparison.
bool generate_nullish_comparison(Generator *generator, const Binary *comparison);

// calls.c

void generate_call(Generator *generator, const Call *call);
void generate_new(Generator *generator, const Call *call);
void generate_super_call(Generator *generator, const SuperCall *call);
void generate_import_call(Generator *generator, const ImportCall *call);
void generate_native_call(Generator *generator, const NativeCall *call);

// boilerplates.c

// Has the elements before the first spread.
Constant generator_array_boilerplate(Generator *generator, const NodeList *elements);
// Has the properties before the first that is not a data property with a new, known key.
Constant generator_object_boilerplate(Generator *generator, const ObjectLiteral *literal);
Constant generator_template_strings(Generator *generator, const TemplateLiteral *literal);

// literals.c

void generate_closure(Generator *generator, const FunctionLiteral *literal);
void generate_array(Generator *generator, const NodeList *elements);
void generate_object(Generator *generator, const ObjectLiteral *literal);
void generate_regexp(Generator *generator, const RegExpLiteral *literal);
void generate_template(Generator *generator, const TemplateLiteral *literal);
void generate_template_object(Generator *generator, const TemplateLiteral *literal);
// Returns the register of the property key.
int32_t generate_property_key(Generator *generator, const Property *property);
// The value, named after `key` where the property asks for that.
void generate_property_value(Generator *generator, const Property *property, int32_t key);
void generate_method_closure(Generator *generator, const FunctionLiteral *literal, int32_t home_object);
void generate_method_definition(Generator *generator, const Property *property, int32_t object,
                                MethodFlags flags);

// classes.c

// `name` holds a key to name the class after, or is NO_REGISTER.
void generate_class(Generator *generator, const ClassLiteral *literal, int32_t name);
void generate_field(Generator *generator, const ClassElement *field);
void generate_initializer_call(Generator *generator, const Identifier *initializer, int32_t receiver);
void generate_private_load(Generator *generator, const Member *member, int32_t object);
void generate_private_store(Generator *generator, const Member *member, int32_t object);
// The private symbol that an object with this member has.
void generate_private_symbol(Generator *generator, const Identifier *name);

// patterns.c

// Takes the accumulator apart, and leaves it as it was.
void generate_destructuring(Generator *generator, const Reference *pattern);
// Stores the value of the register `source` in a target or a NODE_DEFAULT.
void generate_element_binding(Generator *generator, const Node *element, int32_t source);

// control.c

typedef enum Command : uint8_t { COMMAND_BREAK, COMMAND_CONTINUE, COMMAND_RETURN } Command;

// A way out of a guard, which continues at `label`. A return has its value in the accumulator.
typedef struct Exit {
  Command command;
  const Node *target;
  Label label;
} Exit;

typedef enum ControlKind : uint8_t { CONTROL_TARGET, CONTROL_BLOCK, CONTROL_GUARD } ControlKind;

// Something around the code being generated that a break, continue or return has to know of.
typedef struct Control {
  struct Control *outer;
  ControlKind kind;
  uint32_t context_count; // Of `outer_contexts`.
  Exit exit;              // For a target, the command that ends here.
  VECTOR(Exit) exits;     // For a guard, the commands that it has stopped.
} Control;

// A range that must run some code however it is left.
typedef struct Guard {
  Control control;
  uint32_t handler;
  int32_t value; // The exception or the value to return.
  int32_t token; // For a finally block, how it was entered: 0 by an exception.
} Guard;

void generator_push_control(Generator *generator, Control *control, ControlKind kind);
void generator_push_target(Generator *generator, Control *control, Command command, const Node *target);
// Ends the innermost control. Jumps to a target arrive here.
void generate_control_end(Generator *generator);
// A return's target is NULL.
void generate_command(Generator *generator, Command command, const Node *target);
// Returns a new temporary with the current context, for a handler to restore.
int32_t generate_saved_context(Generator *generator);
void generate_guard_begin(Generator *generator, Guard *guard, int32_t context);
void generate_guard_end(Generator *generator, Guard *guard);
// The protected code goes between the first two, and the finally block between the last two.
void generate_finally_begin(Generator *generator, Guard *guard);
void generate_finally_enter(Generator *generator, Guard *guard);
void generate_finally_leave(Generator *generator, Guard *guard);

// iteration.c

typedef struct Iterator {
  int32_t pair; // The iterator and its `next`, or what IteratorOpen puts in their place.
  int32_t done; // Holds whether the iterator has ended or thrown; NO_REGISTER where it cannot have.
  bool is_async;
} Iterator;

// Opens the iterable in the accumulator by the full protocol, so the pair is a real iterator's.
void generate_get_iterator(Generator *generator, const Iterator *iterator);
// Awaits an async iterator's result in the accumulator, checks it, and returns its register.
int32_t generate_iterator_result(Generator *generator, const Iterator *iterator);
// Calls `next`, and jumps to `done` at the end. Otherwise returns the result's register.
int32_t generate_iterator_step(Generator *generator, const Iterator *iterator, Label *done);
void generate_iterator_close(Generator *generator, const Iterator *iterator);
// The code that closes the iterator on each way out of an ended guard. None of it falls through.
void generate_iterator_exits(Generator *generator, const Iterator *iterator, Guard *guard);

// coroutines.c

// These work on the accumulator.
void generate_await(Generator *generator);
void generate_yield(Generator *generator);
void generate_yield_star(Generator *generator);

// disposal.c

// The resources of one scope's `using` declarations.
typedef struct Disposal {
  struct Disposal *outer;
  Guard guard;
  VECTOR(bool) is_async; // For each resource declared so far.
  uint32_t count;
  int32_t resources; // A value and its method for each. The method is the hole until it is declared.
} Disposal;

// How many resources a statement declares.
uint32_t generator_count_resources(const Node *statement);
// Both do nothing if the count is 0.
void generate_disposal_begin(Generator *generator, Disposal *disposal, uint32_t count);
void generate_disposal_end(Generator *generator, Disposal *disposal);
// Makes the accumulator a resource, and leaves it as it was.
void generate_resource(Generator *generator, DeclarationKind kind);

// statements.c

void generate_statement(Generator *generator, const Node *node);
// The statements of a scope that has been entered, and the disposal of what they declare.
void generate_scope_statements(Generator *generator, const Scope *scope, const NodeList *statements);
void generate_declaration(Generator *generator, const Declaration *declaration);
// Marks a statement that starts by evaluating `expression`.
void generate_statement_position(Generator *generator, const Node *expression, uint32_t position);

// loops.c

void generate_loop(Generator *generator, const Loop *loop);
void generate_for_in(Generator *generator, const ForEach *loop);
void generate_for_of(Generator *generator, const ForEach *loop);

// switches.c

void generate_switch(Generator *generator, const Switch *statement);
