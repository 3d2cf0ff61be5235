#include "bytecode/listing.h"

#include "bytecode/positions.h"
#include "bytecode/runtime_function.h"
#include "support/number.h"

enum { MAX_SHOWN_TEXT = 40 };

static void append_quoted(Buffer *output, Text text, bool escapes_controls) {
  buffer_append_byte(output, '"');
  uint32_t start = 0;
  for (uint32_t index = 0; index < text.length; index++) {
    uint16_t unit = text_at(text, index);
    bool is_control = unit < ' ' || (unit >= 0x7f && unit < 0xa0);
    if (unit != '"' && unit != '\\' && !(escapes_controls && is_control)) continue;
    buffer_append_text(output, text_slice(text, start, index));
    buffer_format(output, is_control ? "\\x%02x" : "\\%c", unit);
    start = index + 1;
  }
  buffer_append_text(output, text_slice(text, start, text.length));
  buffer_append_byte(output, '"');
}

static void append_number(Buffer *output, double number) {
  char digits[NUMBER_TEXT_CAPACITY];
  buffer_append(output, digits, number_format(number, digits));
}

static void append_register(Buffer *output, int32_t operand, const char *local_prefix) {
  if (operand >= REGISTER_FIRST_LOCAL)
    buffer_format(output, "%s%d", local_prefix, operand - REGISTER_FIRST_LOCAL);
  else if (operand < REGISTER_THIS)
    buffer_format(output, "arg%d", register_of_parameter(0) - operand);
  else
    buffer_append_string(output, operand == REGISTER_THIS      ? "this"
                                 : operand == REGISTER_CONTEXT ? "context"
                                                               : "closure");
}

// The position of the instruction at `offset`, or NULL. Offsets must be asked for in order.
static const Position *position_at(PositionReader *reader, uint32_t offset) {
  PositionReader next = *reader;
  if (!positions_next(&next) || next.position.offset != offset) return NULL;
  *reader = next;
  return &reader->position;
}

static void append_v8_instruction(Buffer *output, const Instruction *instruction) {
  const OpcodeInfo *info = &opcode_info[instruction->opcode];
  if (instruction->scale > 1)
    buffer_append_string(output, instruction->scale == 2 ? "B(Wide), " : "B(ExtraWide), ");
  buffer_format(output, "B(%s),", info->name);
  for (uint32_t index = 0; index < info->operand_count; index++) {
    OperandType type = info->operands[index];
    int32_t operand = instruction->operands[index];
    uint32_t bits = operand_size(type, instruction->scale) * 8;
    if (operand_is_register(type)) {
      buffer_format(output, " R%.0u(", bits == 8 ? 0 : bits);
      append_register(output, operand, "");
    } else if (type == OPERAND_RUNTIME && operand < RUNTIME_FUNCTION_COUNT) {
      buffer_format(output, " U16(Runtime::k%s", runtime_function_info[operand].name);
    } else {
      buffer_format(output, " U%u(%d", bits, operand);
    }
    buffer_append_string(output, "),");
  }
}

static bool is_latin1(Text text) {
  for (uint32_t index = 0; index < text.length; index++)
    if (text_at(text, index) > 0xff) return false;
  return true;
}

static void append_v8_constant(Buffer *output, const Constant *constant) {
  switch (constant->kind) {
  case CONSTANT_HOLE ... CONSTANT_TRUE: buffer_append_string(output, "ODDBALL_TYPE"); break;
  case CONSTANT_INTEGER: buffer_format(output, "Smi [%d]", constant->integer); break;
  case CONSTANT_NUMBER:
    buffer_append_string(output, "HEAP_NUMBER_TYPE [");
    append_number(output, constant->number);
    buffer_append_byte(output, ']');
    break;
  case CONSTANT_STRING:
    buffer_format(output, "%sINTERNALIZED_STRING_TYPE [", is_latin1(constant->text) ? "ONE_BYTE_" : "");
    append_quoted(output, constant->text, false);
    buffer_append_byte(output, ']');
    break;
  case CONSTANT_BIGINT: buffer_append_string(output, "BIGINT_TYPE"); break;
  case CONSTANT_FUNCTION: buffer_append_string(output, "SHARED_FUNCTION_INFO_TYPE"); break;
  default: buffer_append_string(output, "FIXED_ARRAY_TYPE");
  }
}

void listing_append_v8(Buffer *output, const FunctionBody *body) {
  buffer_format(output, "frame size: %u\nparameter count: %u\nbytecode array length: %u\nbytecodes: [\n",
                body->register_count, body->parameter_count + 1, body->code_size);
  PositionReader positions = positions_open(body);
  for (uint32_t offset = 0; offset < body->code_size;) {
    const Position *position = position_at(&positions, offset);
    if (position)
      buffer_format(output, "  /* %4u %c> */ ", position->source_offset, position->is_statement ? 'S' : 'E');
    else
      buffer_format(output, "%16s", "");
    Instruction instruction = instruction_decode(body->code, offset);
    append_v8_instruction(output, &instruction);
    buffer_append_byte(output, '\n');
    offset += instruction.size;
  }
  buffer_append_string(output, "]\nconstant pool: [\n");
  for (uint32_t index = 0; index < body->pool_size; index++) {
    buffer_append_string(output, "  ");
    append_v8_constant(output, &body->constants[index]);
    buffer_append_string(output, ",\n");
  }
  buffer_append_string(output, "]\nhandlers: [\n");
  for (const Handler *handler = body->handlers; handler < body->handlers + body->handler_count; handler++)
    buffer_format(output, "  [%u, %u, %u],\n", handler->start, handler->end, handler->target);
  buffer_append_string(output, "]\n");
}

static void append_short_text(Buffer *output, Text text) {
  append_quoted(output, text_slice(text, 0, MIN(text.length, (uint32_t)MAX_SHOWN_TEXT)), true);
  if (text.length > MAX_SHOWN_TEXT) buffer_append_string(output, "...");
}

static void append_constant(Buffer *output, const Constant *constant) {
  switch (constant->kind) {
  case CONSTANT_INTEGER: append_number(output, constant->integer); break;
  case CONSTANT_NUMBER: append_number(output, constant->number); break;
  case CONSTANT_STRING: append_short_text(output, constant->text); break;
  case CONSTANT_BIGINT:
    buffer_append_text(output, constant->text);
    buffer_append_byte(output, 'n');
    break;
  case CONSTANT_FUNCTION: buffer_format(output, "<function %u>", constant->function); break;
  case CONSTANT_SCOPE: buffer_format(output, "<scope of %u>", constant->scope.slot_count); break;
  case CONSTANT_ARRAY: buffer_format(output, "<array of %u>", constant->list.count); break;
  case CONSTANT_OBJECT: buffer_format(output, "<object of %u>", constant->list.count / 2); break;
  case CONSTANT_TEMPLATE: buffer_format(output, "<template of %u>", constant->list.count / 2); break;
  case CONSTANT_JUMP_TABLE: buffer_format(output, "<cases from %d>", constant->list.items[0].integer); break;
  default: UNREACHABLE("no operand names such a constant");
  }
}

static void append_operand(Buffer *output, const FunctionBody *body, OperandType type,
                           const int32_t *operand) {
  if (operand_is_register(type)) {
    uint32_t count = operand_register_count(type, operand);
    if (count) append_register(output, *operand, "r");
    if (count != 1) buffer_append_byte(output, '-');
    if (count > 1) append_register(output, *operand + (int32_t)count - 1, "r");
  } else if (type == OPERAND_CONSTANT) {
    append_constant(output, &body->constants[*operand]);
  } else if (type == OPERAND_RUNTIME) {
    buffer_append_string(output, runtime_function_info[*operand].name);
  } else if (type == OPERAND_SLOT) {
    if (body->slots[*operand].kind == SLOT_KIND_LOAD_GLOBAL) {
      append_constant(output, &body->constants[body->slots[*operand].name]);
      buffer_append_byte(output, ' ');
    }
    buffer_format(output, "[%d]", *operand);
  } else {
    buffer_format(output, "%d", *operand);
  }
}

void listing_append_instruction(Buffer *output, const FunctionBody *body, const Instruction *instruction) {
  const OpcodeInfo *info = &opcode_info[instruction->opcode];
  buffer_append_string(output, info->name);
  if (instruction->scale > 1) buffer_append_string(output, instruction->scale == 2 ? ".Wide" : ".ExtraWide");
  for (uint32_t index = 0; index < info->operand_count; index++) {
    buffer_append_string(output, index ? ", " : " ");
    append_operand(output, body, info->operands[index], &instruction->operands[index]);
  }
  for (uint32_t index = 0; index < body_target_count(body, instruction); index++)
    buffer_format(output, "%s%u", index ? ", " : " -> ", body_target(body, instruction, index));
  const ContextAccess *access = body_find_context_access(body, instruction->offset);
  if (!access) return;
  buffer_append_string(output, "  ; ");
  append_short_text(output, access->name);
}

void body_source_offsets(const FunctionBody *body, uint32_t *source_offsets) {
  PositionReader positions = positions_open(body);
  uint32_t current = body_source_offset(body, 0);
  for (uint32_t offset = 0; offset < body->code_size; offset++) {
    const Position *position = position_at(&positions, offset);
    source_offsets[offset] = current = position ? position->source_offset : current;
  }
}

void listing_append(Buffer *output, const BytecodeFunction *function) {
  const FunctionBody *body = function->body;
  PositionReader positions = positions_open(body);
  for (uint32_t offset = 0; offset < body->code_size;) {
    const Position *position = position_at(&positions, offset);
    if (position) {
      SourceLocation location = script_locate(function->script, position->source_offset);
      buffer_format(output, "%6u:%-4u %c> ", location.line, location.column,
                    position->is_statement ? 'S' : 'E');
    } else {
      buffer_format(output, "%15s", "");
    }
    buffer_format(output, "%5u  ", offset);
    Instruction instruction = instruction_decode(body->code, offset);
    listing_append_instruction(output, body, &instruction);
    buffer_append_byte(output, '\n');
    offset += instruction.size;
  }
  for (const Handler *handler = body->handlers; handler < body->handlers + body->handler_count; handler++)
    buffer_format(output, "  try %u to %u -> %u\n", handler->start, handler->end, handler->target);
}
