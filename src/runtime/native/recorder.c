// Fills feedback vectors. The interpreter collects nothing itself: while a function is recording, it
// shows each instruction to this before running it. Looking must not change what the program does.
#include "runtime/builtins/array/callbacks.h"
#include "runtime/interpreter/operations.h"
#include "runtime/native/state.h"
#include "runtime/objects/array.h"
#include "runtime/objects/cache.h"
#include "runtime/objects/convert.h"
#include "runtime/objects/typed_array.h"

// `record` follows more cases than a profile keeps, so that those which come first need not be the ones kept.
enum { RECORDED_CASES = 64, MAX_KEYED_NAMES = 8 };

typedef struct Observation {
  Native *native;
  Engine *engine;
  InterpreterFrame *frame;
  Instruction instruction;
  Site *site;
  Value accumulator;
} Observation;

static Value register_operand(const Observation *seen, int index) {
  return *frame_register(seen->frame, seen->instruction.operands[index]);
}

static Key key_operand(const Observation *seen, uint32_t constant) {
  return (Key){seen->frame->template->constants[constant]};
}

static uint32_t case_limit(const Observation *seen) {
  return seen->native->options.records ? RECORDED_CASES : SITE_MAX_CASES;
}

static bool has_room(const Observation *seen) {
  return seen->site->cases.count < case_limit(seen);
}

// The commoner cases drift to the front, where they are found sooner, and are the ones that a profile keeps.
static Case *count_case(const Observation *seen, Case description, uint32_t max_cases) {
  Case *known = site_case(&seen->native->profile.arena, seen->site, &description, max_cases);
  if (!known) return NULL;
  known->count++;
  for (; known > seen->site->cases.items && known[-1].count < known->count; known--) {
    Case overtaken = known[-1];
    known[-1] = *known;
    *known = overtaken;
  }
  return known;
}

static void observe_quietness(const Observation *seen, Value key) {
  if (!(seen->site->flags & SITE_RUNS_CODE) &&
      value_get_quietly(seen->engine, register_operand(seen, 0), key) == VALUE_HOLE)
    seen->site->flags |= SITE_RUNS_CODE;
}

static void expect_aftermath(const Observation *seen, int32_t receiver, uint32_t case_index) {
  seen->native->aftermath = (Aftermath){seen->frame, seen->frame->frame.pc + seen->instruction.size,
                                        seen->site, receiver, case_index};
}

static const ProfileShape *shape_of(const Observation *seen, Value object) {
  return describe_shape(seen->native, object_shape(seen->engine, value_as_cell(object)), has_room(seen));
}

static void observe_aftermath(Native *native, InterpreterFrame *frame, Value accumulator) {
  const Aftermath *aftermath = &native->aftermath;
  if (!aftermath->receiver) {
    aftermath->site->stored |= type_of_value(accumulator);
    return;
  }
  Case *stored = &aftermath->site->cases.items[aftermath->case_index];
  Object *object = value_as_cell(*frame_register(frame, aftermath->receiver));
  Shape *shape = object_shape(native->engine, object);
  if (shape->parent && shape->parent->id == stored->shape->id)
    stored->other_shape = describe_shape(native, shape, true);
}

static bool describe_lookup(const Observation *seen, Case *description, Object *start, Key key, bool loads) {
  Peek peek = object_peek(seen->engine, start, key);
  if (peek.state != PEEK_FOUND) {
    description->result = peek.state == PEEK_ABSENT ? RESULT_ABSENT : RESULT_NONE;
    return peek.state == PEEK_ABSENT;
  }
  const Accessor *accessor = peek.attributes & PROPERTY_ACCESSOR ? value_as_cell(peek.value) : NULL;
  description->result = accessor ? RESULT_ACCESSOR : RESULT_DATA;
  if (accessor || loads)
    description->target = describe_target(seen->native, !accessor ? peek.value
                                                        : loads   ? accessor->getter
                                                                  : accessor->setter);
  return true;
}

static void observe_primitive_property(const Observation *seen, Case description, Value receiver, Key key) {
  if (value_is_nullish(receiver)) return;
  description.number = value_is_number(receiver) ? TYPE_NUMBER : type_of_value(receiver);
  if (description.number != TYPE_STRING || !key_equals(key, NAME_KEY(seen->engine, length)))
    describe_lookup(seen, &description, primitive_prototype(seen->engine, receiver), key, true);
  count_case(seen, description, case_limit(seen));
}

static void observe_property(const Observation *seen, Key key, const ProfileKey *named_key, bool loads) {
  Value receiver = register_operand(seen, 0);
  Case description = {.key = named_key};
  seen->site->left |= type_of_value(receiver);
  if (!value_is_object(receiver)) return observe_primitive_property(seen, description, receiver, key);
  Shape *shape = object_shape(seen->engine, value_as_cell(receiver));
  if (!(description.shape = shape_of(seen, receiver))) return;
  uint8_t attributes;
  bool is_own = !description.shape->is_watched && shape_find(seen->engine, shape, key, &attributes) >= 0;
  bool is_length = shape->kind == CELL_ARRAY && key_equals(key, NAME_KEY(seen->engine, length));
  if (!is_own && !is_length) describe_lookup(seen, &description, value_as_cell(receiver), key, loads);
  Case *known = count_case(seen, description, case_limit(seen));
  if (known && !loads && !is_own && !known->other_shape && !description.shape->is_watched)
    expect_aftermath(seen, seen->instruction.operands[0], (uint32_t)(known - seen->site->cases.items));
}

// The commonest case, a site that finds an own property of its usual shape again, is the quickest.
static void observe_named_load(const Observation *seen, Key key) {
  Value receiver = register_operand(seen, 0);
  Case *usual = seen->site->cases.items;
  if (seen->site->cases.count && usual->shape && usual->result == RESULT_NONE && !usual->shape->is_watched &&
      value_is_cell(receiver) && ((Cell *)value_as_cell(receiver))->shape == usual->shape->id) {
    usual->count++;
    return;
  }
  observe_quietness(seen, key.bits);
  observe_property(seen, key, NULL, true);
}

static void observe_element(const Observation *seen, Value receiver, Value key, bool loads) {
  CellKind kind = value_kind(receiver);
  const Array *array = value_as_cell(receiver);
  bool is_dense = kind == CELL_ARRAY || kind == CELL_ARGUMENTS, is_view = kind_is_typed_array(kind);
  if (!is_dense && !is_view && kind != CELL_STRING) return;
  key = value_from_number(value_as_number(key) + 0);
  if (!value_is_int32(key) || (value_as_int32(key) < 0 && !is_view)) {
    seen->site->flags |= SITE_NOT_INDEX;
    return;
  }
  uint64_t index = (uint64_t)value_as_int32(key);
  uint64_t length = is_dense  ? array->length
                    : is_view ? ((TypedArray *)array)->length
                              : ((String *)array)->length;
  if (index >= length)
    seen->site->flags |= !loads && is_dense && index == length ? SITE_APPEND : SITE_OUT_OF_BOUNDS;
  if (index < length && is_dense && array->elements[index] == VALUE_HOLE) seen->site->flags |= SITE_HOLE;
  count_case(seen, (Case){.number = kind, .result = RESULT_ELEMENT}, case_limit(seen));
}

// Only the first few names are described: a site that sees more has no fast path for any.
static void observe_keyed(const Observation *seen, Value key, bool loads) {
  Site *site = seen->site;
  site->left |= type_of_value(register_operand(seen, 0));
  site->right |= type_of_value(key);
  if (!loads) site->stored |= type_of_value(seen->accumulator);
  if (loads) observe_quietness(seen, key);
  if (value_is_number(key)) return observe_element(seen, register_operand(seen, 0), key, loads);
  const Cell *cell = value_as_cell(key);
  bool is_name = value_is_string(key) && (cell->flags & (STRING_INTERNED | STRING_INDEX)) == STRING_INTERNED;
  if (!is_name && !value_is(key, CELL_SYMBOL)) return;
  const ProfileKey *described = NULL;
  Text name = is_name ? string_text(seen->engine, (String *)cell) : (Text){};
  VECTOR_FOR_EACH (known, &site->cases)
    if (is_name && known->key && !known->key->symbol && text_equals(known->key->name, name))
      described = known->key;
  if (!described && (!is_name || site->cases.count < MAX_KEYED_NAMES))
    described = describe_key(seen->native, (Key){key});
  if (described) observe_property(seen, (Key){key}, described, loads);
}

static void observe_global(const Observation *seen) {
  Key key = key_operand(seen, seen->frame->template->body->slots[seen->instruction.operands[0]].name);
  Case description = {};
  if (!global_lexical_find(seen->engine, key) &&
      describe_lookup(seen, &description, intrinsic(seen->engine, INTRINSIC_GLOBAL_OBJECT), key, true))
    count_case(seen, description, case_limit(seen));
}

static void observe_result(const Observation *seen, Value result, bool operands_are_int32) {
  seen->site->taken += value_is_int32(result);
  if (operands_are_int32 && !value_is_int32(result)) seen->site->flags |= SITE_NOT_INT32;
}

static void observe_unary(const Observation *seen, UnaryOperator unary, Value operand) {
  seen->site->left |= type_of_value(operand);
  if (!value_is_cell(operand))
    observe_result(seen, operate_unary(seen->engine, unary, operand), value_is_int32(operand));
}

static void observe_binary(const Observation *seen, Opcode opcode, Value left, Value right) {
  seen->site->left |= type_of_value(left);
  seen->site->right |= type_of_value(right);
  if (value_is_cell(left) || value_is_cell(right) || opcode > OP_ShiftRightLogical) return;
  bool are_int32 = value_is_int32(left) && value_is_int32(right);
  observe_result(seen, operate_binary(seen->engine, opcode, left, right),
                 are_int32 || opcode == OP_ShiftRightLogical);
  if (opcode == OP_Mod && are_int32 && (value_as_int32(left) < 0 || value_as_int32(right) <= 0))
    seen->site->flags |= SITE_NOT_INT32;
}

static void observe_operator(const Observation *seen, Opcode opcode) {
  if (seen->frame->template->body->slots[seen->instruction.operands[1]].kind != SLOT_KIND_UNARY)
    return observe_binary(seen, opcode, register_operand(seen, 0), seen->accumulator);
  observe_unary(seen,
                opcode == OP_BitwiseXor                 ? UNARY_NOT
                : value_as_int32(seen->accumulator) < 0 ? UNARY_NEGATE
                                                        : UNARY_PLUS,
                register_operand(seen, 0));
}

static void observe_string_index(const Observation *seen, String *string, Value index) {
  if ((uint32_t)index >= string->length)
    seen->site->flags |= SITE_OUT_OF_BOUNDS;
  else if (string->units && (text_at(string_text(seen->engine, string), (uint32_t)index) & 0xfc00) == 0xd800)
    seen->site->flags |= SITE_HOLE;
}

static void observe_call(const Observation *seen, Value receiver, Arguments arguments) {
  Value callee = register_operand(seen, 0);
  Case description = {.target = describe_target(seen->native, callee)};
  if (!description.target || description.target->object) return;
  if (description.target->builtin) {
    if (arguments.count > 0) seen->site->left |= type_of_value(arguments.values[0]);
    if (arguments.count > 1) seen->site->right |= type_of_value(arguments.values[1]);
    description.number = value_kind(receiver);
    if (value_is(receiver, CELL_CLOSURE) &&
        !strncmp(description.target->builtin, "Function.prototype.", strlen("Function.prototype.")))
      description.forwarded = describe_target(seen->native, receiver);
    if (value_is(receiver, CELL_ARRAY) && value_is(argument(arguments, 0), CELL_CLOSURE) &&
        array_loop_of(description.target->builtin) != LOOP_KIND_COUNT &&
        array_if_plain(seen->engine, receiver))
      description.forwarded = describe_target(seen->native, arguments.values[0]);
    if (value_is_string(receiver) && value_is_int32(argument(arguments, 0)))
      observe_string_index(seen, value_as_cell(receiver), arguments.values[0]);
    expect_aftermath(seen, 0, 0);
  }
  // The last places are kept for the built-in itself, whatever it is applied to.
  if (description.forwarded && count_case(seen, description, SITE_MAX_CASES - 2)) return;
  description.forwarded = NULL;
  count_case(seen, description, case_limit(seen));
}

static void observe_call_instruction(const Observation *seen, Opcode opcode) {
  bool has_receiver = opcode == OP_CallProperty || opcode == OP_CallProperty2;
  int first = 1 + has_receiver;
  Value receiver = has_receiver ? register_operand(seen, 1) : VALUE_UNDEFINED;
  if (opcode == OP_CallProperty2 || opcode == OP_CallUndefinedReceiver2)
    return observe_call(seen, receiver,
                        ARGUMENTS(register_operand(seen, first), register_operand(seen, first + 1)));
  const int32_t *operands = seen->instruction.operands;
  observe_call(seen, receiver,
               (Arguments){frame_register(seen->frame, operands[first]), (size_t)operands[first + 1]});
}

static void observe_construct(const Observation *seen) {
  Value callee = register_operand(seen, 0);
  Case description = {.target = describe_target(seen->native, callee)};
  if (!description.target || description.target->object) return;
  if (description.target->function && value_is(seen->accumulator, CELL_CLOSURE) &&
      value_is_constructor(seen->accumulator)) {
    Closure *new_target = value_as_cell(seen->accumulator);
    Shape *shape = new_target->instance_shape ? engine_shape(seen->engine, new_target->instance_shape)
                                              : closure_instance_shape(seen->engine, new_target);
    if (new_target->instance_shape) description.shape = describe_shape(seen->native, shape, has_room(seen));
  }
  count_case(seen, description, case_limit(seen));
}

static void observe_instance_of(const Observation *seen) {
  Value value = register_operand(seen, 0);
  seen->site->left |= type_of_value(value);
  if (native_instance_of_quietly(seen->engine, value, seen->accumulator) == VALUE_HOLE)
    seen->site->flags |= SITE_RUNS_CODE;
  if (!value_is(seen->accumulator, CELL_CLOSURE)) return;
  Closure *constructor = value_as_cell(seen->accumulator);
  Case description = {.other_shape = shape_of(seen, seen->accumulator), .result = RESULT_ABSENT};
  Peek method =
      object_peek(seen->engine, &constructor->function.object, SYMBOL_KEY(seen->engine, hasInstance));
  if (method.holder != intrinsic(seen->engine, INTRINSIC_FUNCTION_PROTOTYPE) || !description.other_shape ||
      !constructor->prototype)
    return;
  description.target = describe_target(seen->native, constructor->prototype);
  if (!description.target || !description.target->object) return;
  if (value_is_object(value)) {
    if (!(description.shape = shape_of(seen, value))) return;
    for (Object *link = value_as_cell(value); (link = object_shape(seen->engine, link)->prototype);)
      if (value_from_cell(link) == constructor->prototype) description.result = RESULT_DATA;
  }
  count_case(seen, description, case_limit(seen));
}

static bool jump_is_taken(Opcode opcode, Value value) {
  switch (jump_without_constant(opcode)) {
  case OP_JumpIfTrue:
  case OP_JumpIfToBooleanTrue: return value_to_boolean(value);
  case OP_JumpIfFalse:
  case OP_JumpIfToBooleanFalse: return !value_to_boolean(value);
  case OP_JumpIfNull: return value == VALUE_NULL;
  case OP_JumpIfNotNull: return value != VALUE_NULL;
  case OP_JumpIfUndefined: return value == VALUE_UNDEFINED;
  case OP_JumpIfNotUndefined: return value != VALUE_UNDEFINED;
  case OP_JumpIfNullish: return value_is_nullish(value);
  case OP_JumpIfNotNullish: return !value_is_nullish(value);
  case OP_JumpIfHole: return value == VALUE_HOLE;
  case OP_JumpIfNotHole: return value != VALUE_HOLE;
  default: return value_is_object(value);
  }
}

static void observe_switch(const Observation *seen) {
  const Constant *table = &seen->frame->template->body->constants[seen->instruction.operands[0]];
  Value value = value_is_number(seen->accumulator) ? value_from_number(value_as_number(seen->accumulator) + 0)
                                                   : VALUE_UNDEFINED;
  uint32_t entry = (uint32_t)value - (uint32_t)table->list.items[0].integer;
  seen->site->left |= type_of_value(seen->accumulator);
  if (value_is_int32(value) && entry < table->list.count - 1 && table->list.items[entry + 1].integer)
    count_case(seen, (Case){.number = (int32_t)entry}, UINT32_MAX);
}

static void observe_literal(const Observation *seen, bool is_array) {
  const int32_t *operands = seen->instruction.operands;
  if (seen->site->cases.count) {
    seen->site->cases.items[0].count++;
    return;
  }
  Shape *shape =
      is_array ? shape_root(seen->engine, intrinsic(seen->engine, INTRINSIC_ARRAY_PROTOTYPE), CELL_ARRAY, 0)
               : operation_object_literal_shape(seen->engine, seen->frame->template, (uint32_t)operands[0],
                                                (uint32_t)operands[1]);
  const ProfileShape *described = shape ? describe_shape(seen->native, shape, true) : NULL;
  if (described) count_case(seen, (Case){.shape = described}, 1);
}

static void observe_iterator_next(const Observation *seen) {
  Value next = *frame_register(seen->frame, seen->instruction.operands[0] + 1);
  if (!value_is_int32(next) || !value_is(register_operand(seen, 0), CELL_ARRAY)) return;
  const Array *array = value_as_cell(register_operand(seen, 0));
  seen->site->taken++;
  if ((uint32_t)next < array->length && array->elements[(uint32_t)next] == VALUE_HOLE)
    seen->site->flags |= SITE_HOLE;
}

static void observe_instruction(const Observation *seen, Opcode opcode) {
  const int32_t *operands = seen->instruction.operands;
  if ((opcode >= OP_Add && opcode <= OP_ShiftRightLogical) ||
      (opcode >= OP_TestEqual && opcode <= OP_TestGreaterThanOrEqual))
    return observe_operator(seen, opcode);
  if (opcode >= OP_AddSmi && opcode <= OP_ShiftRightSmi)
    return observe_binary(seen, operator_without_immediate(opcode), register_operand(seen, 1),
                          value_from_int32(operands[0]));
  switch (opcode) {
  case OP_LdaGlobal:
  case OP_LdrGlobal:
  case OP_LdaGlobalInsideTypeof: return observe_global(seen);
  case OP_LdaNamedProperty:
  case OP_LdrNamedProperty: return observe_named_load(seen, key_operand(seen, (uint32_t)operands[1]));
  case OP_StaNamedPropertySloppy:
  case OP_StaNamedPropertyStrict:
  case OP_DefineNamedProperty:
    return observe_property(seen, key_operand(seen, (uint32_t)operands[1]), NULL, false);
  case OP_LdaKeyedProperty:
  case OP_LdrKeyedProperty: return observe_keyed(seen, seen->accumulator, true);
  case OP_StaKeyedPropertySloppy:
  case OP_StaKeyedPropertyStrict:
  case OP_DefineKeyedProperty: return observe_keyed(seen, register_operand(seen, 1), false);
  case OP_Inc:
  case OP_Dec:
    return observe_unary(seen, opcode == OP_Inc ? UNARY_INCREMENT : UNARY_DECREMENT, seen->accumulator);
  case OP_CallProperty:
  case OP_CallProperty2:
  case OP_CallUndefinedReceiver:
  case OP_CallUndefinedReceiver2: return observe_call_instruction(seen, opcode);
  case OP_CallWithArray: return observe_call(seen, VALUE_UNDEFINED, NO_ARGUMENTS);
  case OP_Construct:
  case OP_ConstructWithArray:
  case OP_ConstructForwardingArguments: return observe_construct(seen);
  case OP_TestInstanceOf: return observe_instance_of(seen);
  case OP_SwitchOnSmi: return observe_switch(seen);
  case OP_CreateObjectLiteral:
  case OP_CreateArrayLiteral: return observe_literal(seen, opcode == OP_CreateArrayLiteral);
  case OP_IteratorOpen:
    seen->site->taken += protector_holds(seen->engine, PROTECTOR_ARRAY_ITERATION) &&
                         array_if_plain(seen->engine, seen->accumulator);
    return;
  case OP_IteratorNext: return observe_iterator_next(seen);
  default:
    // The accumulator may hold something dead, and even collected, unless the instruction reads it.
    if (!(opcode_info[opcode].accumulator & ACCUMULATOR_READ)) return;
    seen->site->left |= type_of_value(seen->accumulator);
    if (opcode_info[opcode].flags & OPCODE_JUMP)
      seen->site->taken += jump_is_taken(opcode, seen->accumulator);
  }
}

static void count_handlers(const FeedbackVector *feedback, const FunctionBody *body, uint32_t offset) {
  for (uint32_t index = 0; index < body->handler_count; index++)
    if (body->handlers[index].target == offset) feedback_handler_site(feedback, body, index)->count++;
}

void recorder_observe(Engine *engine, InterpreterFrame *frame, Value accumulator) {
  Native *native = native_of(engine);
  const FunctionBody *body = frame->template->body;
  const FeedbackVector *feedback = frame->template->tier->profile->feedback;
  uint32_t offset = (uint32_t)(frame->frame.pc - body->code);
  if (native->aftermath.frame == frame && native->aftermath.next_pc == frame->frame.pc)
    observe_aftermath(native, frame, accumulator);
  native->aftermath.frame = NULL;
  if (!offset) {
    feedback->sites[SLOT_INVOCATION_COUNT].count++;
    // The receiver has been converted already, and is the global object only if it was missing, as a rule.
    Value receiver = *frame_register(frame, REGISTER_THIS);
    bool was_missing = receiver == value_from_cell(engine->intrinsics[INTRINSIC_GLOBAL_OBJECT]);
    bool was_primitive =
        value_is(receiver, CELL_PRIMITIVE_WRAPPER) || value_is(receiver, CELL_STRING_WRAPPER);
    if (body->converts_receiver)
      feedback->sites[SLOT_METADATA].left |= was_missing || was_primitive ? TYPE_UNDEFINED : TYPE_OBJECT;
  }
  if (feedback->site_numbers[offset] & STARTS_HANDLER) count_handlers(feedback, body, offset);
  Site *site = feedback_site(feedback, offset);
  if (!site) return;
  site->count++;
  Observation seen = {native, engine, frame, instruction_decode(body->code, offset), site, accumulator};
  observe_instruction(&seen, seen.instruction.opcode);
}

void recorder_start(Native *native, Template *template) {
  ProfileFunction *function = tier_of(native, template)->profile;
  if (!function->feedback) function->feedback = feedback_create(&native->profile.arena, template->body);
  template->recording = true;
}

// The cases of a switch are the ones with no more than a number.
Profile *native_profile(Engine *engine) {
  Native *native = native_of(engine);
  native->aftermath.frame = NULL;
  VECTOR_FOR_EACH (function, &native->profile.functions) {
    const FeedbackVector *feedback = (*function)->feedback;
    for (Site *site = feedback ? feedback->sites : NULL;
         site && site < feedback->sites + feedback->site_count; site++) {
      bool is_switch = true;
      VECTOR_FOR_EACH (seen, &site->cases) is_switch &= !seen->shape && !seen->target && !seen->result;
      if (!is_switch) site->cases.count = MIN(site->cases.count, (uint32_t)SITE_MAX_CASES);
    }
  }
  return &native->profile;
}
