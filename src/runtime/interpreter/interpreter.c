// Entering the interpreter from C, and suspending and resuming its frames.
#include "runtime/interpreter/call.h"
#include "runtime/interpreter/dispatch.h"
#include "runtime/interpreter/frame.h"
#include "runtime/interpreter/operations.h"
#include "runtime/objects/error.h"

// --stats tells the interpreter's time by this section.
#pragma clang section text = "glowplug_interpreter_text"

ALWAYS_INLINE InterpreterFrame *push_frame(Engine *engine, Closure *closure, Arguments arguments,
                                           Value new_target) {
  Template *template = closure_template(closure);
  InterpreterFrame *frame = frame_next(engine, template);
  if (UNLIKELY(!frame_fits(engine, frame, template))) {
    throw_stack_overflow(engine);
    return NULL;
  }
  frame_open(engine, frame, engine->top_frame, closure, template, arguments, new_target);
  return frame;
}

InterpreterFrame *interpreter_push_frame(Engine *engine, Closure *closure, Arguments arguments,
                                         Value new_target) {
  engine->interpreter_stack_limit += FRAME_RESERVE_WORDS;
  InterpreterFrame *frame = push_frame(engine, closure, arguments, new_target);
  engine->interpreter_stack_limit -= FRAME_RESERVE_WORDS;
  if (!frame) return NULL;
  if (!frame_fits(engine, frame, frame->template))
    engine_set_overflow_limit(engine, MAX(engine->overflow_limit, (uintptr_t)__builtin_frame_address(0)));
  frame->frame.pc = frame->template->body->code;
  *frame_register(frame, REGISTER_THIS) = VALUE_UNDEFINED;
  frame_fill_parameters(frame, frame->template, NO_ARGUMENTS);
  return frame;
}

// Runs the top frame until it returns or throws, and pops it.
ALWAYS_INLINE Value run_frame(Engine *engine, InterpreterFrame *frame, const Template *template,
                              const uint8_t *pc, Step *first, Value accumulator) {
  InterpreterFrame *outer_entry = engine->interpreter_entry;
  engine->interpreter_entry = frame;
  Value result = first(frame, pc, engine, template->plan, accumulator, template->caches, VALUE_INT32_TAG);
  engine->interpreter_entry = outer_entry;
  engine->top_frame = frame->frame.parent;
  engine->interpreter_stack_top = frame_start(frame);
  return result;
}

Value interpreter_resume(Engine *engine, InterpreterFrame *frame, Value accumulator) {
  const uint8_t *pc = frame->frame.pc;
  Step *first = accumulator == VALUE_EXCEPTION ? step_throw : dispatch_first_step(frame->template, pc);
  return run_frame(engine, frame, frame->template, pc, first, accumulator);
}

// A word at a time, as they were just written: wider loads would wait for those stores to finish.
ALWAYS_INLINE void copy_words(Value *target, ptrdiff_t target_step, const Value *source,
                              ptrdiff_t source_step, size_t count) {
#pragma clang loop unroll(disable)
  for (; count; count--, target += target_step, source += source_step)
    *target = *(const volatile Value *)source;
}

void frame_save(Engine *engine, InterpreterFrame *frame, Generator *generator) {
  const FunctionBody *body = frame->template->body;
  size_t below = 1 + (size_t)body->parameter_count;
  copy_words(generator->saved, 1, frame_register(frame, REGISTER_THIS), -1, below);
  copy_words(generator->saved + below, 1, frame_register(frame, REGISTER_FIRST_LOCAL), 1,
             body->register_count);
  generator->context = frame->context;
  generator->suspend_offset = (uint32_t)(frame->frame.pc - body->code);
  generator->has_suspended = true;
  heap_barrier(engine, generator);
}

static NEVER_INLINE Value resume_generator(Engine *engine, Generator *generator) {
  InterpreterFrame *frame = TRY_OK(push_frame(engine, generator->closure, NO_ARGUMENTS, VALUE_UNDEFINED));
  const Template *template = closure_template(generator->closure);
  const FunctionBody *body = template->body;
  size_t below = 1 + (size_t)body->parameter_count;
  copy_words(frame_register(frame, REGISTER_THIS), -1, generator->saved, 1, below);
  copy_words(frame_register(frame, REGISTER_FIRST_LOCAL), 1, generator->saved + below, 1,
             body->register_count);
  frame->context = generator->context;
  const uint8_t *pc = body->code + generator->suspend_offset;
  Instruction suspend = LIKELY(*pc == OP_Suspend) ? (Instruction){.size = 3, .operands[1] = (int8_t)pc[2]}
                                                  : instruction_decode(body->code, generator->suspend_offset);
  *frame_register(frame, suspend.operands[1]) = value_from_int32(generator->resume_mode);
  pc += suspend.size;
  return run_frame(engine, frame, template, pc, dispatch_first_step(template, pc), generator->sent);
}

ALWAYS_INLINE Value start_call(Engine *engine, InterpreterFrame *frame, Closure *closure, Value receiver,
                               Arguments arguments, Value new_target) {
  Template *template = closure_template(closure);
  *frame_register(frame, REGISTER_THIS) = receiver;
  frame_fill_parameters(frame, template, arguments);
  frame_open(engine, frame, engine->top_frame, closure, template, arguments, new_target);
  const uint8_t *pc = UNLIKELY(template->recording) ? template->body->code : template->entry;
  return run_frame(engine, frame, template, pc, dispatch_first_step(template, pc), VALUE_UNDEFINED);
}

static NEVER_INLINE Value call_with_care(Engine *engine, Function *callee, Value receiver,
                                         Arguments arguments, Value new_target) {
  Closure *closure = (Closure *)callee;
  Template *template = closure_template(closure);
  TRY_OK(engine_check_stack(engine));
  if (!template->body) TRY_OK(template_prepare(engine, template));
  if (!template_spend(engine, template, CALL_COST)) {
    // Native code may have sent the call here, and must not have it sent back.
    Code *code = template->info.code;
    engine->hooks->call_budget_spent(engine, template);
    if (template->info.code != code)
      return template->info.code(engine, callee, receiver, arguments, new_target);
  }
  if (value_is(new_target, CELL_GENERATOR)) return resume_generator(engine, value_as_cell(new_target));
  if (template->converts_receiver && !value_is_object(receiver))
    receiver = operation_convert_receiver(engine, receiver);
  InterpreterFrame *frame = frame_next(engine, template);
  if (!frame_fits(engine, frame, template)) return throw_stack_overflow(engine);
  return start_call(engine, frame, closure, receiver, arguments, new_target);
}

Value interpreter_call(Engine *engine, Function *callee, Value receiver, Arguments arguments,
                       Value new_target) {
  Template *template = closure_template((Closure *)callee);
  InterpreterFrame *frame = frame_place(engine, template, receiver);
  if (UNLIKELY(!frame || (uintptr_t)__builtin_frame_address(0) <=
                             atomic_load_explicit(&engine->stack_limit, memory_order_relaxed)))
    return call_with_care(engine, callee, receiver, arguments, new_target);
  template->budget -= CALL_COST;
  if (UNLIKELY(value_is(new_target, CELL_GENERATOR)))
    return resume_generator(engine, value_as_cell(new_target));
  return start_call(engine, frame, (Closure *)callee, receiver, arguments, new_target);
}

uint32_t stack_capture(Engine *engine, Activation *activations, uint32_t capacity) {
  uint32_t count = 0;
  for (const Frame *frame = engine->top_frame; frame && count < capacity; frame = frame->parent) {
    if (frame->owner & 1) {
      for (uint32_t depth = 0;
           count < capacity && engine->hooks->native_activation(frame, depth, &activations[count]); depth++)
        count++;
      continue;
    }
    Template *template = ((const InterpreterFrame *)frame)->template;
    activations[count++] = (Activation){template, (uint32_t)(frame->pc - template->body->code)};
  }
  return count;
}
