// Values in the representation that each use wants: boxing, unboxing and leaves.
#include "llvm_backend/lowering.h"

LLVMTypeRef type_of_representation(const Lowering *lowering, Representation representation) {
  const Types *types = &lowering->types;
  return (LLVMTypeRef[]){types->none, types->i64, types->i32, types->f64, types->i1}[representation];
}

Ir lower_is_int32(const Lowering *lowering, Ir value) {
  return ir_compare(lowering, LLVMIntUGE, value, VALUE_INT32_TAG);
}

Ir lower_is_cell(const Lowering *lowering, Ir value) {
  return ir_compare(lowering, LLVMIntEQ,
                    ir_binary(lowering, LLVMAnd, value, ir_word(lowering, VALUE_NOT_CELL_MASK)), 0);
}

// Out of range, LLVM's conversion is poison, which `freeze` makes merely arbitrary.
Ir lower_float_to_int32(const Lowering *lowering, Ir number) {
  return LLVMBuildFreeze(lowering->builder, ir_cast(lowering, LLVMFPToSI, number, lowering->types.i32), "");
}

// Adding the int32 tag subtracts the doubles' offset, so one constant serves both.
Ir lower_unbox_double(const Lowering *lowering, Ir value) {
  static_assert(VALUE_INT32_TAG + VALUE_DOUBLE_OFFSET == 0);
  return ir_cast(lowering, LLVMBitCast,
                 ir_binary(lowering, LLVMAdd, value, ir_word(lowering, VALUE_INT32_TAG)),
                 lowering->types.f64);
}

static Ir box_int32(const Lowering *lowering, Ir integer) {
  return ir_binary(lowering, LLVMOr, ir_cast(lowering, LLVMZExt, integer, lowering->types.i64),
                   ir_word(lowering, VALUE_INT32_TAG));
}

static Ir box_float(const Lowering *lowering, Ir number, TypeSet type) {
  const Types *types = &lowering->types;
  Ir bits = ir_cast(lowering, LLVMBitCast, number, types->i64);
  Ir boxed = ir_binary(lowering, LLVMAdd, bits, ir_word(lowering, VALUE_DOUBLE_OFFSET));
  if (lowering->graph->reads_foreign_floats)
    boxed = ir_select(lowering, LLVMBuildFCmp(lowering->builder, LLVMRealORD, number, number, ""), boxed,
                      ir_word(lowering, value_from_double(__builtin_nan(""))));
  if (!(type & TYPE_INT32)) return boxed;
  Ir integer = lower_float_to_int32(lowering, number);
  Ir again = ir_cast(lowering, LLVMBitCast, ir_cast(lowering, LLVMSIToFP, integer, types->f64), types->i64);
  return ir_select(lowering, LLVMBuildICmp(lowering->builder, LLVMIntEQ, bits, again, ""),
                   box_int32(lowering, integer), boxed);
}

static Ir unbox_number(const Lowering *lowering, Ir value, TypeSet type) {
  Meeting meeting = {};
  if (!(type & TYPE_INT32)) return lower_unbox_double(lowering, value);
  Label is_double = type & TYPE_DOUBLE ? ir_if(lowering, lower_is_int32(lowering, value), 1, 3) : NULL;
  Ir converted = ir_cast(lowering, LLVMSIToFP, ir_cast(lowering, LLVMTrunc, value, lowering->types.i32),
                         lowering->types.f64);
  if (!is_double) return converted;
  ir_arrive(lowering, &meeting, converted);
  ir_start(lowering, is_double);
  ir_arrive(lowering, &meeting, lower_unbox_double(lowering, value));
  return ir_meet(lowering, &meeting);
}

static Ir lower_constant(const Lowering *lowering, const Node *node, Representation wanted) {
  if (wanted == AS_TAGGED) return ir_word(lowering, constant_value(node));
  if (wanted == AS_FLOAT) return LLVMConstReal(lowering->types.f64, constant_number(node));
  if (wanted == AS_BOOLEAN) return LLVMConstInt(lowering->types.i1, node->bits & 1, false);
  return ir_int32(lowering,
                  node->representation == AS_FLOAT ? value_as_int32(constant_value(node)) : node_int32(node));
}

// The node's value in its own representation.
static Ir lower_own(Lowering *lowering, const Node *node) {
  if (node->flags & NODE_VIRTUAL) return ir_word(lowering, removed_object_marker(node->id));
  if (node->flags & NODE_FOR_EXITS) return lower_arithmetic(lowering, node);
  switch (node->op) {
  case NODE_Parameter: return LLVMGetParam(lowering->function, (unsigned)node->bits);
  case NODE_Link:
    return ir_load(lowering, lowering->types.i64,
                   ir_address(lowering, lowering->table, link_offset((uint32_t)node->bits)), MEMORY_TABLE, 0);
  case NODE_Offset:
    return ir_binary(lowering, LLVMAdd, lower_input(lowering, node, 0, AS_TAGGED),
                     ir_word(lowering, (uint64_t)node->offset));
  default: return node_has(node, OP_AT_USE) ? lower_condition(lowering, node) : node->scratch;
  }
}

static Ir lower_tagged(Lowering *lowering, const Node *node) {
  const Types *types = &lowering->types;
  if (node->op == NODE_Convert && node->representation == AS_FLOAT)
    return lower_input(lowering, node, 0, AS_TAGGED);
  if (node->op == NODE_Uint32ToFloat) {
    Ir bits = lower_input(lowering, node, 0, AS_INT32);
    return ir_select(lowering, ir_compare(lowering, LLVMIntSGE, bits, 0), box_int32(lowering, bits),
                     ir_binary(lowering, LLVMAdd, ir_cast(lowering, LLVMBitCast, node->scratch, types->i64),
                               ir_word(lowering, VALUE_DOUBLE_OFFSET)));
  }
  Ir value = lower_own(lowering, node);
  if (node->representation == AS_INT32) return box_int32(lowering, value);
  if (node->representation == AS_FLOAT) return box_float(lowering, value, node->type);
  if (node->representation == AS_TAGGED) return value;
  return ir_binary(lowering, LLVMOr, ir_cast(lowering, LLVMZExt, value, types->i64),
                   ir_word(lowering, VALUE_FALSE));
}

Ir lower_known_as(Lowering *lowering, const Node *node, TypeSet type, Representation wanted) {
  const Types *types = &lowering->types;
  if (node->op == NODE_Unused) return LLVMGetUndef(type_of_representation(lowering, wanted));
  if (node_is_constant(node)) return lower_constant(lowering, node, wanted);
  if (wanted == AS_TAGGED) return lower_tagged(lowering, node);
  if (wanted == node->representation) return lower_own(lowering, node);
  if (wanted == AS_FLOAT && node->representation == AS_INT32)
    return ir_cast(lowering, LLVMSIToFP, lower_own(lowering, node), types->f64);
  if (wanted == AS_INT32 && node->representation == AS_FLOAT)
    return lower_float_to_int32(lowering, lower_own(lowering, node));
  Ir value = lower_tagged(lowering, node);
  return wanted == AS_FLOAT ? unbox_number(lowering, value, type)
                            : ir_cast(lowering, LLVMTrunc, value, type_of_representation(lowering, wanted));
}

Ir lower_as(Lowering *lowering, const Node *node, Representation wanted) {
  return lower_known_as(lowering, node, node->type, wanted);
}

Ir lower_input(Lowering *lowering, const Node *node, uint32_t index, Representation wanted) {
  const Node *input = node->inputs[index];
  return lower_known_as(lowering, input, index ? input->type : input->type & node->input_type, wanted);
}
