// The graph as text.
#include "graph/compile.h"

void node_describe_value(Buffer *buffer, const Node *node) {
  static const char *const parameters[] = {"engine",    "callee",         "receiver",
                                           "arguments", "argument_count", "new_target"};
  if (!node) {
    buffer_append_string(buffer, "?");
  } else if (node->op == NODE_Parameter) {
    buffer_append_string(buffer, parameters[node->bits]);
  } else if (node->op == NODE_Link && node->type == TYPE_STRING && node->name->name.length <= 40) {
    buffer_append_byte(buffer, '"');
    key_describe(buffer, node->name);
    buffer_append_byte(buffer, '"');
  } else if (node->op == NODE_Link) {
    buffer_format(buffer, "link%u", (unsigned)node->bits);
  } else if (!node_is_constant(node)) {
    buffer_format(buffer, node_has(node, OP_LEAF) ? op_info[node->op].name : "v%u", node->id);
  } else if (node->representation == AS_BOOLEAN) {
    buffer_append_string(buffer, node->bits ? "true" : "false");
  } else if (node->representation != AS_TAGGED) {
    buffer_format(buffer, "%.17g", constant_number(node));
  } else if (node->type == TYPE_INTERNAL) {
    buffer_append_string(buffer, node->bits == VALUE_EXCEPTION ? "exception" : "nothing");
  } else {
    types_describe(buffer, node->type);
  }
}

void node_describe_parameters(Buffer *buffer, const Node *node) {
  static const char *const comparisons[] = {"==", "<", "<=", "unsigned <"};
  static const char *const functions[] = {"floor",  "ceil",    "trunc", "sqrt", "abs",
                                          "fround", "nearest", "min",   "max",  "modulo"};
  switch (node->op) {
  case NODE_Load:
  case NODE_LoadIndexed:
  case NODE_Store:
  case NODE_StoreIndexed: buffer_format(buffer, "%s+%d", field_info[node->field].name, node->offset); break;
  case NODE_Allocate:
  case NODE_Offset:
    buffer_format(buffer, "%d%s", node->offset, node->flags & NODE_VIRTUAL ? ", removed" : "");
    break;
  case NODE_Argument:
  case NODE_Output: buffer_format(buffer, "%u", (unsigned)node->bits); break;
  case NODE_IntCompare:
  case NODE_FloatCompare: buffer_append_string(buffer, comparisons[node->bits]); break;
  case NODE_FloatFunction: buffer_append_string(buffer, functions[node->bits]); break;
  case NODE_Is: types_describe(buffer, (TypeSet)node->bits); break;
  case NODE_Helper: buffer_append_string(buffer, helper_info[node->bits].symbol); break;
  case NODE_Guard:
  case NODE_Exit: buffer_append_string(buffer, exit_reason_descriptions[node->bits]); break;
  default: break;
  }
}

static void print_notes(Buffer *buffer, const Node *node) {
  const CallFacts *call = node_call_facts(node);
  if (call) {
    buffer_format(buffer, "  ; count %llu, frequency %g", (unsigned long long)call->count, call->frequency);
    if (call->target) {
      buffer_append_string(buffer, ", target ");
      target_describe(buffer, call->target);
    }
  }
  const Node *compared = node->op == NODE_IntCompare ? node->inputs[0] : NULL;
  if (compared && compared->op == NODE_Load && compared->field == FIELD_SHAPE &&
      node_is_constant(node->inputs[1]) && node->inputs[1]->shape) {
    buffer_append_string(buffer, "  ; ");
    shape_describe(buffer, node->inputs[1]->shape);
  }
}

void node_describe(Buffer *buffer, const Node *node) {
  static const char *const representations[] = {"", "", ":i32", ":f64", ":bool"};
  buffer_append_string(buffer, "  ");
  if (node->representation != AS_NONE)
    buffer_format(buffer, "v%u%s = ", node->id, representations[node->representation]);
  buffer_format(buffer, "%s[", op_info[node->op].name);
  size_t before = buffer->size;
  node_describe_parameters(buffer, node);
  if (buffer->size == before)
    buffer->size--;
  else
    buffer_append_byte(buffer, ']');
  for (uint32_t index = 0; index < node->input_count; index++) {
    buffer_append_string(buffer, index ? ", " : " ");
    node_describe_value(buffer, node->inputs[index]);
  }
  print_notes(buffer, node);
}

void block_describe(Buffer *buffer, const Block *block) {
  buffer_format(buffer, "b%u:%s  ; weight %.4g", block->id, block->starts_loop ? " loop" : "",
                block->frequency);
  VECTOR_FOR_EACH (from, &block->predecessors)
    buffer_format(buffer, from == block->predecessors.items ? ", from b%u" : " b%u", (*from)->id);
}

void block_describe_successors(Buffer *buffer, const Block *block) {
  VECTOR_FOR_EACH (to, &block->successors) {
    buffer_format(buffer, to == block->successors.items ? " -> b%u" : ", b%u", to->block->id);
    if (block->successors.count > 1) buffer_format(buffer, " (%g)", to->weight);
  }
}

static void print_block(Buffer *buffer, const Block *block) {
  block_describe(buffer, block);
  for (int part = 0; part < 2; part++) {
    VECTOR_FOR_EACH (node, part ? &block->nodes : &block->phis) {
      buffer_append_byte(buffer, '\n');
      node_describe(buffer, *node);
    }
  }
  buffer_append_byte(buffer, '\n');
  if (block->control) node_describe(buffer, block->control);
  block_describe_successors(buffer, block);
  buffer_append_byte(buffer, '\n');
}

void graph_print(Buffer *buffer, const Graph *graph) {
  VECTOR_FOR_EACH (block, &graph->blocks) print_block(buffer, *block);
}

// A call with spread arguments is a helper, and an unwrapped construction is a Call; both show as in the
// source.
const char *node_op_name(const Node *node) {
  if (!node_call_facts(node) || !node->position) return op_info[node->op].name;
  Instruction instruction = instruction_decode(node->position->function->body->code, node->position->offset);
  const char *name = opcode_info[instruction.opcode].name;
  return strstr(name, "Construct") ? "Construct" : "Call";
}
