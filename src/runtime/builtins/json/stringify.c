// JSON.stringify.
#include "runtime/builtins/json/json.h"
#include "runtime/objects/convert.h"
#include "runtime/objects/enumerate.h"
#include "runtime/objects/error.h"
#include "runtime/objects/string_layout.h"
#include "support/map.h"
#include "support/number.h"

#include <math.h>

enum { SHALLOW_DEPTH = 32, LONGEST_GAP = 10 };

typedef struct Stringifier {
  StringBuilder output;
  Function *replacer;
  Array *allowed_keys;
  Text gap;
  uint32_t depth;
  const Object *shallow[SHALLOW_DEPTH]; // The objects being written. Deeper ones are in a table.
  Map deep;
  Object *met_again; // While unwinding from a circle, to where it starts.
  ValueList circle;  // From its end: the key of each step, and the object that it leads to.
} Stringifier;

ALWAYS_INLINE void write_byte(Stringifier *writer, char byte) {
  StringBuilder *output = &writer->output;
  if (LIKELY(output->length < output->capacity && !output->wide))
    ((char *)output->units)[output->length++] = byte;
  else
    string_builder_append_unit(output, (uint8_t)byte);
}

static void write_escape(Stringifier *writer, uint16_t unit) {
  static const char meant[] = "\"\\\b\f\n\r\t";
  const char *simple = unit < 0x80 ? memchr(meant, unit, sizeof(meant) - 1) : NULL;
  write_byte(writer, '\\');
  write_byte(writer, simple ? "\"\\bfnrt"[simple - meant] : (char)'u');
  for (int shift = 12; !simple && shift >= 0; shift -= 4)
    write_byte(writer, "0123456789abcdef"[unit >> shift & 15]);
}

static void write_string(Stringifier *writer, String *string) {
  Text text = string_text(writer->output.engine, string);
  write_byte(writer, '"');
  for (uint32_t start = 0, end = 0;; start = ++end) {
    while ((end = json_find_special(text, end, true)) + 1 < text.length &&
           (text_at(text, end) & 0xfc00) == 0xd800 && (text_at(text, end + 1) & 0xfc00) == 0xdc00)
      end += 2;
    string_builder_append_text(&writer->output, text_slice(text, start, end));
    if (end == text.length) break;
    write_escape(writer, text_at(text, end));
  }
  write_byte(writer, '"');
}

static void write_number(Stringifier *writer, double number) {
  char digits[NUMBER_TEXT_CAPACITY];
  string_builder_append_text(&writer->output,
                             isfinite(number) ? (Text){digits, number_format(number, digits)} : TEXT("null"));
}

ALWAYS_INLINE void write_line_break(Stringifier *writer) {
  if (!writer->gap.length) return;
  write_byte(writer, '\n');
  for (uint32_t level = 0; level < writer->depth; level++)
    string_builder_append_text(&writer->output, writer->gap);
}

static Value enter(Stringifier *writer, const Object *object, char bracket) {
  Engine *engine = writer->output.engine;
  TRY_OK(engine_check_stack(engine));
  bool circular = writer->depth >= SHALLOW_DEPTH && map_get(&writer->deep, (uintptr_t)object);
  for (uint32_t level = 0; level < MIN(writer->depth, SHALLOW_DEPTH); level++)
    circular |= writer->shallow[level] == object;
  if (circular) {
    writer->met_again = (Object *)object;
    return VALUE_EXCEPTION;
  }
  if (writer->depth < SHALLOW_DEPTH)
    writer->shallow[writer->depth] = object;
  else
    map_put(&writer->deep, (uintptr_t)object, true);
  writer->depth++;
  write_byte(writer, bracket);
  return VALUE_UNDEFINED;
}

static Value leave(Stringifier *writer, const Object *object, char bracket, bool empty) {
  if (--writer->depth >= SHALLOW_DEPTH) map_remove(&writer->deep, (uintptr_t)object);
  if (!empty) write_line_break(writer);
  write_byte(writer, bracket);
  return VALUE_UNDEFINED;
}

static Value unwrap(Engine *engine, Value value) {
  if (value_is(value, CELL_STRING_WRAPPER)) return value_from_result(value_to_string(engine, value));
  if (!value_is(value, CELL_PRIMITIVE_WRAPPER)) return value;
  Value wrapped = ((PrimitiveWrapper *)value_as_cell(value))->value;
  if (!value_is_number(wrapped)) return value_is(wrapped, CELL_SYMBOL) ? value : wrapped;
  double number;
  TRY_OK(value_to_number(engine, value, &number));
  return value_from_number(number);
}

// Applies toJSON and the replacer. Undefined means that the value is left out.
static Value transform(Stringifier *writer, Object *holder, Key key, Value value) {
  Engine *engine = writer->output.engine;
  if (value_is_object(value) || value_is(value, CELL_BIGINT)) {
    Value method = TRY(value_get(engine, value, NAME_KEY(engine, toJSON)));
    if (value_is_callable(method))
      value = TRY(function_call(engine, value_as_cell(method), value, ARGUMENTS(key_to_value(engine, key))));
  }
  if (writer->replacer)
    value = TRY(function_call(engine, writer->replacer, value_from_cell(holder),
                              ARGUMENTS(key_to_value(engine, key), value)));
  return value_is_callable(value) || value_is(value, CELL_SYMBOL) ? VALUE_UNDEFINED : unwrap(engine, value);
}

ALWAYS_INLINE Value prepare(Stringifier *writer, Object *holder, Key key, Value value) {
  if (value == VALUE_HOLE) value = TRY(object_get(writer->output.engine, holder, key));
  return writer->replacer || value_kind(value) > CELL_STRING ? transform(writer, holder, key, value) : value;
}

static void describe_object(StringBuilder *text, Object *object) {
  String *name = object_constructor_name(text->engine, object);
  string_builder_append_ascii(text, "object with constructor '");
  string_builder_append_text(text, name->length ? string_text(text->engine, name) : TEXT("Object"));
  string_builder_append_unit(text, '\'');
}

// Node shows the first two steps of a circle and the last two.
static Value throw_circular(Engine *engine, Object *start, ValueList circle) {
  StringBuilder text = {engine};
  string_builder_append_ascii(&text, "Converting circular structure to JSON\n    --> starting at ");
  describe_object(&text, start);
  for (uint32_t count = circle.count / 2, step = count; step--;) {
    if (step > 1 && step + 2 < count) {
      string_builder_append_ascii(&text, "\n    |     ...");
      step = 1;
    }
    Value key = circle.items[(size_t)2 * step];
    string_builder_append_ascii(&text, step ? "\n    |     " : "\n    --- ");
    string_builder_append_ascii(&text, value_is_string(key) ? "property '" : "index ");
    value_describe(&text, key);
    if (value_is_string(key)) string_builder_append_unit(&text, '\'');
    string_builder_append_ascii(&text, step ? " -> " : " closes the circle");
    if (step) describe_object(&text, value_as_cell(circle.items[(size_t)2 * step + 1]));
  }
  String *message = TRY_OK(string_builder_finish(&text));
  return throw_value(engine, value_from_cell(error_create(
                                 engine, intrinsic(engine, INTRINSIC_TYPE_ERROR_PROTOTYPE), message)));
}

// Writing a member has failed. The error for a circle is thrown only here, once its whole path is known.
static COLD Value unwind(Stringifier *writer, Object *holder, Value key, Value value) {
  Engine *engine = writer->output.engine;
  if (!writer->met_again) return VALUE_EXCEPTION;
  value_list_push(engine, &writer->circle, key);
  value_list_push(engine, &writer->circle, value);
  if (holder != writer->met_again) return VALUE_EXCEPTION;
  writer->met_again = NULL;
  return throw_circular(engine, holder, writer->circle);
}

static Value write_value(Stringifier *writer, Value value);

static Value write_array(Stringifier *writer, Object *object) {
  Engine *engine = writer->output.engine;
  TRY(enter(writer, object, '['));
  uint64_t length;
  if (object->cell.kind == CELL_ARRAY)
    length = ((Array *)object)->length;
  else
    TRY_OK(object_length(engine, object, &length));
  if (length > STRING_MAX_LENGTH / 2) return value_from_result(string_throw_too_long(engine));
  for (uint32_t index = 0; index < length; index++) {
    TRY_OK(engine_check_stack(engine));
    if (index) write_byte(writer, ',');
    write_line_break(writer);
    Value element = object->cell.kind == CELL_ARRAY ? array_element((Array *)object, index) : VALUE_HOLE;
    element = TRY(prepare(writer, object, key_from_index(index), element));
    if (write_value(writer, element) == VALUE_EXCEPTION)
      return unwind(writer, object, value_from_int64(index), element);
  }
  return leave(writer, object, ']', !length);
}

// The object's shape, if key number i is its property number i.
static const Shape *shape_matching(Engine *engine, const Enumeration *enumeration) {
  if (!enumeration->shape) return NULL;
  const Shape *shape = engine_shape(engine, enumeration->shape);
  bool matches = !(shape->flags & (SHAPE_DICTIONARY | SHAPE_WATCHED)) &&
                 shape->property_count == enumeration->keys->length;
  return matches && shape->kind == CELL_OBJECT ? shape : NULL;
}

static Value write_object(Stringifier *writer, Object *object) {
  Engine *engine = writer->output.engine;
  TRY(enter(writer, object, '{'));
  Enumeration enumeration = {writer->allowed_keys};
  if (!enumeration.keys) TRY_OK(enumerate_own(engine, object, &enumeration));
  const Shape *shape = shape_matching(engine, &enumeration);
  bool empty = true;
  for (uint32_t index = 0; index < enumeration.keys->length; index++) {
    Value name = enumeration.keys->elements[index];
    Value value = VALUE_HOLE;
    if (shape && object->cell.shape == shape->id)
      value = index < shape->inline_capacity ? object_inline_slots(object)[index]
                                             : *object_slot(engine, object, index);
    if (value_is(value, CELL_ACCESSOR)) value = VALUE_HOLE;
    value = TRY(
        prepare(writer, object, shape ? (Key){name} : key_from_string(engine, value_as_cell(name)), value));
    if (value == VALUE_UNDEFINED) continue;
    if (!empty) write_byte(writer, ',');
    empty = false;
    write_line_break(writer);
    write_string(writer, value_as_cell(name));
    write_byte(writer, ':');
    if (writer->gap.length) write_byte(writer, ' ');
    if (write_value(writer, value) == VALUE_EXCEPTION) return unwind(writer, object, name, value);
  }
  return leave(writer, object, '}', empty);
}

static Value write_value(Stringifier *writer, Value value) {
  Engine *engine = writer->output.engine;
  if (UNLIKELY(writer->output.failed)) return value_from_result(string_throw_too_long(engine));
  if (value_is_number(value)) {
    write_number(writer, value_as_number(value));
  } else if (!value_is_cell(value)) {
    string_builder_append_text(&writer->output, value == VALUE_TRUE    ? TEXT("true")
                                                : value == VALUE_FALSE ? TEXT("false")
                                                                       : TEXT("null"));
  } else if (value_is_string(value)) {
    write_string(writer, value_as_cell(value));
  } else if (value_is(value, CELL_BIGINT)) {
    return throw_type_error(engine, "Do not know how to serialize a BigInt");
  } else if (value_is(value, CELL_INSTANCE) && instance_of_type(value, &raw_json_type)) {
    string_builder_append(&writer->output, ((RawJson *)value_as_cell(value))->text);
  } else {
    bool is_array = !value_is(value, CELL_OBJECT) && TRY_OUTCOME(value_is_array(engine, value));
    return is_array ? write_array(writer, value_as_cell(value)) : write_object(writer, value_as_cell(value));
  }
  return VALUE_UNDEFINED;
}

static Value read_allowed_keys(Engine *engine, Object *list) {
  uint64_t length;
  TRY_OK(object_length(engine, list, &length));
  Array *keys = array_create(engine, 0);
  Collection *seen = collection_create(engine, CELL_SET);
  for (uint64_t index = 0; index < length; index++) {
    TRY_OK(engine_check_stack(engine));
    Value item = TRY(object_get(engine, list, key_from_integer(engine, index)));
    bool wrapper = value_is(item, CELL_PRIMITIVE_WRAPPER) || value_is(item, CELL_STRING_WRAPPER);
    Value primitive = wrapper ? ((PrimitiveWrapper *)value_as_cell(item))->value : item;
    if (!value_is_string(primitive) && !value_is_number(primitive)) continue;
    Value name = value_from_cell(TRY_OK(value_to_string(engine, item)));
    TRY(set_object_add(engine, seen, name));
    if (seen->size > keys->length) TRY_OK(array_push(engine, keys, name));
  }
  return value_from_cell(keys);
}

static Text gap_of(Engine *engine, Value space) {
  if (value_is_number(space) && value_as_number(space) >= 1)
    return (Text){"          ", (uint32_t)MIN(value_as_number(space), LONGEST_GAP)};
  if (!value_is_string(space)) return (Text){};
  Text text = string_text(engine, value_as_cell(space));
  return text_slice(text, 0, MIN(text.length, LONGEST_GAP));
}

Value json_stringify(Engine *engine, Value value, Value replacer, Value space) {
  Stringifier writer = {{engine}};
  Object *holder = NULL;
  Key key = {value_from_cell(engine->empty_string)};
  if (value_is_callable(replacer)) {
    writer.replacer = value_as_cell(replacer);
    holder = object_create_plain(engine);
    object_add(engine, holder, key, value, PROPERTY_DEFAULT);
  } else if (TRY_OUTCOME(value_is_array(engine, replacer))) {
    writer.allowed_keys = value_as_cell(TRY(read_allowed_keys(engine, value_as_cell(replacer))));
  }
  writer.gap = gap_of(engine, TRY(unwrap(engine, space)));
  value = TRY(transform(&writer, holder, key, value));
  if (value == VALUE_UNDEFINED) return value;
  Value written = write_value(&writer, value);
  map_free(&writer.deep);
  return written == VALUE_EXCEPTION ? written : value_from_result(string_builder_finish(&writer.output));
}
