// The pure operations on numbers.
#include "llvm_backend/lowering.h"

#include <math.h>

// The processor's conversion gives the most negative number for anything out of range.
static Ir truncate_float(Lowering *lowering, Ir number) {
  const Types *types = &lowering->types;
  Ir vector = LLVMBuildInsertElement(lowering->builder, LLVMGetPoison(LLVMVectorType(types->f64, 2)), number,
                                     ir_int32(lowering, 0), "");
  Ir wide = ir_intrinsic(lowering, "llvm.x86.sse2.cvttsd2si64", NULL, &vector, 1);
  Meeting meeting = {};
  Label out_of_range = ir_if(lowering, ir_compare(lowering, LLVMIntNE, wide, UINT64_C(1) << 63), 1, 0);
  ir_arrive(lowering, &meeting, ir_cast(lowering, LLVMTrunc, wide, types->i32));
  ir_start(lowering, out_of_range);
  ir_arrive(lowering, &meeting, IR_CALL(lowering, native_truncate, number));
  return ir_meet(lowering, &meeting);
}

static Ir lower_truncate(Lowering *lowering, const Node *node) {
  if (node->inputs[0]->representation != AS_TAGGED)
    return truncate_float(lowering, lower_input(lowering, node, 0, AS_FLOAT));
  Ir value = lower_input(lowering, node, 0, AS_TAGGED);
  Meeting meeting = {};
  Label is_double = ir_if(lowering, lower_is_int32(lowering, value), 1, 1);
  ir_arrive(lowering, &meeting, ir_cast(lowering, LLVMTrunc, value, lowering->types.i32));
  ir_start(lowering, is_double);
  ir_arrive(lowering, &meeting, truncate_float(lowering, lower_unbox_double(lowering, value)));
  return ir_meet(lowering, &meeting);
}

static Ir lower_oddball_to_float(Lowering *lowering, const Node *node) {
  LLVMTypeRef f64 = lowering->types.f64;
  Ir value = lower_input(lowering, node, 0, AS_TAGGED);
  Meeting meeting = {};
  Label oddball = ir_if(lowering, ir_compare(lowering, LLVMIntUGE, value, VALUE_DOUBLE_OFFSET), 4, 1);
  ir_arrive(lowering, &meeting, lower_known_as(lowering, node->inputs[0], TYPE_NUMBER, AS_FLOAT));
  ir_start(lowering, oddball);
  Ir number = ir_cast(lowering, LLVMUIToFP, ir_compare(lowering, LLVMIntEQ, value, VALUE_TRUE), f64);
  ir_arrive(lowering, &meeting,
            ir_select(lowering, ir_compare(lowering, LLVMIntEQ, value, VALUE_UNDEFINED),
                      LLVMConstReal(f64, NAN), number));
  return ir_meet(lowering, &meeting);
}

static Ir lower_integer_operation(Lowering *lowering, const Node *node) {
  static const LLVMOpcode opcodes[] = {LLVMAdd, LLVMSub, LLVMMul, LLVMSDiv, LLVMURem, LLVMAnd,
                                       LLVMOr,  LLVMXor, LLVMShl, LLVMAShr, LLVMLShr};
  Ir left = lower_input(lowering, node, 0, AS_INT32), right = lower_input(lowering, node, 1, AS_INT32);
  if (node->op >= NODE_ShiftLeft) right = ir_binary(lowering, LLVMAnd, right, ir_int32(lowering, 31));
  return ir_binary(lowering, opcodes[node->op - NODE_IntAdd], left, right);
}

static Ir lower_checked_operation(Lowering *lowering, const Node *node) {
  static const char *const names[] = {"llvm.sadd.with.overflow", "llvm.ssub.with.overflow",
                                      "llvm.smul.with.overflow"};
  Ir inputs[] = {lower_input(lowering, node, 0, AS_INT32), lower_input(lowering, node, 1, AS_INT32)};
  return LLVMBuildExtractValue(
      lowering->builder,
      ir_intrinsic(lowering, names[node->op - NODE_CheckedAdd], lowering->types.i32, inputs, 2), 0, "");
}

static Ir is_whole_in_range(Lowering *lowering, Ir number) {
  LLVMTypeRef f64 = lowering->types.f64;
  Ir whole = LLVMBuildFCmp(lowering->builder, LLVMRealOEQ,
                           ir_intrinsic(lowering, "llvm.trunc", f64, &number, 1), number, "");
  // As integers, the bits of the doubles from +0 up are in order, and all others lie beyond.
  Ir in_range = ir_compare(lowering, LLVMIntULT, ir_cast(lowering, LLVMBitCast, number, lowering->types.i64),
                           value_from_double(0x1p52) - VALUE_DOUBLE_OFFSET);
  return ir_binary(lowering, LLVMAnd, whole, in_range);
}

// For whole numbers below 2^52 the quotient cannot round up to the next integer, so this is exact. A divisor
// of zero gives NaN, as it should.
static Ir lower_modulo(Lowering *lowering, Ir left, Ir right) {
  Meeting meeting = {};
  Label other = ir_if(
      lowering,
      ir_binary(lowering, LLVMAnd, is_whole_in_range(lowering, left), is_whole_in_range(lowering, right)), 1,
      0.02);
  Ir quotient = ir_binary(lowering, LLVMFDiv, left, right);
  quotient = ir_intrinsic(lowering, "llvm.trunc", lowering->types.f64, &quotient, 1);
  ir_arrive(lowering, &meeting,
            ir_binary(lowering, LLVMFSub, left, ir_binary(lowering, LLVMFMul, quotient, right)));
  ir_start(lowering, other);
  ir_arrive(lowering, &meeting, IR_CALL(lowering, native_modulo, left, right));
  return ir_meet(lowering, &meeting);
}

static Ir lower_float_function(Lowering *lowering, const Node *node) {
  static const char *const names[] = {"llvm.floor",     "llvm.ceil",    "llvm.trunc",
                                      "llvm.sqrt",      "llvm.fabs",    NULL,
                                      "llvm.roundeven", "llvm.minimum", "llvm.maximum"};
  Ir inputs[2] = {};
  for (uint32_t index = 0; index < node->input_count; index++)
    inputs[index] = lower_input(lowering, node, index, AS_FLOAT);
  if (node->bits == FLOAT_MODULO) return lower_modulo(lowering, inputs[0], inputs[1]);
  if (node->bits != FLOAT_FROUND)
    return ir_intrinsic(lowering, names[node->bits], lowering->types.f64, inputs, node->input_count);
  return ir_cast(lowering, LLVMFPExt, ir_cast(lowering, LLVMFPTrunc, inputs[0], lowering->types.f32),
                 lowering->types.f64);
}

static Ir lower_comparison(Lowering *lowering, const Node *node) {
  static const LLVMIntPredicate integer[] = {LLVMIntEQ, LLVMIntSLT, LLVMIntSLE, LLVMIntULT};
  static const LLVMRealPredicate real[] = {LLVMRealOEQ, LLVMRealOLT, LLVMRealOLE};
  Representation representation = node->op == NODE_IntCompare ? AS_INT32
                                  : node->op == NODE_Same     ? AS_TAGGED
                                                              : AS_FLOAT;
  Ir left = lower_input(lowering, node, 0, representation),
     right = lower_input(lowering, node, 1, representation);
  return representation == AS_FLOAT ? LLVMBuildFCmp(lowering->builder, real[node->bits], left, right, "")
                                    : LLVMBuildICmp(lowering->builder, integer[node->bits], left, right, "");
}

Ir lower_arithmetic(Lowering *lowering, const Node *node) {
  const Types *types = &lowering->types;
  if (node->op >= NODE_IntAdd && node->op <= NODE_ShiftRightLogical)
    return lower_integer_operation(lowering, node);
  if (node->op >= NODE_CheckedAdd && node->op <= NODE_CheckedMul)
    return lower_checked_operation(lowering, node);
  if (node->op >= NODE_FloatAdd && node->op <= NODE_FloatDiv) {
    static const LLVMOpcode opcodes[] = {LLVMFAdd, LLVMFSub, LLVMFMul, LLVMFDiv};
    Ir left = lower_input(lowering, node, 0, AS_FLOAT);
    return ir_binary(lowering, opcodes[node->op - NODE_FloatAdd], left,
                     lower_input(lowering, node, 1, AS_FLOAT));
  }
  switch (node->op) {
  case NODE_Select: {
    Ir condition = lower_input(lowering, node, 0, AS_BOOLEAN),
       if_true = lower_input(lowering, node, 1, node->representation);
    return ir_select(lowering, condition, if_true, lower_input(lowering, node, 2, node->representation));
  }
  case NODE_Convert: return lower_input(lowering, node, 0, node->representation);
  case NODE_OddballToFloat: return lower_oddball_to_float(lowering, node);
  case NODE_ByteSwap:
    return ir_intrinsic(lowering, "llvm.bswap", types->i32, (Ir[]){lower_input(lowering, node, 0, AS_INT32)},
                        1);
  case NODE_ByteAddress: {
    Ir base = lower_input(lowering, node, 0, AS_TAGGED);
    return ir_binary(lowering, LLVMAdd, base,
                     ir_cast(lowering, LLVMZExt, lower_input(lowering, node, 1, AS_INT32), types->i64));
  }
  case NODE_Uint32ToFloat:
    return ir_cast(lowering, LLVMUIToFP, lower_input(lowering, node, 0, AS_INT32), types->f64);
  case NODE_Truncate: return lower_truncate(lowering, node);
  case NODE_FloatToInt32: return lower_float_to_int32(lowering, lower_input(lowering, node, 0, AS_FLOAT));
  case NODE_WordToInt32:
    return ir_cast(lowering, LLVMTrunc, lower_input(lowering, node, 0, AS_TAGGED), types->i32);
  case NODE_LeadingZeros:
    return ir_intrinsic(lowering, "llvm.ctlz", types->i32,
                        (Ir[]){lower_input(lowering, node, 0, AS_INT32), LLVMConstNull(types->i1)}, 2);
  case NODE_Overflowed:
    return LLVMBuildExtractValue(lowering->builder, LLVMGetOperand(node->inputs[0]->scratch, 0), 1, "");
  case NODE_FloatNegate:
    return LLVMBuildFNeg(lowering->builder, lower_input(lowering, node, 0, AS_FLOAT), "");
  case NODE_FloatFunction: return lower_float_function(lowering, node);
  case NODE_FloatSignBit:
    return ir_compare(lowering, LLVMIntSLT,
                      ir_cast(lowering, LLVMBitCast, lower_input(lowering, node, 0, AS_FLOAT), types->i64),
                      0);
  case NODE_WordBelow: {
    Ir index = ir_cast(lowering, LLVMSExt, lower_input(lowering, node, 0, AS_INT32), types->i64);
    return LLVMBuildICmp(lowering->builder, LLVMIntULT, index, lower_input(lowering, node, 1, AS_TAGGED), "");
  }
  default: return lower_comparison(lowering, node);
  }
}
