// Calling, returning and throwing. A call from one interpreted function to another pushes a frame and
// goes on dispatching. Anything unusual about it is left to interpreter_call.
#pragma once

#include "runtime/interpreter/call.h"
#include "runtime/interpreter/machine.h"
#include "runtime/objects/array.h"

ALWAYS_INLINE Next enter(Machine *machine, InterpreterFrame *frame, Closure *closure, Template *template,
                         Value receiver, Arguments arguments, Value new_target) {
  template->budget -= CALL_COST;
  *frame_register(frame, REGISTER_THIS) = receiver;
  frame_fill_parameters(frame, template, arguments);
  frame_open(machine->engine, frame, &machine->frame->frame, closure, template, arguments, new_target);
  machine->frame = frame;
  machine->accumulator = VALUE_UNDEFINED;
  Next following = adopt_template(machine, template);
  machine->pc = following == NEXT_OBSERVED ? template->body->code : template->entry;
  return following;
}

// Goes on after a call, which may have changed whether this function is observed.
ALWAYS_INLINE Next continue_with(Machine *machine, Value result) {
  machine->accumulator = result;
  Next following = adopt_template(machine, machine->frame->template);
  if (following != NEXT_OBSERVED && *machine->pc == OP_Star) {
    *frame_register(machine->frame, (int8_t)machine->pc[1]) = result;
    machine->pc += 2;
  }
  return following;
}

ALWAYS_INLINE Next finish_call(Machine *machine, Value result) {
  if (UNLIKELY(result == VALUE_EXCEPTION)) return NEXT_THROW;
  advance(machine);
  return continue_with(machine, result);
}

// The callee's `info`. Taking it from the site, when it is the same as last time, lets the processor start on
// the callee before the loads that find it have finished.
ALWAYS_INLINE const FunctionInfo *predict_info(const Machine *machine, const Function *callee) {
  if (machine->set != SET_FAST) return callee->info;
  const FunctionInfo **last =
      (const FunctionInfo **)cache_operand(machine, opcode_layouts[machine->opcode].operand_count - 1);
  const FunctionInfo *info = *last;
  const FunctionInfo *compared = info;
  __asm__("" : "+r"(info)); // Or the compiler would see that the two are equal.
  if (LIKELY(compared == callee->info)) return info;
  KEEP_BRANCH();
  return *last = callee->info;
}

ALWAYS_INLINE Next call(Machine *machine, Value receiver, Arguments arguments) {
  Value callee = *register_operand(machine, 0);
  save_position(machine);
  if (UNLIKELY(!value_is_callable(callee))) {
    OUT_OF_LINE(machine);
    operation_throw_not_callable(machine->engine, callee);
    return NEXT_THROW;
  }
  Function *function = value_as_cell(callee);
  const FunctionInfo *info = predict_info(machine, function);
  Code *code = info->code;
  Template *template = template_of_info(info);
  if (machine->set != SET_SLOW && LIKELY(code == interpreter_call)) {
    InterpreterFrame *frame = frame_place(machine->engine, template, receiver);
    if (LIKELY(frame))
      return enter(machine, frame, (Closure *)function, template, receiver, arguments, VALUE_UNDEFINED);
  }
  OUT_OF_LINE(machine);
  return finish_call(machine, code(machine->engine, function, receiver, arguments, VALUE_UNDEFINED));
}

ALWAYS_INLINE Arguments list_operand(const Machine *machine, uint32_t index) {
  return (Arguments){register_operand(machine, index), (size_t)operand(machine, index + 1)};
}

ALWAYS_INLINE Arguments pair_operands(const Machine *machine, uint32_t index) {
  Value *outgoing = machine->engine->interpreter_stack_top - FRAME_OUTGOING_WORDS;
  if (machine->set != SET_SLOW) {
    Value first = *register_operand(machine, index);
    Value second = *register_operand(machine, index + 1);
    outgoing[0] = first;
    outgoing[1] = second;
  }
  return (Arguments){outgoing, 2};
}

ALWAYS_INLINE Arguments array_operand(const Machine *machine, uint32_t index) {
  return arguments_of_array(*register_operand(machine, index));
}

SHARED_HANDLER(CallProperty, call(machine, *register_operand(machine, 1), list_operand(machine, 2)))
SHARED_HANDLER(CallProperty2, call(machine, *register_operand(machine, 1), pair_operands(machine, 2)))
SHARED_HANDLER(CallUndefinedReceiver, call(machine, VALUE_UNDEFINED, list_operand(machine, 1)))
SHARED_HANDLER(CallUndefinedReceiver2, call(machine, VALUE_UNDEFINED, pair_operands(machine, 1)))
SHARED_HANDLER(CallWithArray, call(machine, *register_operand(machine, 1), array_operand(machine, 2)))

ALWAYS_INLINE Next construct(Machine *machine, Arguments arguments) {
  Engine *engine = machine->engine;
  Value callee = *register_operand(machine, 0);
  Value new_target = machine->accumulator;
  save_position(machine);
  if (machine->set != SET_SLOW && LIKELY(value_is_constructor(callee))) {
    Closure *closure = value_as_cell(callee);
    const FunctionInfo *info = predict_info(machine, &closure->function);
    Template *template = template_of_info(info);
    InterpreterFrame *frame =
        LIKELY(info->code == interpreter_call) ? frame_place(engine, template, callee) : NULL;
    Value receiver = LIKELY(frame) ? try_construct_receiver(engine, template, new_target) : VALUE_HOLE;
    if (LIKELY(receiver != VALUE_HOLE))
      return enter(machine, frame, closure, template, receiver, arguments, new_target);
  }
  OUT_OF_LINE(machine);
  return finish_call(machine, operation_construct(engine, callee, arguments, new_target));
}

SHARED_HANDLER(Construct, construct(machine, list_operand(machine, 1)))
SHARED_HANDLER(ConstructWithArray, construct(machine, array_operand(machine, 1)))
SHARED_HANDLER(ConstructForwardingArguments, construct(machine, machine->frame->arguments))

HANDLER(GetSuperConstructor) {
  save_position(machine);
  return produce(machine, operation_super_constructor(machine->engine, machine->accumulator));
}

HANDLER(CallRuntime) {
  save_position(machine);
  return finish_call(machine,
                     runtime_function_code[operand(machine, 0)](machine->engine, list_operand(machine, 1)));
}

// False, with nothing changed, if C code called this frame.
ALWAYS_INLINE bool pop_to_caller(Machine *machine) {
  if (UNLIKELY(machine->frame == machine->engine->interpreter_entry)) return false;
  InterpreterFrame *caller = (InterpreterFrame *)machine->frame->frame.parent;
  machine->engine->top_frame = &caller->frame;
  machine->engine->interpreter_stack_top = frame_start(machine->frame);
  machine->frame = caller;
  machine->pc = caller->frame.pc;
  return true;
}

// Every operand of a call is scalable.
ALWAYS_INLINE size_t call_instruction_size(const uint8_t *pc) {
  static const uint8_t operand_counts[OPCODE_COUNT] = {
#define OPCODE(name, accumulator, flags, description, ...) OPERAND_COUNT_OF(__VA_ARGS__),
#include "bytecode/opcodes.def"
#undef OPCODE
  };
  // The usual sizes are found by branching, so that the caller's next instructions need not wait for a load.
  if (*pc == OP_CallProperty || *pc == OP_CallProperty2) return 1 + (size_t)operand_counts[OP_CallProperty];
  KEEP_BRANCH();
  if (LIKELY(operand_counts[*pc] == operand_counts[OP_Construct]))
    return 1 + (size_t)operand_counts[OP_Construct];
  KEEP_BRANCH();
  if (*pc > OP_ExtraWide) return 1 + (size_t)operand_counts[*pc];
  return 2 + ((size_t)operand_counts[pc[1]] * (*pc == OP_Wide ? 2 : 4));
}

ALWAYS_INLINE Next return_to_caller(Machine *machine) {
  InterpreterFrame *frame = machine->frame;
  Value result = machine->accumulator;
  if (!pop_to_caller(machine)) return NEXT_LEAVE;
  if (UNLIKELY(frame->new_target != VALUE_UNDEFINED) && !value_is_object(result))
    result = *frame_register(frame, REGISTER_THIS);
  machine->pc += call_instruction_size(machine->pc);
  return continue_with(machine, result);
}

ALWAYS_INLINE Next throw_to_caller(Machine *machine) {
  machine->accumulator = VALUE_EXCEPTION;
  return pop_to_caller(machine) ? NEXT_THROW : NEXT_LEAVE;
}

// With an exception pending, and the frame's `pc` saved.
ALWAYS_INLINE Next find_handler(Machine *machine) {
  InterpreterFrame *frame = machine->frame;
  const FunctionBody *body = frame->template->body;
  const Handler *handler = body_find_handler(body, (uint32_t)(frame->frame.pc - body->code));
  if (!handler || machine->engine->terminating) return throw_to_caller(machine);
  frame->context = value_as_cell(*frame_register(frame, handler->context_register));
  machine->pc = body->code + handler->target;
  machine->accumulator = exception_catch(machine->engine);
  return adopt_template(machine, frame->template);
}

SHARED_HANDLER(Return, return_to_caller(machine))

HANDLER(Suspend) {
  save_position(machine);
  frame_save(machine->engine, machine->frame, value_as_cell(*register_operand(machine, 0)));
  return return_to_caller(machine);
}

HANDLER(Throw) {
  save_position(machine);
  throw_value(machine->engine, machine->accumulator);
  return NEXT_THROW;
}

SHARED_HANDLER(ReThrow, handle_Throw(machine))
