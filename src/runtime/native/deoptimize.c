// Turns a native call whose guard has failed into interpreter frames, and finishes it there.
//
// The native function returns whatever this gives. A loop unit's outermost frame already exists, below it
// on the C stack: that one is filled in and handed back, so going to and fro does not grow the stack.
#include "runtime/builtins/array/callbacks.h"
#include "runtime/interpreter/operations.h"
#include "runtime/native/state.h"

#include <alloca.h>
#include <stdarg.h>

typedef struct RemovedObject {
  uint32_t number;
  uint32_t size;
  Value *words;
  Cell *cell;
} RemovedObject;

// All of it is on the C stack, which keeps what it refers to alive.
typedef struct Rebuilder {
  Engine *engine;
  const LinkedUnit *unit;
  const uint32_t *cursor; // In the state.
  const Value *passed;
  RemovedObject *objects;
} Rebuilder;

static uint32_t next_word(Rebuilder *rebuilder) {
  return *rebuilder->cursor++;
}

// Only objects that a marker leads to are made. The words of others may be left over from anything.
static Value resolve_marker(Rebuilder *rebuilder, Value value) {
  if (value < removed_object_marker(0)) return value;
  RemovedObject *object = rebuilder->objects;
  while (removed_object_marker(object->number) != (value & ~(Value)UINT16_MAX)) object++;
  if (!object->cell) {
    Cell *cell = object->cell = heap_allocate(rebuilder->engine, CELL_BYTES, object->size * sizeof(Value));
    for (uint32_t index = 1; index < object->size; index++)
      object->words[index] = resolve_marker(rebuilder, object->words[index]);
    bool needs_barrier = cell->needs_barrier;
    memcpy(cell, object->words, object->size * sizeof(Value));
    cell->needs_barrier = needs_barrier;
    if (cell->kind != CELL_VALUES) heap_barrier(rebuilder->engine, cell);
  }
  return value_from_cell(object->cell) + (value & UINT16_MAX);
}

// Zero for the frame's `arguments` object.
static Value next_value(Rebuilder *rebuilder) {
  double number;
  switch ((ValueSource)next_word(rebuilder)) {
  case SOURCE_TAGGED: return *rebuilder->passed++;
  case SOURCE_INT32: return value_from_int32((int32_t)*rebuilder->passed++);
  case SOURCE_FLOAT:
    memcpy(&number, rebuilder->passed++, sizeof(number));
    return number == number ? value_from_number(number) : value_from_foreign_double(number);
  case SOURCE_LINK: return rebuilder->unit->table->links[next_word(rebuilder)];
  case SOURCE_ARGUMENTS: return 0;
  default: {
    Value low = next_word(rebuilder);
    return resolve_marker(rebuilder, low | (Value)next_word(rebuilder) << 32);
  }
  }
}

static Value next_placed_value(Rebuilder *rebuilder) {
  next_word(rebuilder);
  return next_value(rebuilder);
}

typedef struct RebuiltFrame {
  InterpreterFrame *frame;
  Value accumulator;
  Value constructed;
  Value array_loop[LOOP_STATE_COUNT];
  uint32_t array_loop_count;
} RebuiltFrame;

static void clear_registers(InterpreterFrame *frame) {
  const FunctionBody *body = frame->template->body;
  for (uint32_t index = 0; index < body->parameter_count; index++)
    *frame_register(frame, register_of_parameter(index)) = VALUE_UNDEFINED;
  for (uint32_t index = 0; index < body->register_count; index++)
    *frame_register(frame, register_of_local(index)) = VALUE_UNDEFINED;
}

static void fill_frame(Rebuilder *rebuilder, RebuiltFrame *rebuilt, uint32_t value_count) {
  InterpreterFrame *frame = rebuilt->frame;
  Value arguments_object = 0;
  while (value_count--) {
    int32_t place = (int32_t)next_word(rebuilder);
    Value value = next_value(rebuilder);
    if (!value && !arguments_object)
      arguments_object =
          operation_unmapped_arguments(rebuilder->engine, (Closure *)frame->frame.owner, frame->arguments);
    if (place == PLACE_ARRAY_LOOP) {
      rebuilt->array_loop[rebuilt->array_loop_count++] = value;
      continue;
    }
    *(place == PLACE_ACCUMULATOR   ? &rebuilt->accumulator
      : place == PLACE_CONSTRUCTED ? &rebuilt->constructed
      : place == PLACE_NEW_TARGET  ? &frame->new_target
                                   : frame_register(frame, place)) = value ? value : arguments_object;
  }
  Value *receiver = frame_register(frame, REGISTER_THIS);
  if (frame->template->body->converts_receiver)
    *receiver = operation_convert_receiver(rebuilder->engine, *receiver);
}

// Gives the result of an inlined call to the instruction that made it, and moves past that.
static Value complete_call(Engine *engine, RebuiltFrame *caller, Value result) {
  InterpreterFrame *frame = caller->frame;
  const uint8_t *code = frame->template->body->code;
  caller->array_loop[LOOP_STATE_RESULT] = result;
  if (caller->array_loop_count && result != VALUE_EXCEPTION)
    result = array_loop_continue(engine, (Arguments){caller->array_loop, LOOP_STATE_COUNT});
  if (result == VALUE_EXCEPTION) return result;
  Instruction call = instruction_decode(code, (uint32_t)(frame->frame.pc - code));
  const OpcodeInfo *info = &opcode_info[call.opcode];
  if (info->operands[info->operand_count - 1] == OPERAND_REGISTER_OUT)
    *frame_register(frame, call.operands[info->operand_count - 1]) = result;
  frame->frame.pc += call.size;
  return info->accumulator & ACCUMULATOR_WRITE ? result : caller->accumulator;
}

// Rebuilds the next frame and all inside it, and runs them. `reused` is the frame to fill and leave waiting.
static Value run_frames(Rebuilder *rebuilder, uint32_t count, InterpreterFrame *reused) {
  Engine *engine = rebuilder->engine;
  Native *native = native_of(engine);
  Activation activation = unit_activation(rebuilder->unit, next_word(rebuilder));
  bool has_own_arguments = next_word(rebuilder) & STATE_OWN_ARGUMENTS;
  uint32_t argument_count = has_own_arguments ? 2 : 0;
  argument_count += next_word(rebuilder);
  uint32_t value_count = next_word(rebuilder) - argument_count - 1;
  Closure *closure = value_as_cell(next_placed_value(rebuilder));
  size_t size = (argument_count + 2) * sizeof(Value);
  Value *values = memset(alloca(size), 0, size);
  for (uint32_t index = 0; index < argument_count; index++) values[index] = next_placed_value(rebuilder);
  Arguments arguments = has_own_arguments ? (Arguments){value_as_cell(values[0]), values[1]}
                                          : (Arguments){values, argument_count};
  RebuiltFrame rebuilt = {
      reused ? reused : TRY_OK(interpreter_push_frame(engine, closure, arguments, VALUE_UNDEFINED)),
      VALUE_UNDEFINED};
  if (reused) clear_registers(reused);
  engine->top_frame = &rebuilt.frame->frame;
  rebuilt.frame->frame.pc = activation.template->body->code + activation.offset;
  fill_frame(rebuilder, &rebuilt, value_count);
  // What went wrong shows itself again as the interpreter goes on.
  if (native_records_at_exits(native)) recorder_start(native, activation.template);
  Value accumulator = count > 1 ? complete_call(engine, &rebuilt, run_frames(rebuilder, count - 1, NULL))
                                : rebuilt.accumulator;
  if (reused) {
    native->loop_accumulator = accumulator;
    return VALUE_HOLE;
  }
  Value result = interpreter_resume(engine, rebuilt.frame, accumulator);
  return rebuilt.constructed && result != VALUE_EXCEPTION && !value_is_object(result) ? rebuilt.constructed
                                                                                      : result;
}

Value native_deoptimize(Engine *engine, UnitTable *table, uint32_t exit_number, ...) {
  Native *native = native_of(engine);
  const UnitDescription *description = table->unit->description;
  const UnitExit *exit = &unit_exits(description)[exit_number];
  Rebuilder rebuilder = {engine, table->unit, unit_words(description) + exit->state};
  uint32_t word_count = next_word(&rebuilder), object_count = next_word(&rebuilder);
  Value *words = alloca((word_count + 1) * sizeof(Value));
  va_list list;
  va_start(list, exit_number);
  for (uint32_t index = 0; index < word_count; index++) words[index] = va_arg(list, Value);
  va_end(list);
  rebuilder.objects = alloca((object_count + 1) * sizeof(RemovedObject));
  for (uint32_t index = 0; index < object_count; index++) {
    uint32_t number = next_word(&rebuilder), size = next_word(&rebuilder);
    rebuilder.objects[index] = (RemovedObject){number, size, words};
    words += size;
  }
  rebuilder.passed = words;
  InterpreterFrame *reused = description->kind == UNIT_LOOP ? native->loop_frame : NULL;
  tier_note_exit(native, table->unit, exit);
  uintptr_t limit = engine->overflow_limit;
  Value result = run_frames(&rebuilder, next_word(&rebuilder), reused);
  if (engine->overflow_limit != limit) engine_set_overflow_limit(engine, limit);
  return result;
}
