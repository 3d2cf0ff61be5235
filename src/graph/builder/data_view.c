// A DataView's methods for integers, and for floats in the machine's byte order.
#include "graph/builder/builder.h"

#include "runtime/objects/typed_array.h"

typedef struct ViewMethod {
  CellKind kind; // Of the typed array with the same elements, or CELL_FREE.
  bool stores;
  bool is_little_endian;
} ViewMethod;

static ViewMethod method_of(const CallInputs *call, const Case *seen) {
  static const char prefix[] = "DataView.prototype.";
  static const char *const names[] = {"Int8",  "Uint8",  "", "Int16",   "Uint16",
                                      "Int32", "Uint32", "", "Float32", "Float64"};
  const char *name = seen->target->builtin;
  ViewMethod method = {};
  if (seen->number != CELL_DATA_VIEW || strncmp(name, prefix, strlen(prefix)) != 0) return method;
  name += strlen(prefix);
  method.stores = strncmp(name, "set", 3) == 0;
  uint32_t needed = 1 + method.stores;
  if ((!method.stores && strncmp(name, "get", 3) != 0) || !name[3] || call->count < needed ||
      call->count > needed + 1)
    return method;
  for (size_t index = 0; index < COUNT_OF(names); index++)
    if (strcmp(name + 3, names[index]) == 0) method.kind = (CellKind)(CELL_FIRST_TYPED_ARRAY + index);
  const Node *order = call->count > needed ? call->arguments[needed] : NULL;
  method.is_little_endian = order && node_is_constant(order) && constant_value(order) == VALUE_TRUE;
  if (kind_holds_floats(method.kind) && !method.is_little_endian) method.kind = CELL_FREE;
  return method;
}

bool data_view_has_fast_path(const Builder *builder, const CallInputs *call, const Case *seen) {
  ViewMethod method = method_of(call, seen);
  return method.kind && builder->site->left == TYPE_INT32 &&
         (!method.stores || types_within(builder->site->right, TYPE_NUMBER)) &&
         call->arguments[call->count - 1]->op != NODE_VirtualArguments;
}

// Puts the bytes of an integer in the order that the call asks for, or back. The result is zero- or
// sign-extended.
static Node *in_order(Builder *builder, const CallInputs *call, ViewMethod method, Node *integer) {
  unsigned shift = element_shift(method.kind);
  if (method.is_little_endian || !shift) return integer;
  Node *swapped = EMIT(builder, ByteSwap, integer), *sixteen = builder_int32(builder, 16);
  if (shift == 1)
    swapped = method.kind == CELL_INT16_ARRAY ? EMIT(builder, ShiftRight, swapped, sixteen)
                                              : EMIT(builder, ShiftRightLogical, swapped, sixteen);
  if (call->count == 1U + method.stores) return swapped;
  return emit_select(builder, EMIT_WITH(builder, Truthy, TYPE_ODDBALL, call->arguments[call->count - 1]),
                     integer, swapped);
}

Node *build_data_view_access(Builder *builder, const CallInputs *call, const Case *seen) {
  ViewMethod method = method_of(call, seen);
  bool is_float = kind_holds_floats(method.kind);
  Node *view = call->receiver, *zero = builder_int32(builder, 0), *value = NULL;
  require_kind(builder, view, CELL_DATA_VIEW);
  Node *offset = require_int32(builder, call->arguments[0]),
       *length = emit_load(builder, FIELD_VIEW_LENGTH, view);
  if (method.stores) {
    TypeSet types = expected_types(builder, call->arguments[1], builder->site->right) & TYPE_NUMBER;
    value = (is_float ? require_float : require_truncated)(builder, call->arguments[1], types);
  }
  Node *last = EMIT(builder, IntAdd, offset, builder_int32(builder, (1 << element_shift(method.kind)) - 1));
  require(builder, EMIT_WITH(builder, IntCompare, COMPARE_LESS_OR_EQUAL, zero, offset), EXIT_OUT_OF_BOUNDS,
          0);
  require(builder, EMIT(builder, WordBelow, last, length), EXIT_OUT_OF_BOUNDS, 0);
  Node *address = EMIT(builder, ByteAddress, emit_load(builder, FIELD_VIEW_DATA, view), offset);
  if (method.stores) {
    emit_store_indexed(builder, view_field(method.kind), address, zero, 0,
                       in_order(builder, call, method, value));
    return builder_undefined(builder);
  }
  builder->graph->reads_foreign_floats |= is_float;
  value = in_order(builder, call, method,
                   emit_load_indexed(builder, view_field(method.kind), address, zero, 0, 0));
  return method.kind == CELL_UINT32_ARRAY ? EMIT(builder, Uint32ToFloat, value) : value;
}
