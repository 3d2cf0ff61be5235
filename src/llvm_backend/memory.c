// Loads, stores, allocation and the write barrier.
#include "llvm_backend/lowering.h"

#include "runtime/engine.h"

#include <llvm-c/Comdat.h>

static LLVMTypeRef storage_type(const Lowering *lowering, Storage storage) {
  const Types *types = &lowering->types;
  return (LLVMTypeRef[]){types->i8,  types->i8,  types->i16, types->i16, types->i32,
                         types->f32, types->f64, types->i64, types->i64}[storage];
}

static Ir lower_address(Lowering *lowering, const Node *node, LLVMTypeRef type) {
  const Node *base = node->inputs[0];
  Ir address =
      ir_address(lowering, base->flags & NODE_VIRTUAL ? base->scratch : lower_as(lowering, base, AS_TAGGED),
                 node->offset);
  if (node->op == NODE_Load || node->op == NODE_Store) return address;
  return ir_element(
      lowering, type, address,
      ir_cast(lowering, LLVMZExt, lower_input(lowering, node, 1, AS_INT32), lowering->types.i64));
}

static Ir lower_load(Lowering *lowering, const Node *node) {
  Storage storage = field_info[node->field].storage;
  LLVMTypeRef type = storage_type(lowering, storage);
  Ir value =
      ir_load(lowering, type, lower_address(lowering, node, type), field_class(node->field), node->alias);
  LLVMOpcode widening = storage == STORAGE_FLOAT32                            ? LLVMFPExt
                        : storage == STORAGE_INT8 || storage == STORAGE_INT16 ? LLVMSExt
                                                                              : LLVMZExt;
  return ir_cast(lowering, widening, value, type_of_representation(lowering, node->representation));
}

static void lower_store(Lowering *lowering, const Node *node) {
  Storage storage = field_info[node->field].storage;
  LLVMTypeRef type = storage_type(lowering, storage);
  Representation representation = storage <= STORAGE_INT32     ? AS_INT32
                                  : storage <= STORAGE_FLOAT64 ? AS_FLOAT
                                                               : AS_TAGGED;
  Ir value = lower_input(lowering, node, node->input_count - 1, representation);
  value = ir_cast(lowering, representation == AS_FLOAT ? LLVMFPTrunc : LLVMTrunc, value, type);
  ir_store(lowering, value, lower_address(lowering, node, type), field_class(node->field), node->alias);
}

static void lower_barrier(Lowering *lowering, const Node *node) {
  Ir owner = lower_input(lowering, node, 1, AS_TAGGED);
  Ir needed = ir_load(lowering, lowering->types.i8,
                      ir_address(lowering, owner, offsetof(Cell, needs_barrier)), MEMORY_BARRIER, 0);
  bool may_be_other = node->input_type & ~TYPE_CELL;
  Label done = ir_if(lowering, ir_compare(lowering, LLVMIntNE, needed, 0), may_be_other ? 0.05 : 0, 1);
  if (may_be_other) {
    Label remember = ir_label(lowering);
    ir_branch(lowering, lower_is_cell(lowering, lower_input(lowering, node, 0, AS_TAGGED)),
              (Destination){remember, 0.01}, (Destination){done, 1});
    ir_start(lowering, remember);
  }
  IR_CALL(lowering, native_remember, ir_engine(lowering), owner);
  ir_jump(lowering, done);
  ir_start(lowering, done);
}

// A virtual object's words are a stack slot, which LLVM turns into SSA values.
static Ir lower_virtual_object(Lowering *lowering, const Node *node) {
  Label here = ir_here(lowering);
  LLVMTypeRef type = LLVMArrayType2(lowering->types.i64, (uint64_t)node->offset / sizeof(Value));
  LLVMPositionBuilderBefore(lowering->builder, lowering->frame);
  Ir words = LLVMBuildAlloca(lowering->builder, type, "");
  LLVMPositionBuilderAtEnd(lowering->builder, here);
  for (int32_t offset = 0; offset < node->offset; offset += sizeof(Value))
    LLVMBuildStore(lowering->builder, ir_word(lowering, 0), ir_address(lowering, words, offset));
  return words;
}

static Ir lower_allocation(Lowering *lowering, const Node *node) {
  LLVMTypeRef i64 = lowering->types.i64;
  int32_t granules = node->offset / HEAP_GRANULE;
  int64_t run = (int64_t)(offsetof(Engine, heap.runs) + (size_t)granules * sizeof(FreeRun));
  Ir cursor_address = ir_address(lowering, ir_engine(lowering), run + (int64_t)offsetof(FreeRun, cursor));
  Ir cursor = ir_load(lowering, i64, cursor_address, MEMORY_HEAP_RUN, 0);
  Ir limit = ir_load(lowering, i64,
                     ir_address(lowering, ir_engine(lowering), run + (int64_t)offsetof(FreeRun, limit)),
                     MEMORY_HEAP_RUN, 1);
  Meeting meeting = {};
  Label exhausted =
      ir_if(lowering, LLVMBuildICmp(lowering->builder, LLVMIntULT, cursor, limit, ""), 1, 0.002);
  ir_store(lowering, ir_binary(lowering, LLVMAdd, cursor, ir_word(lowering, (uint64_t)node->offset)),
           cursor_address, MEMORY_HEAP_RUN, 0);
  ir_arrive(lowering, &meeting, cursor);
  ir_start(lowering, exhausted);
  ir_arrive(lowering, &meeting,
            IR_CALL(lowering, native_refill, ir_engine(lowering), ir_int32(lowering, granules)));
  return ir_meet(lowering, &meeting);
}

static Ir lower_string_unit(Lowering *lowering, const Node *node) {
  const Types *types = &lowering->types;
  Ir string = lower_input(lowering, node, 0, AS_TAGGED);
  Ir index = ir_cast(lowering, LLVMZExt, lower_input(lowering, node, 1, AS_INT32), types->i64);
  Ir units =
      ir_load(lowering, types->i64, ir_address(lowering, string, offsetof(String, units)), MEMORY_STRING, 0);
  Meeting flat = {}, result = {};
  Label rope = ir_if(lowering, ir_compare(lowering, LLVMIntNE, units, 0), 1, 0);
  ir_arrive(lowering, &flat, units);
  ir_start(lowering, rope);
  ir_arrive(lowering, &flat, IR_CALL(lowering, native_flatten, ir_engine(lowering), string));
  units = ir_meet(lowering, &flat);
  Ir flags =
      ir_load(lowering, types->i8, ir_address(lowering, string, offsetof(Cell, flags)), MEMORY_STRING, 0);
  Label wide =
      ir_if(lowering,
            ir_compare(lowering, LLVMIntEQ,
                       ir_binary(lowering, LLVMAnd, flags, LLVMConstInt(types->i8, STRING_WIDE, false)), 0),
            2, 1);
  for (int width = 0; width < 2; width++) {
    LLVMTypeRef type = width ? types->i16 : types->i8;
    if (width) ir_start(lowering, wide);
    ir_arrive(lowering, &result,
              ir_cast(lowering, LLVMZExt,
                      ir_load(lowering, type, ir_element(lowering, type, units, index), MEMORY_STRING, 1),
                      types->i32));
  }
  return ir_meet(lowering, &result);
}

static Ir lower_unit_string(Lowering *lowering, const Node *node) {
  LLVMTypeRef i64 = lowering->types.i64;
  Ir unit = lower_input(lowering, node, 0, AS_INT32);
  Meeting meeting = {};
  Label missing = ir_if(
            lowering, ir_compare(lowering, LLVMIntULT, unit, COUNT_OF(((Engine *)0)->unit_strings)), 1, 0.01),
        found = ir_label(lowering);
  Ir strings = ir_address(lowering, ir_engine(lowering), offsetof(Engine, unit_strings));
  Ir string =
      ir_load(lowering, i64, ir_element(lowering, i64, strings, ir_cast(lowering, LLVMZExt, unit, i64)),
              MEMORY_STRING, 2);
  ir_branch(lowering, ir_compare(lowering, LLVMIntNE, string, 0), (Destination){found, 1},
            (Destination){missing, 0});
  ir_start(lowering, found);
  ir_arrive(lowering, &meeting, string);
  ir_start(lowering, missing);
  ir_arrive(lowering, &meeting, IR_CALL(lowering, string_from_unit, ir_engine(lowering), unit));
  return ir_meet(lowering, &meeting);
}

// Equal tables have equal names, so the linker keeps one of each.
static Ir lower_slot_of_shape(Lowering *lowering, const Node *node) {
  const Types *types = &lowering->types;
  const SlotTable *table = node->slots;
  const char *name = arena_format(&lowering->graph->arena, "slots.%u.%llx", table->size,
                                  (unsigned long long)hash_bytes(table->slots, table->size, 0));
  Ir global = LLVMGetNamedGlobal(lowering->module, name);
  if (!global) {
    Ir bytes = LLVMConstStringInContext2(lowering->context, (const char *)table->slots, table->size, false);
    global = LLVMAddGlobal(lowering->module, LLVMTypeOf(bytes), name);
    LLVMSetInitializer(global, bytes);
    LLVMSetGlobalConstant(global, true);
    LLVMSetLinkage(global, lowering->shares_tables ? LLVMLinkOnceODRLinkage : LLVMPrivateLinkage);
    if (lowering->shares_tables) LLVMSetVisibility(global, LLVMHiddenVisibility);
    if (lowering->shares_tables) LLVMSetComdat(global, LLVMGetOrInsertComdat(lowering->module, name));
  }
  // An id outside the table reads the zero that ends it.
  Ir index = ir_binary(lowering, LLVMSub, lower_input(lowering, node, 0, AS_INT32),
                       ir_int32(lowering, (int32_t)table->first_id));
  index = ir_intrinsic(lowering, "llvm.umin", types->i32,
                       (Ir[]){index, ir_int32(lowering, (int32_t)table->size)}, 2);
  Ir address = ir_element(lowering, types->i8, global, ir_cast(lowering, LLVMZExt, index, types->i64));
  return ir_cast(lowering, LLVMZExt, ir_load(lowering, types->i8, address, MEMORY_TABLE, 0), types->i32);
}

static Ir lower_family(Lowering *lowering, const Node *node) {
  const Types *types = &lowering->types;
  Ir id = lower_input(lowering, node, 0, AS_INT32);
  Ir table =
      ir_load(lowering, types->i64,
              ir_address(lowering, ir_engine(lowering), offsetof(Engine, shape_families)), MEMORY_TABLE, 1);
  Ir entry = ir_element(lowering, types->i32, table, ir_cast(lowering, LLVMZExt, id, types->i64));
  return ir_binary(lowering, LLVMXor, id, ir_load(lowering, types->i32, entry, MEMORY_TABLE, 1));
}

static Ir lower_argument(Lowering *lowering, const Node *node) {
  Meeting meeting = {};
  Label missing =
      ir_if(lowering, ir_compare(lowering, LLVMIntUGT, lower_input(lowering, node, 1, AS_TAGGED), node->bits),
            16, 1);
  Ir address =
      ir_address(lowering, lower_input(lowering, node, 0, AS_TAGGED), (int64_t)(node->bits * sizeof(Value)));
  ir_arrive(lowering, &meeting, ir_load(lowering, lowering->types.i64, address, FIELD_REGISTER, 0));
  ir_start(lowering, missing);
  ir_arrive(lowering, &meeting, ir_word(lowering, VALUE_UNDEFINED));
  return ir_meet(lowering, &meeting);
}

Ir lower_memory(Lowering *lowering, const Node *node) {
  switch (node->op) {
  case NODE_StringUnit: return lower_string_unit(lowering, node);
  case NODE_UnitString: return lower_unit_string(lowering, node);
  case NODE_Argument: return lower_argument(lowering, node);
  case NODE_Family: return lower_family(lowering, node);
  case NODE_SlotOfShape: return lower_slot_of_shape(lowering, node);
  case NODE_Load:
  case NODE_LoadIndexed: return lower_load(lowering, node);
  case NODE_Allocate:
    return node->flags & NODE_VIRTUAL ? lower_virtual_object(lowering, node)
                                      : lower_allocation(lowering, node);
  case NODE_Barrier: lower_barrier(lowering, node); return NULL;
  default: lower_store(lowering, node); return NULL;
  }
}
