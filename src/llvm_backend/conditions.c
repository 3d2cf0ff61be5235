// Conditions, lowered straight to branches so that no boolean is made on the way.
#include "llvm_backend/lowering.h"

#include "runtime/objects/string.h"

static Ir either(const Lowering *lowering, Ir left, Ir right) {
  return left ? ir_binary(lowering, LLVMOr, left, right) : right;
}

static Ir negate(const Lowering *lowering, Ir condition) {
  return LLVMBuildNot(lowering->builder, condition, "");
}

static Ir has_bits(const Lowering *lowering, Ir value, uint64_t ignored, uint64_t bits) {
  return ir_compare(lowering, LLVMIntEQ, ir_binary(lowering, LLVMOr, value, ir_word(lowering, ignored)),
                    bits);
}

// True for the types `wanted`, none of which is a cell, and false for those `refused`.
static Ir test_immediate(const Lowering *lowering, Ir value, TypeSet wanted, TypeSet refused) {
  Ir test = NULL;
  if (wanted & TYPE_DOUBLE && refused & TYPE_INT32)
    test = ir_compare(lowering, LLVMIntULT,
                      ir_binary(lowering, LLVMAdd, value, ir_word(lowering, VALUE_INT32_TAG)),
                      VALUE_INT32_TAG - VALUE_DOUBLE_OFFSET);
  else if (wanted & TYPE_NUMBER)
    test = wanted & TYPE_DOUBLE ? ir_compare(lowering, LLVMIntUGE, value, VALUE_DOUBLE_OFFSET)
                                : lower_is_int32(lowering, value);
  if (types_within(TYPE_NULLISH, wanted))
    test = either(lowering, test, has_bits(lowering, value, VALUE_NULL ^ VALUE_UNDEFINED, VALUE_UNDEFINED));
  else if (wanted & TYPE_NULLISH)
    test = either(lowering, test,
                  ir_compare(lowering, LLVMIntEQ, value, wanted & TYPE_NULL ? VALUE_NULL : VALUE_UNDEFINED));
  if (wanted & TYPE_BOOLEAN) test = either(lowering, test, has_bits(lowering, value, 1, VALUE_TRUE));
  if (wanted & TYPE_HOLE) test = either(lowering, test, ir_compare(lowering, LLVMIntEQ, value, VALUE_HOLE));
  return test ? test : LLVMConstInt(lowering->types.i1, 0, false);
}

static Ir load_kind(Lowering *lowering, Ir cell) {
  return ir_load(lowering, lowering->types.i8, ir_address(lowering, cell, offsetof(Cell, kind)), FIELD_KIND,
                 0);
}

// Cell types are in the order of their kinds, so each run with nothing refused in it is one comparison.
static Ir test_kind(Lowering *lowering, Ir cell, TypeSet wanted, TypeSet refused) {
  static const uint8_t first_kinds[] = {CELL_STRING,     CELL_SYMBOL,       CELL_BIGINT,
                                        CELL_BIGINT + 1, CELL_FIRST_OBJECT, CELL_FIRST_CALLABLE,
                                        CELL_CLOSURE,    CELL_KIND_COUNT};
  enum { CLASS_COUNT = COUNT_OF(first_kinds) - 1 };
  Ir kind = load_kind(lowering, cell), test = NULL;
  for (int start = 0, end = 0; start < CLASS_COUNT; start = end + 1) {
    bool any = false;
    for (end = start; end < CLASS_COUNT && !(refused & TYPE_STRING << end); end++)
      any |= (wanted & TYPE_STRING << end) != 0;
    if (!any) continue;
    Ir low = LLVMConstInt(lowering->types.i8, first_kinds[start], false);
    Ir in_run = !start ? ir_compare(lowering, LLVMIntULT, kind, first_kinds[end])
                : end == CLASS_COUNT
                    ? ir_compare(lowering, LLVMIntUGE, kind, first_kinds[start])
                    : ir_compare(lowering, LLVMIntULT, ir_binary(lowering, LLVMSub, kind, low),
                                 first_kinds[end] - first_kinds[start]);
    test = either(lowering, test, in_run);
  }
  return test;
}

void lower_type_test(Lowering *lowering, Ir value, TypeSet known, TypeSet types, Destination if_true,
                     Destination if_false) {
  // No script's value is internal, so a test may go either way for one.
  if (known & TYPE_CELL & ~TYPE_INTERNAL) known &= ~TYPE_INTERNAL;
  TypeSet wanted = known & types, refused = known & ~types;
  TypeSet wanted_others = wanted & ~TYPE_CELL, refused_others = refused & ~TYPE_CELL;
  if (!(wanted & TYPE_CELL)) {
    ir_branch(lowering, test_immediate(lowering, value, wanted, refused), if_true, if_false);
  } else if (!(refused & TYPE_CELL)) {
    Ir test = wanted_others ? negate(lowering, test_immediate(lowering, value, refused, wanted))
                            : lower_is_cell(lowering, value);
    ir_branch(lowering, test, if_true, if_false);
  } else {
    if (known & ~TYPE_CELL) {
      double others = wanted_others ? if_true.weight / 2 : if_false.weight / 2;
      Label cell = ir_label(lowering), other = !wanted_others    ? if_false.label
                                               : !refused_others ? if_true.label
                                                                 : ir_label(lowering);
      ir_branch(lowering, lower_is_cell(lowering, value),
                (Destination){cell, if_true.weight + if_false.weight - others}, (Destination){other, others});
      if (wanted_others && refused_others) {
        ir_start(lowering, other);
        ir_branch(lowering, test_immediate(lowering, value, wanted_others, refused_others), if_true,
                  if_false);
      }
      ir_start(lowering, cell);
    }
    ir_branch(lowering, test_kind(lowering, value, wanted, refused), if_true, if_false);
  }
}

typedef struct Truth {
  Lowering *lowering;
  TypeSet remaining;
  Destination if_true;
  Destination if_false;
  Label next;
} Truth;

// Goes on where the value has one of `types`, which needs no test if it can have no other.
static void begin_case(Truth *truth, TypeSet types, Ir test) {
  truth->remaining &= ~types;
  truth->next = truth->remaining ? ir_if(truth->lowering, test, 1, 1) : NULL;
}

static void end_case(Truth *truth, Ir is_true) {
  ir_branch(truth->lowering, is_true, truth->if_true, truth->if_false);
  if (truth->next) ir_start(truth->lowering, truth->next);
}

static Ir load_string_length(Lowering *lowering, Ir string) {
  return ir_load(lowering, lowering->types.i32, ir_address(lowering, string, offsetof(String, length)),
                 FIELD_STRING_LENGTH, 0);
}

// The types that the profile saw are tested in line, and any other by a call.
static void lower_truthy(Lowering *lowering, const Node *node, Destination if_true, Destination if_false) {
  const Types *types = &lowering->types;
  if (node->inputs[0]->representation == AS_FLOAT) {
    Ir number = lower_input(lowering, node, 0, AS_FLOAT);
    ir_branch(lowering, LLVMBuildFCmp(lowering->builder, LLVMRealONE, number, LLVMConstNull(types->f64), ""),
              if_true, if_false);
    return;
  }
  Ir value = lower_input(lowering, node, 0, AS_TAGGED);
  Truth truth = {lowering, node->input_type & TYPE_VALUE, if_true, if_false};
  TypeSet expected = (TypeSet)node->bits & truth.remaining;
  if (!truth.remaining) truth.remaining = TYPE_VALUE;
  if (expected & TYPE_ODDBALL) {
    begin_case(&truth, TYPE_ODDBALL, ir_compare(lowering, LLVMIntULE, value, VALUE_UNDEFINED));
    end_case(&truth, ir_compare(lowering, LLVMIntEQ, value, VALUE_TRUE));
  }
  if (expected & TYPE_INT32) {
    begin_case(&truth, TYPE_INT32, lower_is_int32(lowering, value));
    end_case(&truth, ir_compare(lowering, LLVMIntNE, ir_cast(lowering, LLVMTrunc, value, types->i32), 0));
  }
  if (!truth.remaining) return;
  Label slow = ir_label(lowering);
  if (expected & TYPE_RECEIVER) {
    Label other = expected & TYPE_STRING ? ir_label(lowering) : slow;
    lower_type_test(lowering, value, truth.remaining, TYPE_RECEIVER, (Destination){if_true.label, 1},
                    (Destination){other, other != slow});
    if (other != slow) ir_start(lowering, other);
  }
  if (expected & TYPE_STRING) {
    Label string = ir_label(lowering);
    lower_type_test(lowering, value, truth.remaining, TYPE_STRING, (Destination){string, 1},
                    (Destination){slow, 0});
    ir_start(lowering, string);
    ir_branch(lowering, ir_compare(lowering, LLVMIntNE, load_string_length(lowering, value), 0), if_true,
              if_false);
  }
  if (!(expected & (TYPE_RECEIVER | TYPE_STRING))) ir_jump(lowering, slow);
  ir_start(lowering, slow);
  ir_branch(lowering, IR_CALL(lowering, native_truthy, value), if_true, if_false);
}

void lower_branch_on(Lowering *lowering, const Node *condition, Destination if_true, Destination if_false) {
  switch (condition->op) {
  case NODE_Not: lower_branch_on(lowering, condition->inputs[0], if_false, if_true); break;
  case NODE_And: {
    Label second = ir_label(lowering);
    lower_branch_on(lowering, condition->inputs[0],
                    (Destination){second, if_true.weight + if_false.weight / 8},
                    (Destination){if_false.label, if_false.weight - if_false.weight / 8});
    ir_start(lowering, second);
    lower_branch_on(lowering, condition->inputs[1], if_true,
                    (Destination){if_false.label, if_false.weight / 8});
    break;
  }
  case NODE_Is:
    lower_type_test(lowering, lower_input(lowering, condition, 0, AS_TAGGED), condition->input_type,
                    (TypeSet)condition->bits, if_true, if_false);
    break;
  case NODE_MinusZero: {
    Label is_zero = ir_label(lowering);
    ir_branch(lowering, ir_compare(lowering, LLVMIntEQ, lower_input(lowering, condition, 0, AS_INT32), 0),
              (Destination){is_zero, 0.01}, (Destination){if_false.label, 1});
    ir_start(lowering, is_zero);
    Ir left = lower_input(lowering, condition, 1, AS_INT32);
    Ir signs = ir_binary(lowering, LLVMOr, left, lower_input(lowering, condition, 2, AS_INT32));
    ir_branch(lowering, ir_compare(lowering, LLVMIntSLT, signs, 0), if_true, if_false);
    break;
  }
  case NODE_Truthy: lower_truthy(lowering, condition, if_true, if_false); break;
  default: ir_branch(lowering, lower_as(lowering, condition, AS_BOOLEAN), if_true, if_false);
  }
}

Ir lower_condition(Lowering *lowering, const Node *condition) {
  if (condition->op == NODE_Not) return negate(lowering, lower_input(lowering, condition, 0, AS_BOOLEAN));
  Meeting meeting = {};
  Label labels[] = {ir_label(lowering), ir_label(lowering)};
  lower_branch_on(lowering, condition, (Destination){labels[true]}, (Destination){labels[false]});
  for (int truth = 0; truth < 2; truth++) {
    ir_start(lowering, labels[truth]);
    ir_arrive(lowering, &meeting, LLVMConstInt(lowering->types.i1, truth, false));
  }
  return ir_meet(lowering, &meeting);
}

static void decide_if(Lowering *lowering, Meeting *meeting, Ir condition, bool result, double weight) {
  Label undecided = ir_if(lowering, condition, weight, 1);
  ir_arrive(lowering, meeting, LLVMConstInt(lowering->types.i1, result, false));
  ir_start(lowering, undecided);
}

Ir lower_string_equal(Lowering *lowering, const Node *node) {
  Ir strings[] = {lower_input(lowering, node, 0, AS_TAGGED), lower_input(lowering, node, 1, AS_TAGGED)};
  Ir interned = LLVMConstInt(lowering->types.i8, STRING_INTERNED, false);
  Meeting meeting = {};
  decide_if(lowering, &meeting, LLVMBuildICmp(lowering->builder, LLVMIntEQ, strings[0], strings[1], ""), true,
            0.5);
  for (int side = 0; side < 2; side++) {
    if (node->inputs[side]->op == NODE_Link) continue;
    Ir flags = ir_load(lowering, lowering->types.i8,
                       ir_address(lowering, strings[side], offsetof(Cell, flags)), MEMORY_STRING, 0);
    interned = ir_binary(lowering, LLVMAnd, interned, flags);
  }
  decide_if(lowering, &meeting, ir_compare(lowering, LLVMIntNE, interned, 0), false, 8);
  Ir lengths[2];
  for (int side = 0; side < 2; side++)
    lengths[side] = node->inputs[side]->op == NODE_Link
                        ? ir_int32(lowering, (int32_t)node->inputs[side]->name->name.length)
                        : load_string_length(lowering, strings[side]);
  decide_if(lowering, &meeting, LLVMBuildICmp(lowering->builder, LLVMIntNE, lengths[0], lengths[1], ""),
            false, 4);
  ir_arrive(lowering, &meeting,
            IR_CALL(lowering, string_equals, ir_engine(lowering), strings[0], strings[1]));
  return ir_meet(lowering, &meeting);
}
