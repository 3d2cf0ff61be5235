#include "graph/builder/outline.h"

enum { MAX_ROTATED_SIZE = 64 };

typedef VECTOR(LoopOutline *) LoopList;

RegisterRange operand_registers(const Instruction *instruction, int index) {
  OperandType type = opcode_info[instruction->opcode].operands[index];
  const int32_t *operand = &instruction->operands[index];
  return (RegisterRange){*operand, operand_is_register(type) ? operand_register_count(type, operand) : 0};
}

static void mark_assigned(const FunctionBody *body, const Instruction *instruction, bool *assigned) {
  Opcode opcode = instruction->opcode;
  assigned[LIVE_CONTEXT] |= opcode == OP_PushContext || opcode == OP_PopContext || opcode == OP_CloneContext;
  for (int index = 0; index < opcode_info[opcode].operand_count; index++) {
    if (!operand_is_written(opcode_info[opcode].operands[index])) continue;
    RegisterRange range = operand_registers(instruction, index);
    for (uint32_t step = 0; step < range.count; step++)
      assigned[live_bit_of(body->parameter_count, range.first + (int32_t)step)] = true;
  }
}

// An exception before `offset` would then come into the loop's body other than at its start.
static bool is_caught_inside(const FunctionBody *body, const LoopOutline *loop, uint32_t offset) {
  for (const Handler *handler = body->handlers; handler && handler < body->handlers + body->handler_count;
       handler++)
    if (handler->start < offset && handler->target >= loop->header && handler->target <= loop->end)
      return true;
  return false;
}

// The body starts at the first StackCheck, if what comes before is a short test that leads only there or out.
static uint32_t find_body(const FunctionBody *body, const LoopOutline *loop) {
  uint32_t furthest = 0;
  for (uint32_t offset = loop->header; offset < MIN(loop->end, loop->header + MAX_ROTATED_SIZE);) {
    Instruction instruction = instruction_decode(body->code, offset);
    uint8_t flags = opcode_info[instruction.opcode].flags;
    if (instruction.opcode == OP_StackCheck)
      return furthest <= offset && !is_caught_inside(body, loop, offset) ? offset : loop->header;
    if (flags & (OPCODE_SWITCH | OPCODE_SUSPEND) || instruction.opcode == OP_JumpLoop) break;
    uint32_t target = flags & OPCODE_JUMP ? body_jump_target(body, &instruction) : 0;
    if (target <= loop->end) furthest = MAX(furthest, target);
    offset += instruction.size;
  }
  return loop->header;
}

static void finish_loop(Graph *graph, const FunctionBody *body, Outline *outline, LoopOutline *loop,
                        uint32_t next_header) {
  loop->body = loop->has_entries || graph->options.keep_calls ? loop->header : find_body(body, loop);
  if (loop->body >= next_header) loop->body = loop->header;
  outline->loops[loop->body] = outline->loops[loop->end] = loop;
  loop->assigned = ARENA_ARRAY(&graph->arena, bool, outline->value_count);
  loop->assigned[LIVE_ACCUMULATOR] = true;
  if (loop->has_entries) memset(loop->assigned, true, outline->value_count);
  for (uint32_t offset = loop->header; offset < loop->end;) {
    Instruction instruction = instruction_decode(body->code, offset);
    mark_assigned(body, &instruction, loop->assigned);
    offset += instruction.size;
  }
}

static int compare_loops(const void *left_entry, const void *right_entry) {
  const LoopOutline *left = *(LoopOutline *const *)left_entry, *right = *(LoopOutline *const *)right_entry;
  return (left->header > right->header) - (left->header < right->header);
}

static void add_entry(Graph *graph, Outline *outline, uint32_t offset, LoopOutline *loop) {
  VECTOR_PUSH_IN(&graph->arena, &outline->entries, (EntryPoint){offset, loop});
  for (; loop; loop = loop->parent) loop->has_entries = true;
}

static LoopList scan(Graph *graph, const FunctionBody *body, Outline *outline) {
  LoopList loops = {};
  for (uint32_t offset = 0; offset < body->code_size;) {
    Instruction instruction = instruction_decode(body->code, offset);
    Opcode opcode = instruction.opcode;
    offset += instruction.size;
    outline->reads_new_target |= opcode == OP_LdaNewTarget;
    if (opcode == OP_CreateMappedArguments || opcode == OP_CreateUnmappedArguments ||
        opcode == OP_CreateRestParameter || opcode == OP_ConstructForwardingArguments)
      outline->arguments_end = offset;
    if (opcode != OP_JumpLoop) continue;
    LoopOutline *loop = ARENA_NEW(&graph->arena, LoopOutline);
    *loop = (LoopOutline){.header = body_jump_target(body, &instruction), .end = instruction.offset};
    if (loop->header < outline->arguments_end) outline->arguments_end = offset;
    VECTOR_PUSH_IN(&graph->arena, &loops, loop);
  }
  if (loops.count) qsort((void *)loops.items, loops.count, sizeof(LoopOutline *), compare_loops);
  return loops;
}

static void nest_loops(Graph *graph, const FunctionBody *body, Outline *outline, LoopList loops,
                       bool is_outermost) {
  UnitKind kind = graph->options.kind;
  LoopOutline *inside = NULL;
  uint32_t next = 0;
  for (uint32_t offset = 0; offset < body->code_size;) {
    Instruction instruction = instruction_decode(body->code, offset);
    if (next < loops.count && loops.items[next]->header == offset) {
      if (is_outermost &&
          (kind == UNIT_GENERIC || (kind == UNIT_LOOP && graph->options.loop_offset == offset)))
        add_entry(graph, outline, offset, inside);
      loops.items[next]->parent = inside;
      inside = loops.items[next++];
    }
    if (instruction.opcode == OP_Suspend && kind != UNIT_LOOP) add_entry(graph, outline, offset, inside);
    if (inside && inside->end == offset) inside = inside->parent;
    offset += instruction.size;
  }
}

Outline outline_function(Graph *graph, const FunctionBody *body, bool is_outermost) {
  Outline outline = {.liveness = liveness_compute(&graph->arena, body),
                     .value_count = LIVE_FIRST_PARAMETER + body->parameter_count + body->register_count + 1,
                     .loops = ARENA_ARRAY(&graph->arena, LoopOutline *, body->code_size)};
  LoopList loops = scan(graph, body, &outline);
  nest_loops(graph, body, &outline, loops, is_outermost);
  for (uint32_t index = 0; index < loops.count; index++)
    finish_loop(graph, body, &outline, loops.items[index],
                index + 1 < loops.count ? loops.items[index + 1]->header : UINT32_MAX);
  return outline;
}
