// The interpreter. Its frames are on a stack of their own, so interpreted calls use no C stack.
#pragma once

#include "runtime/objects/function.h"

// Register r is `((Value *)frame)[r]`: see REGISTER_FIRST_LOCAL.
struct InterpreterFrame {
  Frame frame; // `owner` is the closure register. `pc` is stored before anything that can look at it.
  Context *context;
  Arguments arguments;
  Value new_target;
  Template *template;
};

static_assert(offsetof(InterpreterFrame, frame.owner) == REGISTER_CLOSURE * sizeof(Value));
static_assert(offsetof(InterpreterFrame, context) == REGISTER_CONTEXT * sizeof(Value));
static_assert(sizeof(InterpreterFrame) == REGISTER_FIRST_LOCAL * sizeof(Value));

static inline Value *frame_register(InterpreterFrame *frame, int32_t operand) {
  return (Value *)frame + operand;
}

// The `code` of a template that has no native code.
Value interpreter_call(Engine *engine, Function *callee, Value receiver, Arguments arguments,
                       Value new_target);

// For deoptimization. Pushes a frame for a prepared closure and makes it the engine's top frame, with
// the receiver, parameters and registers undefined. NULL, with a RangeError pending, if there is no room.
// A call that is under way must get to its handlers, so the frame may pass the stack's limit. The machine's
// stack then counts as full too, until the caller puts `overflow_limit` back.
InterpreterFrame *interpreter_push_frame(Engine *engine, Closure *closure, Arguments arguments,
                                         Value new_target);
// Runs the top frame from its `pc` until it returns or throws, and pops it. An accumulator of
// VALUE_EXCEPTION throws the pending exception at `pc` instead. The result is the Return's own value:
// choosing between that and a constructor's receiver is up to the caller, as it is for any Code.
Value interpreter_resume(Engine *engine, InterpreterFrame *frame, Value accumulator);

// A suspended call, in a form that every tier can save and resume.
typedef struct Generator {
  Object object;
  Closure *closure;
  Context *context;
  // The receiver, the parameters and then the registers. Only those live at the Suspend mean anything.
  // It points into a Values cell that the generator owns.
  Value *saved;
  Value sent;
  uint32_t suspend_offset; // Of the Suspend instruction.
  ResumeMode resume_mode;
  bool has_suspended; // Suspend sets it, in every tier: that is how the resumer tells it from Return.
} Generator;

// The running JavaScript calls, innermost first, in all tiers. Returns how many it wrote.
uint32_t stack_capture(Engine *engine, Activation *activations, uint32_t capacity);
