// Says in plain words why a guard failed. An exit holds what its code expected. What it got is read from the
// operands when the interpreter comes to the same instruction, so compiled code passes nothing for this.
#include "runtime/native/labels.h"
#include "runtime/native/state.h"
#include "runtime/objects/array.h"
#include "runtime/objects/cache.h"
#include "runtime/objects/convert.h"
#include "runtime/objects/typed_array.h"

#include <ctype.h>

enum { MAX_INPUTS = 8, LISTED_KEYS = 12 };

typedef struct Operands {
  Value items[MAX_INPUTS];
  uint32_t count;
  uint32_t subject_count; // The first so many are a callee or a receiver.
  bool has_callee;
} Operands;

static void add_operand(Operands *operands, Value value) {
  if (operands->count < MAX_INPUTS) operands->items[operands->count++] = value;
}

static Operands read_operands(InterpreterFrame *frame, Value accumulator) {
  const uint8_t *code = frame->template->body->code;
  Instruction instruction = instruction_decode(code, (uint32_t)(frame->frame.pc - code));
  Opcode opcode = instruction.opcode;
  const OpcodeInfo *info = &opcode_info[opcode];
  Operands operands = {.has_callee = opcode >= OP_CallProperty && opcode <= OP_ConstructForwardingArguments};
  operands.subject_count =
      opcode == OP_CallProperty || opcode == OP_CallProperty2
          ? 2
          : operands.has_callee || (opcode >= OP_LdaNamedProperty && opcode <= OP_DefineKeyedProperty);
  for (int index = 0; index < info->operand_count; index++) {
    OperandType type = info->operands[index];
    const int32_t *operand = &instruction.operands[index];
    if (type == OPERAND_IMMEDIATE) add_operand(&operands, value_from_int32(*operand));
    for (uint32_t step = 0; operand_is_read(type) && step < operand_register_count(type, operand); step++)
      add_operand(&operands, *frame_register(frame, *operand + (int32_t)step));
  }
  if (info->accumulator & ACCUMULATOR_READ) add_operand(&operands, accumulator);
  // `a + 1` is encoded with its constant first.
  if (opcode >= OP_AddSmi && opcode <= OP_ShiftRightSmi)
    operands = (Operands){{operands.items[1], operands.items[0]}, 2};
  return operands;
}

static void append_key(Engine *engine, Buffer *text, Value key) {
  if (value_is_string(key)) return string_append_utf8(engine, text, value_as_cell(key));
  if (!value_is(key, CELL_SYMBOL)) return types_describe(text, type_of_value(key));
  String *description = ((Symbol *)value_as_cell(key))->description;
  buffer_append_byte(text, '[');
  if (description) string_append_utf8(engine, text, description);
  buffer_append_byte(text, ']');
}

static void append_closure_info(Buffer *text, const FunctionInfo *info) {
  function_describe_apart(text,
                          ((const Template *)((const char *)info - offsetof(Template, info)))->function);
}

static void append_builtin_info(Buffer *text, const FunctionInfo *info) {
  Buffer label = {};
  buffer_append_string(text,
                       builtin_label(info, &label) ? buffer_string(&label) : "a bound or host function");
  buffer_free(&label);
}

static void append_function(Buffer *text, Value value) {
  if (!value_is_callable(value)) return types_describe(text, type_of_value(value));
  const FunctionInfo *info = ((Function *)value_as_cell(value))->info;
  (value_is(value, CELL_CLOSURE) ? append_closure_info : append_builtin_info)(text, info);
}

static void append_class(Engine *engine, Buffer *text, Object *prototype) {
  if (!prototype || prototype == engine->intrinsics[INTRINSIC_OBJECT_PROTOTYPE]) return;
  Peek peek = object_peek(engine, prototype, NAME_KEY(engine, constructor));
  if (peek.state != PEEK_FOUND || !value_is_callable(peek.value)) return;
  append_function(text, peek.value);
  buffer_append_byte(text, ' ');
}

// Code may expect a shape that no object of this run has had, and that only the image describes.
static const ImageShape *unmade_shape(const Native *native, ShapeId id) {
  return native->engine->shapes[id]
             ? NULL
             : (const ImageShape *)native_image_at(native->image, native->image->shapes) + id;
}

// Gives the number of keys.
static uint32_t append_class_and_keys(Native *native, Buffer *text, ShapeId id) {
  Engine *engine = native->engine;
  const Shape *shape = engine->shapes[id];
  const ImageShape *unmade = unmade_shape(native, id);
  Cell *origin = unmade && unmade->origin ? origin_at(native, unmade->origin)->cell : NULL;
  ShapeId parent = unmade ? unmade->parent : shape->parent ? shape->parent->id : 0;
  if (!parent) {
    append_class(engine, text, unmade ? (Object *)origin : shape->prototype);
    buffer_append_byte(text, '{');
    if (shape && shape->flags & SHAPE_DICTIONARY)
      buffer_append_string(text, shape->flags & SHAPE_WATCHED ? "a prototype or built-in" : "a dictionary");
    return 0;
  }
  uint32_t count = append_class_and_keys(native, text, parent);
  if (count > LISTED_KEYS) return count;
  if (count) buffer_append_string(text, ", ");
  if (count == LISTED_KEYS)
    buffer_append_string(text, "...");
  else if (unmade && unmade->name)
    buffer_append_text(text, text_in_words(native_image_at(native->image, unmade->name)));
  else if (unmade ? origin != NULL : shape->key.bits)
    append_key(engine, text, unmade ? value_from_cell(origin) : shape->key.bits);
  else
    buffer_append_string(text, unmade && unmade->origin ? "[a symbol]" : "(not extensible)");
  return count + 1;
}

static void append_shape(Native *native, Buffer *text, ShapeId id) {
  append_class_and_keys(native, text, id);
  buffer_append_byte(text, '}');
}

static void append_kind(Buffer *text, CellKind kind) {
  static const char *const names[CELL_KIND_COUNT] = {
      "primitive",
#define CELL(KIND, name) #KIND,
#include "runtime/heap/cell_kinds.def"
#undef CELL
  };
  for (const char *letter = kind == CELL_SLOW_ARRAY ? "sparse or restricted array" : names[kind]; *letter;
       letter++)
    buffer_append_byte(text, *letter == '_' ? ' ' : (char)tolower(*letter));
}

// A guard for a cell is most often about the receiver, and any other about what follows it.
static const Value *operand_outside(const Operands *operands, TypeSet expected) {
  uint32_t first = !types_within(expected, TYPE_CELL)      ? operands->subject_count
                   : types_within(expected, TYPE_CALLABLE) ? 0
                                                           : operands->has_callee;
  for (uint32_t step = 0; step < operands->count; step++) {
    const Value *operand = &operands->items[(first + step) % operands->count];
    if (!types_within(type_of_value(*operand), expected)) return operand;
  }
  return NULL;
}

static void explain_type(Buffer *text, TypeSet expected, const Operands *operands) {
  buffer_append_string(text, "expected ");
  if (expected == TYPE_NUMBER || expected == TYPE_CELL)
    buffer_append_string(text, expected == TYPE_NUMBER ? "number" : "object");
  else
    types_describe(text, expected);
  const Value *got = operand_outside(operands, expected);
  if (!got) return;
  buffer_append_string(text, ", got ");
  types_describe(text, type_of_value(*got));
}

// The operand whose shape or kind a guard tests: what is accessed, or what a built-in method is called on.
static const Value *receiver_among(const Operands *operands) {
  return operands->count > operands->has_callee ? &operands->items[operands->has_callee] : NULL;
}

static void explain_shape(Native *native, Buffer *text, ShapeId expected, const Operands *operands) {
  buffer_append_string(text, expected ? "expected shape " : "expected another shape");
  size_t start = text->size;
  if (expected) append_shape(native, text, expected);
  const Value *got = operands->subject_count == 1 && operands->has_callee ? NULL : receiver_among(operands);
  if (!got) return;
  size_t size = text->size - start;
  buffer_append_string(text, ", got ");
  if (!value_is_object(*got)) return types_describe(text, type_of_value(*got));
  size_t second = text->size;
  ShapeId id = ((Cell *)value_as_cell(*got))->shape;
  append_shape(native, text, id);
  if (id != expected && text->size - second == size && !memcmp(text->data + start, text->data + second, size))
    buffer_append_string(text, " with another prototype, capacity or attribute");
}

static void explain_kind(Buffer *text, CellKind expected, const Operands *operands) {
  buffer_append_string(text, expected ? "expected " : "expected another kind of object");
  if (expected) append_kind(text, expected);
  const Value *got = receiver_among(operands);
  if (!got) return;
  buffer_append_string(text, ", got ");
  append_kind(text, value_kind(*got));
}

static void explain_target(Buffer *text, const LinkedUnit *unit, uint32_t link, const Operands *operands) {
  const FunctionInfo *info = value_as_cell(unit->table->links[link]);
  buffer_append_string(text, "expected a call of ");
  (unit_links(unit->description)[link].kind == LINK_INFO ? append_closure_info : append_builtin_info)(text,
                                                                                                      info);
  if (!operands->has_callee) return;
  // With `f.call(...)`, the function that counts is the receiver.
  Value callee = operands->items[0];
  bool forwards =
      operands->subject_count == 2 && value_is(callee, CELL_BUILTIN) && value_is_callable(operands->items[1]);
  buffer_append_string(text, ", got ");
  append_function(text, operands->items[forwards]);
}

static void explain_key(Engine *engine, Buffer *text, Value expected, const Operands *operands) {
  buffer_append_string(text, "expected key ");
  append_key(engine, text, expected);
  if (operands->count < 2) return;
  buffer_append_string(text, ", got ");
  append_key(engine, text, operands->items[1]);
}

// False unless the link is about one named property.
static bool explain_fact(Engine *engine, Buffer *text, const LinkedUnit *unit, uint32_t link) {
  const UnitClaim *claims = unit_claims(unit->description), *found = NULL;
  for (const UnitClaim *claim = claims; claim < claims + unit->description->claim_count; claim++) {
    if (claim->link != link) continue;
    if (found || claim->symbol || claim->kind == CLAIM_ORIGIN || claim->kind >= CLAIM_INHERITS) return false;
    found = claim;
  }
  if (!found) return false;
  buffer_append_string(text, found->is_global ? "the global " : "the inherited or built-in property ");
  append_key(engine, text, unit->table->links[found->name]);
  buffer_append_string(text, " is not as it was in the profile");
  return true;
}

static void append_numbers(Buffer *text, const Operands *operands, const char *separator) {
  for (uint32_t index = operands->subject_count; index < operands->count; index++, separator = " and ") {
    if (!value_is_number(operands->items[index])) return;
    buffer_format(text, "%s%.15g", separator, value_as_number(operands->items[index]));
  }
}

static void append_index(Buffer *text, const Operands *operands) {
  const Value *receiver = receiver_among(operands);
  if (!receiver || receiver + 1 == operands->items + operands->count || !value_is_number(receiver[1])) return;
  const void *cell = value_as_cell(*receiver);
  CellKind kind = value_kind(*receiver);
  if (kind != CELL_STRING && kind != CELL_ARRAY && !kind_is_typed_array(kind)) return;
  buffer_format(text, ": index %.15g, length %zu", value_as_number(receiver[1]),
                kind == CELL_STRING  ? (size_t)((const String *)cell)->length
                : kind == CELL_ARRAY ? (size_t)((const Array *)cell)->length
                                     : (size_t)((const TypedArray *)cell)->length);
}

void exit_explain(Native *native, Buffer *text, const LinkedUnit *unit, const UnitExit *exit,
                  InterpreterFrame *frame, Value accumulator) {
  Engine *engine = native->engine;
  Operands operands = frame ? read_operands(frame, accumulator) : (Operands){};
  ExitReason reason = exit->reason;
  uint32_t detail = exit->detail;
  if (reason == EXIT_WRONG_TYPE && detail) return explain_type(text, (TypeSet)detail, &operands);
  if (reason == EXIT_WRONG_SHAPE) return explain_shape(native, text, detail, &operands);
  if (reason == EXIT_WRONG_KIND) return explain_kind(text, (CellKind)detail, &operands);
  if (reason == EXIT_WRONG_TARGET && detail) return explain_target(text, unit, detail - 1, &operands);
  if (reason == EXIT_WRONG_KEY && detail)
    return explain_key(engine, text, unit->table->links[detail - 1], &operands);
  if (reason == EXIT_FACT_CHANGED && detail && explain_fact(engine, text, unit, detail - 1)) return;
  buffer_append_string(text, exit_reason_descriptions[reason]);
  if (reason == EXIT_NOT_INT32) append_numbers(text, &operands, ", for ");
  if (reason == EXIT_OUT_OF_BOUNDS || reason == EXIT_HOLE) append_index(text, &operands);
}
