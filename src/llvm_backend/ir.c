#include "llvm_backend/lowering.h"

#include <llvm-c/DebugInfo.h>
#include <math.h>

void lowering_open(Lowering *lowering) {
  LLVMContextRef context = lowering->context = LLVMContextCreate();
  Types *types = &lowering->types;
  LLVMContextSetDiscardValueNames(context, true);
  lowering->module = LLVMModuleCreateWithNameInContext("glowplug", context);
  lowering->builder = LLVMCreateBuilderInContext(context);
  *types = (Types){
      LLVMInt1TypeInContext(context),   LLVMInt8TypeInContext(context),       LLVMInt16TypeInContext(context),
      LLVMInt32TypeInContext(context),  LLVMInt64TypeInContext(context),      LLVMFloatTypeInContext(context),
      LLVMDoubleTypeInContext(context), LLVMPointerTypeInContext(context, 0), LLVMVoidTypeInContext(context)};
  LLVMTypeRef parameters[PARAMETER_COUNT];
  for (int index = 0; index < PARAMETER_COUNT; index++) parameters[index] = types->i64;
  types->code = LLVMFunctionType(types->i64, parameters, PARAMETER_COUNT, false);
}

void lowering_close(Lowering *lowering) {
  map_free(&lowering->alias_tags);
  LLVMDisposeBuilder(lowering->builder);
  LLVMDisposeModule(lowering->module);
  LLVMContextDispose(lowering->context);
}

Ir ir_int32(const Lowering *lowering, int32_t integer) {
  return LLVMConstInt(lowering->types.i32, (uint32_t)integer, false);
}

Ir ir_word(const Lowering *lowering, uint64_t bits) {
  return LLVMConstInt(lowering->types.i64, bits, false);
}

Ir ir_binary(const Lowering *lowering, LLVMOpcode opcode, Ir left, Ir right) {
  return LLVMBuildBinOp(lowering->builder, opcode, left, right, "");
}

Ir ir_compare(const Lowering *lowering, LLVMIntPredicate predicate, Ir left, uint64_t constant) {
  return LLVMBuildICmp(lowering->builder, predicate, left, LLVMConstInt(LLVMTypeOf(left), constant, false),
                       "");
}

Ir ir_cast(const Lowering *lowering, LLVMOpcode opcode, Ir value, LLVMTypeRef type) {
  return LLVMTypeOf(value) == type ? value : LLVMBuildCast(lowering->builder, opcode, value, type, "");
}

Ir ir_select(const Lowering *lowering, Ir condition, Ir if_true, Ir if_false) {
  return LLVMBuildSelect(lowering->builder, condition, if_true, if_false, "");
}

Ir ir_intrinsic(const Lowering *lowering, const char *name, LLVMTypeRef overload, Ir *arguments,
                unsigned count) {
  Ir function = LLVMGetIntrinsicDeclaration(lowering->module, LLVMLookupIntrinsicID(name, strlen(name)),
                                            &overload, overload != NULL);
  return LLVMBuildCall2(lowering->builder, LLVMGlobalGetValueType(function), function, arguments, count, "");
}

Ir ir_element(const Lowering *lowering, LLVMTypeRef type, Ir base, Ir index) {
  return LLVMBuildGEP2(lowering->builder, type,
                       ir_cast(lowering, LLVMIntToPtr, base, lowering->types.pointer), &index, 1, "");
}

Ir ir_address(const Lowering *lowering, Ir base, int64_t offset) {
  if (!offset) return ir_cast(lowering, LLVMIntToPtr, base, lowering->types.pointer);
  return ir_element(lowering, lowering->types.i8, base, ir_word(lowering, (uint64_t)offset));
}

static void set_metadata(const Lowering *lowering, Ir instruction, const char *kind, LLVMMetadataRef node) {
  LLVMSetMetadata(instruction, LLVMGetMDKindIDInContext(lowering->context, kind, (unsigned)strlen(kind)),
                  LLVMMetadataAsValue(lowering->context, node));
}

static LLVMMetadataRef metadata_string(const Lowering *lowering, const char *text) {
  return LLVMMDStringInContext2(lowering->context, text, strlen(text));
}

// Type-based alias analysis, with one type for each kind of memory that the graph tells apart.
static void tag_access(Lowering *lowering, Ir access, uint32_t memory, uint32_t alias) {
  if (memory == FIELD_ANY_PROPERTY) return;
  if (memory == FIELD_INT8) LLVMSetAlignment(access, 1); // A DataView reads a buffer at any offset.
  uint64_t key = (uint64_t)memory << 32 | alias;
  LLVMMetadataRef tag = (LLVMMetadataRef)(uintptr_t)map_get(&lowering->alias_tags, key);
  if (!tag) {
    Buffer name = {};
    buffer_format(&name, "%s %u %x", memory < FIELD_COUNT ? field_info[memory].name : "RUNTIME", memory,
                  alias);
    LLVMMetadataRef root_name = metadata_string(lowering, "glowplug"),
                    zero = LLVMValueAsMetadata(ir_word(lowering, 0));
    LLVMMetadataRef parts[] = {metadata_string(lowering, buffer_string(&name)),
                               LLVMMDNodeInContext2(lowering->context, &root_name, 1), zero};
    LLVMMetadataRef type = LLVMMDNodeInContext2(lowering->context, parts, 3);
    tag = LLVMMDNodeInContext2(lowering->context, (LLVMMetadataRef[]){type, type, zero}, 3);
    map_put(&lowering->alias_tags, key, (uintptr_t)tag);
    buffer_free(&name);
  }
  set_metadata(lowering, access, "tbaa", tag);
}

Ir ir_load(Lowering *lowering, LLVMTypeRef type, Ir address, uint32_t memory, uint32_t alias) {
  Ir load = LLVMBuildLoad2(lowering->builder, type, address, "");
  tag_access(lowering, load, memory, alias);
  return load;
}

void ir_store(Lowering *lowering, Ir value, Ir address, uint32_t memory, uint32_t alias) {
  tag_access(lowering, LLVMBuildStore(lowering->builder, value, address), memory, alias);
}

Ir ir_engine(const Lowering *lowering) {
  return LLVMGetParam(lowering->function, PARAMETER_ENGINE);
}

void ir_attribute(const Lowering *lowering, Ir function, const char *name) {
  LLVMAttributeRef attribute =
      LLVMCreateEnumAttribute(lowering->context, LLVMGetEnumAttributeKindForName(name, strlen(name)), 0);
  LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex, attribute);
}

static LLVMTypeRef helper_type(const Lowering *lowering, Helper helper) {
  const Types *types = &lowering->types;
  LLVMTypeRef results[] = {types->none, types->i64, types->i64, types->i64,
                           types->i8,   types->i32, types->f64};
  LLVMTypeRef parameters[8];
  unsigned count = 0;
  for (const char *code = helper_info[helper].parameters; *code; code++) {
    parameters[count++] = *code == 'i' ? types->i32 : *code == 'd' ? types->f64 : types->i64;
    if (*code == 'A') parameters[count++] = types->i64;
  }
  return LLVMFunctionType(results[helper_info[helper].result], parameters, count,
                          helper == HELPER_native_deoptimize);
}

Ir ir_helper(Lowering *lowering, Helper helper) {
  if (lowering->helpers[helper]) return lowering->helpers[helper];
  Ir function = lowering->helpers[helper] =
      LLVMAddFunction(lowering->module, helper_info[helper].symbol, helper_type(lowering, helper));
  ir_attribute(lowering, function, "nounwind");
  if (helper_info[helper].effects & EFFECTS_SAVING)
    LLVMSetFunctionCallConv(function, LLVMPreserveMostCallConv);
  return function;
}

Ir ir_call(Lowering *lowering, Helper helper, Ir *arguments, unsigned count) {
  Ir function = ir_helper(lowering, helper);
  Ir call =
      LLVMBuildCall2(lowering->builder, LLVMGlobalGetValueType(function), function, arguments, count, "");
  LLVMSetInstructionCallConv(call, LLVMGetFunctionCallConv(function));
  return helper_info[helper].result == GIVES_BOOLEAN ? ir_cast(lowering, LLVMTrunc, call, lowering->types.i1)
                                                     : call;
}

Label ir_label(const Lowering *lowering) {
  return LLVMAppendBasicBlockInContext(lowering->context, lowering->function, "");
}

Label ir_here(const Lowering *lowering) {
  return LLVMGetInsertBlock(lowering->builder);
}

// Blocks are listed in the order in which they are filled, which makes dumps readable.
void ir_start(const Lowering *lowering, Label label) {
  Label last = LLVMGetLastBasicBlock(lowering->function);
  if (label != last) LLVMMoveBasicBlockAfter(label, last);
  LLVMPositionBuilderAtEnd(lowering->builder, label);
}

void ir_jump(const Lowering *lowering, Label label) {
  LLVMBuildBr(lowering->builder, label);
}

// Counts are passed on as they are, where they fit. Estimates, which are about 1 at most, are scaled up.
void ir_set_weights(const Lowering *lowering, Ir instruction, const double *weights, unsigned count) {
  double total = 0;
  bool are_counts = true;
  for (unsigned index = 0; index < count; index++) {
    total += weights[index];
    are_counts &= weights[index] == floor(weights[index]);
  }
  if (!LLVMIsAInstruction(instruction) || total <= 0) return;
  double scale = total > INT32_MAX ? INT32_MAX / total : are_counts && total > 1 ? 1 : 0x1p20 / total;
  LLVMMetadataRef *items = (LLVMMetadataRef *)memory_allocate((count + 1) * sizeof(LLVMMetadataRef));
  items[0] = metadata_string(lowering, "branch_weights");
  for (unsigned index = 0; index < count; index++)
    items[index + 1] = LLVMValueAsMetadata(ir_int32(lowering, (int32_t)MAX(weights[index] * scale, 1.0)));
  set_metadata(lowering, instruction, "prof", LLVMMDNodeInContext2(lowering->context, items, count + 1));
  free((void *)items);
}

void ir_branch(const Lowering *lowering, Ir condition, Destination if_true, Destination if_false) {
  Ir branch = LLVMBuildCondBr(lowering->builder, condition, if_true.label, if_false.label);
  ir_set_weights(lowering, branch, (double[]){if_true.weight, if_false.weight}, 2);
}

Label ir_if(const Lowering *lowering, Ir condition, double true_weight, double false_weight) {
  Label then = ir_label(lowering), otherwise = ir_label(lowering);
  ir_branch(lowering, condition, (Destination){then, true_weight}, (Destination){otherwise, false_weight});
  ir_start(lowering, then);
  return otherwise;
}

void ir_arrive(const Lowering *lowering, Meeting *meeting, Ir value) {
  Label from = ir_here(lowering);
  if (!meeting->label) meeting->label = ir_label(lowering);
  ir_jump(lowering, meeting->label);
  if (!value) return;
  LLVMPositionBuilderAtEnd(lowering->builder, meeting->label);
  if (!meeting->phi) meeting->phi = LLVMBuildPhi(lowering->builder, LLVMTypeOf(value), "");
  LLVMAddIncoming(meeting->phi, &value, &from, 1);
}

Ir ir_meet(const Lowering *lowering, Meeting *meeting) {
  ir_start(lowering, meeting->label);
  return meeting->phi;
}
