// Pushing the interpreter's frames. From low addresses to high, a frame is
//
//   parameters, last first | receiver | InterpreterFrame | registers | two words for outgoing arguments
//
// There is room for at least seven parameters, so where a frame goes seldom depends on the callee, and the
// first two are filled without counting.
#pragma once

#include "runtime/interpreter/interpreter.h"

enum {
  FRAME_EAGER_PARAMETERS = 2,
  FRAME_USUAL_OFFSET = 8 * sizeof(Value),
  FRAME_OUTGOING_WORDS = 2,
  FRAME_REGISTER_BATCH = 8, // Registers are cleared this many at a time, which may pass the frame's end.
  FRAME_SIZE_UNPREPARED = INT32_MAX, // No stack has room for it, so one test serves for both.
};

ALWAYS_INLINE Value *frame_end(InterpreterFrame *frame, const Template *template) {
  return (Value *)((char *)frame + template->frame_size);
}

// Keeps a branch from becoming a conditional move, which would make what follows wait for its test.
#define KEEP_BRANCH() __asm__ volatile("")

ALWAYS_INLINE size_t frame_offset(const Template *template) {
  size_t offset = template->frame_offset;
  if (LIKELY(offset == FRAME_USUAL_OFFSET)) return FRAME_USUAL_OFFSET;
  __asm__ volatile("" : "+r"(offset)); // Or the compiler would merge the two cases.
  return offset;
}

ALWAYS_INLINE Value *frame_start(InterpreterFrame *frame) {
  return (Value *)((char *)frame - frame_offset(frame->template));
}

// Room past the stack's limit for the frames that an exit from native code rebuilds.
enum { FRAME_RESERVE_WORDS = 1 << 14 };

// Where the next frame goes. It fits if frame_fits.
ALWAYS_INLINE InterpreterFrame *frame_next(Engine *engine, const Template *template) {
  return (InterpreterFrame *)((char *)engine->interpreter_stack_top + frame_offset(template));
}

ALWAYS_INLINE bool frame_fits(Engine *engine, InterpreterFrame *frame, const Template *template) {
  return (uintptr_t)frame + template->frame_size <= (uintptr_t)engine->interpreter_stack_limit;
}

ALWAYS_INLINE bool interrupt_is_pending(Engine *engine) {
  return (intptr_t)atomic_load_explicit(&engine->stack_limit, memory_order_relaxed) < 0;
}

// Where the callee's frame goes, or NULL if the call is not a usual one.
ALWAYS_INLINE InterpreterFrame *frame_place(Engine *engine, Template *template, Value receiver) {
  InterpreterFrame *frame = frame_next(engine, template);
  __builtin_assume(frame != NULL);
  return frame_fits(engine, frame, template) && template->budget >= CALL_COST &&
                 !interrupt_is_pending(engine) && (!template->converts_receiver || value_is_object(receiver))
             ? frame
             : NULL;
}

// Makes it the top frame. The caller fills the receiver and the parameters.
ALWAYS_INLINE void frame_open(Engine *engine, InterpreterFrame *frame, Frame *parent, Closure *closure,
                              Template *template, Arguments arguments, Value new_target) {
  Value *end = frame_end(frame, template);
  frame->frame.parent = parent;
  frame->frame.owner = (uintptr_t)closure;
  frame->context = closure->context;
  frame->arguments = arguments;
  frame->new_target = new_target;
  frame->template = template;
  engine->top_frame = &frame->frame;
  engine->interpreter_stack_top = end;
  typedef Value Batch
      __attribute__((vector_size(FRAME_REGISTER_BATCH * sizeof(Value)), aligned(sizeof(Value))));
  Batch *cursor = (Batch *)frame_register(frame, REGISTER_FIRST_LOCAL);
#pragma clang loop unroll(disable)
  do *cursor++ = (Batch){} + VALUE_UNDEFINED;
  while (UNLIKELY((Value *)cursor < end - FRAME_OUTGOING_WORDS));
}

ALWAYS_INLINE void frame_fill_parameters(InterpreterFrame *frame, const Template *template,
                                         Arguments arguments) {
  Value *parameters = frame_register(frame, register_of_parameter(0));
  Value first = argument(arguments, 0);
  Value second = argument(arguments, 1);
  parameters[0] = first;
  parameters[-1] = second;
  size_t count = template->parameter_count;
  if (LIKELY(count <= FRAME_EAGER_PARAMETERS)) return;
#pragma clang loop unroll(disable) vectorize(disable)
  for (size_t index = FRAME_EAGER_PARAMETERS; index < count; index++)
    *(parameters - index) = argument(arguments, index);
}

void frame_save(Engine *engine, InterpreterFrame *frame, Generator *generator);
