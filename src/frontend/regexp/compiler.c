// Runs the stages of compilation, and links their output into one block.
#include "frontend/regexp/compiler.h"

static void add_names(RegexpCompiler *compiler) {
  VECTOR(RegexpGroupName) names = {};
  uint32_t data_offset = sizeof(RegexpProgram) + compiler->code.count * sizeof(RegexpInstruction);
  for (uint32_t group = 1; group < compiler->tree.groups.count; group++) {
    Text name = compiler->tree.groups.items[group].name;
    if (name.length == 0) continue;
    uint32_t offset = regexp_add_data(compiler, name.units, name.length * sizeof(uint16_t));
    VECTOR_PUSH_IN(&compiler->arena, &names,
                   (RegexpGroupName){group, data_offset + offset, name.length,
                                     compiler->tree.groups.items[group].namesake});
  }
  compiler->header->name_count = names.count;
  if (names.count)
    compiler->header->names_offset =
        data_offset + regexp_add_data(compiler, names.items, names.count * sizeof(RegexpGroupName));
}

static RegexpProgram *link_program(const RegexpCompiler *compiler) {
  uint32_t count = compiler->code.count;
  uint32_t data_offset = sizeof(RegexpProgram) + count * sizeof(RegexpInstruction);
  RegexpProgram *program = memory_resize(NULL, data_offset + compiler->data.size);
  *program = *compiler->header;
  program->size = data_offset + compiler->data.size;
  program->instruction_count = count;
  program->group_count = compiler->tree.groups.count;
  program->register_count = MAX(program->register_count, REGEXP_FEWEST_REGISTERS);
  program->skip_set += data_offset;
  program->second_skip_set += data_offset;
  for (uint32_t i = 0; i < count; i++) {
    RegexpInstruction instruction = compiler->code.items[i];
    uint32_t distance = (count - i) * sizeof(RegexpInstruction);
    if (regexp_has_set(instruction.opcode)) instruction.set += distance;
    if (regexp_has_guard(instruction.opcode)) instruction.guard += distance;
    if (regexp_has_target(instruction.opcode)) instruction.target -= (int32_t)i;
    program->code[i] = instruction;
  }
  if (compiler->data.size) memcpy(program->code + count, compiler->data.data, compiler->data.size);
  return program;
}

static RegexpProgram *compile_tree(RegexpCompiler *compiler) {
  regexp_emit(compiler);
  if (regexp_is_too_large(compiler)) return NULL;
  regexp_plan_scan(compiler, regexp_predict(compiler));
  add_names(compiler);
  return regexp_is_too_large(compiler) ? NULL : link_program(compiler);
}

RegexpProgram *regexp_compile(Text pattern, uint8_t flags, const char **error) {
  RegexpProgram header = {.flags = flags};
  RegexpCompiler compiler = {.header = &header, .unicode = flags & REGEXP_EITHER_UNICODE};
  *error = regexp_parse(&compiler.arena, pattern, flags, &compiler.tree);
  RegexpProgram *program = *error ? NULL : compile_tree(&compiler);
  if (!program && !*error) *error = "Regular expression too large";
  VECTOR_FREE(&compiler.code);
  buffer_free(&compiler.data);
  map_free(&compiler.data_by_hash);
  arena_free(&compiler.arena);
  return program;
}
