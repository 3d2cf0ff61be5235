// `arguments`, rest parameters, and passing a call's arguments on.
//
// An `arguments` object that is only measured, indexed and given to `apply` is never made.
#include "graph/builder/builder.h"

static bool site_only_applies(const Site *site) {
  VECTOR_FOR_EACH (seen, &site->cases)
    if (!seen->target || !seen->target->builtin ||
        strcmp(seen->target->builtin, "Function.prototype.apply") != 0)
      return false;
  return !site_other_count(site);
}

static bool only_reads(const BuildFrame *frame, const Instruction *instruction, int index) {
  const Site *site = feedback_site(frame->feedback, instruction->offset);
  switch (instruction->opcode) {
  case OP_LdaNamedProperty:
  case OP_LdrNamedProperty:
    return index == 0 && text_equals(frame->body->constants[instruction->operands[1]].text, TEXT("length"));
  case OP_LdaKeyedProperty:
  case OP_LdrKeyedProperty:
    return index == 0 && types_within(site->right, TYPE_INT32) && !(site->flags & SITE_NOT_INDEX);
  case OP_CallProperty2: return index == 3 && site_only_applies(site);
  default: return false;
  }
}

// The object must go straight to one register, which nothing else writes, before any loop or handler.
static bool never_escapes(const Builder *builder) {
  BuildFrame *frame = builder->frame;
  const FunctionBody *body = frame->body;
  if (!frame->feedback || builder->graph->options.kind == UNIT_GENERIC || builder->graph->options.keep_calls)
    return false;
  if (frame->outline.entries.count || frame->function->flags & (FUNCTION_GENERATOR | FUNCTION_ASYNC))
    return false;
  Instruction store = instruction_decode(body->code, frame->next_offset);
  if (store.opcode != OP_Star || live_has_accumulator(liveness_after(frame->outline.liveness, store.offset)))
    return false;
  for (uint32_t offset = 0; offset < body->code_size;) {
    Instruction instruction = instruction_decode(body->code, offset);
    offset += instruction.size;
    if (instruction.offset < store.offset &&
        opcode_info[instruction.opcode].flags & (OPCODE_JUMP | OPCODE_SWITCH))
      return false;
    for (int index = 0;
         index < opcode_info[instruction.opcode].operand_count && instruction.offset != store.offset;
         index++) {
      RegisterRange range = operand_registers(&instruction, index);
      if ((uint32_t)(store.operands[0] - range.first) < range.count &&
          !only_reads(frame, &instruction, index))
        return false;
    }
  }
  return !body->handler_count || body->handlers[0].start > store.offset;
}

static Node *call_with_frame_arguments(Builder *builder, Helper helper, Node *first, uint32_t skipped) {
  const CallInputs *inputs = &builder->frame->inputs;
  Node **list = ARENA_ARRAY(&builder->graph->arena, Node *, inputs->count + 1);
  uint32_t count = 0;
  if (first) list[count++] = first;
  for (uint32_t index = skipped; index < inputs->count; index++) list[count++] = inputs->arguments[index];
  return emit_throwing(builder, helper_create(builder, helper, TYPE_OBJECT, count, list));
}

Node *build_arguments(Builder *builder) {
  BuildFrame *frame = builder->frame;
  if (never_escapes(builder))
    return graph_leaf(builder->graph, NODE_VirtualArguments, AS_TAGGED, 0, TYPE_OBJECT);
  if (frame->caller)
    return call_with_frame_arguments(builder, HELPER_native_inlined_arguments, frame->inputs.callee, 0);
  return CALL_HELPER(builder, operation_unmapped_arguments, TYPE_OBJECT, frame->inputs.callee,
                     builder_parameter(builder, PARAMETER_ARGUMENTS),
                     builder_parameter(builder, PARAMETER_ARGUMENT_COUNT));
}

Node *build_rest_parameter(Builder *builder, uint32_t first) {
  const CallInputs *inputs = &builder->frame->inputs;
  if (!builder->frame->caller)
    return CALL_HELPER(
        builder, operation_rest_parameter, TYPE_OBJECT, builder_parameter(builder, PARAMETER_ARGUMENTS),
        builder_parameter(builder, PARAMETER_ARGUMENT_COUNT), builder_int32(builder, (int32_t)first));
  first = MIN(first, inputs->count);
  Node *array = build_array(builder, inputs->arguments + first, inputs->count - first);
  return array ? array : call_with_frame_arguments(builder, HELPER_native_inlined_rest, NULL, first);
}

static Node *build_argument_at(Builder *builder, Node *index) {
  const CallInputs *inputs = &builder->frame->inputs;
  if (!builder->frame->caller)
    return emit_load_indexed(builder, FIELD_REGISTER, builder_parameter(builder, PARAMETER_ARGUMENTS), index,
                             0, TYPE_VALUE);
  Node *chosen = inputs->count ? inputs->arguments[0] : builder_undefined(builder);
  for (uint32_t number = 1; number < inputs->count; number++)
    chosen =
        emit_select(builder, emit_equal(builder, index, (int32_t)number), inputs->arguments[number], chosen);
  return chosen;
}

Node *build_virtual_arguments_access(Builder *builder, const Access *access, bool is_named) {
  BuildFrame *frame = builder->frame;
  Node *count = frame->caller
                    ? builder_int32(builder, (int32_t)frame->inputs.count)
                    : EMIT(builder, WordToInt32, builder_parameter(builder, PARAMETER_ARGUMENT_COUNT));
  if (is_named) return count;
  Attempt attempt;
  attempt_begin(builder, &attempt, true);
  Node *index = require_int32(builder, access->key);
  Block *outside = emit_branch(builder, EMIT_WITH(builder, IntCompare, COMPARE_BELOW, index, count),
                               WEIGHT_USUAL, WEIGHT_RARE);
  attempt_succeed(builder, build_argument_at(builder, index));
  builder_start(builder, outside);
  require(builder, EMIT_WITH(builder, IntCompare, COMPARE_LESS_OR_EQUAL, builder_int32(builder, 0), index),
          EXIT_OUT_OF_BOUNDS, 0);
  require(builder, emit_protector(builder, PROTECTOR_NO_INDEXED_PROTOTYPES), EXIT_BUILTIN_CHANGED, 0);
  attempt_succeed(builder, builder_undefined(builder));
  return attempt_finish(builder);
}

Node *build_forwarding(Builder *builder, CallInputs call) {
  BuildFrame *frame = builder->frame;
  if (frame->caller) {
    call.arguments = frame->inputs.arguments;
    call.count = frame->inputs.count;
    return build_call(builder, &call);
  }
  Node *values = builder_parameter(builder, PARAMETER_ARGUMENTS),
       *count = builder_parameter(builder, PARAMETER_ARGUMENT_COUNT);
  Node *node = call.new_target ? helper_create(builder, HELPER_operation_construct, TYPE_RECEIVER, 4,
                                               (Node *[]){call.callee, values, count, call.new_target})
                               : helper_create(builder, HELPER_native_call_forwarding, TYPE_VALUE, 4,
                                               (Node *[]){call.callee, call.receiver, values, count});
  node->call = call_facts(builder);
  return emit_throwing(builder, node);
}
