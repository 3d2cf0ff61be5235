// Entering the interpreter from C, and suspending and resuming its frames.
#include "runtime/interpreter/call.h"
#include "runtime/interpreter/frame.h"
#include "runtime/interpreter/operations.h"
#include "runtime/objects/error.h"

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
  InterpreterFrame *frame = push_frame(engine, closure, arguments, new_target);
  if (!frame) return NULL;
  frame->frame.pc = frame->template->body->code;
  *frame_register(frame, REGISTER_THIS) = VALUE_UNDEFINED;
  frame_fill_parameters(frame, frame->template, NO_ARGUMENTS);
  return frame;
}

Value interpreter_resume(Engine *engine, InterpreterFrame *frame, Value accumulator) {
  Value result = dispatch_run(engine, frame, accumulator);
  engine->top_frame = frame->frame.parent;
  engine->interpreter_stack_top = frame_start(frame);
  return result;
}

void frame_save(Engine *engine, InterpreterFrame *frame, Generator *generator) {
  const FunctionBody *body = frame->template->body;
  const Value *receiver = frame_register(frame, REGISTER_THIS);
  for (size_t index = 0; index <= body->parameter_count; index++)
    generator->saved[index] = *(receiver - index);
  memcpy(generator->saved + 1 + body->parameter_count, frame_register(frame, REGISTER_FIRST_LOCAL),
         body->register_count * sizeof(Value));
  generator->context = frame->context;
  generator->suspend_offset = (uint32_t)(frame->frame.pc - body->code);
  generator->has_suspended = true;
  heap_barrier(engine, generator);
}

static Value resume_generator(Engine *engine, Generator *generator) {
  InterpreterFrame *frame = TRY_OK(push_frame(engine, generator->closure, NO_ARGUMENTS, VALUE_UNDEFINED));
  const FunctionBody *body = frame->template->body;
  Value *receiver = frame_register(frame, REGISTER_THIS);
  for (size_t index = 0; index <= body->parameter_count; index++)
    *(receiver - index) = generator->saved[index];
  memcpy(frame_register(frame, REGISTER_FIRST_LOCAL), generator->saved + 1 + body->parameter_count,
         body->register_count * sizeof(Value));
  frame->context = generator->context;
  Instruction suspend = instruction_decode(body->code, generator->suspend_offset);
  *frame_register(frame, suspend.operands[1]) = value_from_int32(generator->resume_mode);
  frame->frame.pc = body->code + suspend.offset + suspend.size;
  return interpreter_resume(engine, frame, generator->sent);
}

Value interpreter_call(Engine *engine, Function *callee, Value receiver, Arguments arguments,
                       Value new_target) {
  Closure *closure = (Closure *)callee;
  Template *template = closure_template(closure);
  TRY_OK(engine_check_stack(engine));
  if (UNLIKELY(!template->body)) TRY_OK(template_prepare(engine, template));
  // Native code may send a call here, and must not have it sent back.
  if (UNLIKELY(!template_spend(engine, template, CALL_COST))) {
    Code *code = template->info.code;
    engine->hooks->call_budget_spent(engine, template);
    if (template->info.code != code)
      return template->info.code(engine, callee, receiver, arguments, new_target);
  }
  if (UNLIKELY(value_is(new_target, CELL_GENERATOR)))
    return resume_generator(engine, value_as_cell(new_target));
  if (template->converts_receiver && UNLIKELY(!value_is_object(receiver)))
    receiver = operation_convert_receiver(engine, receiver);
  InterpreterFrame *frame = TRY_OK(push_frame(engine, closure, arguments, new_target));
  *frame_register(frame, REGISTER_THIS) = receiver;
  frame_fill_parameters(frame, template, arguments);
  frame->frame.pc = template->recording ? template->body->code : template->entry;
  return interpreter_resume(engine, frame, VALUE_UNDEFINED);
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
