// Literals that allocate: functions, arrays, objects, regular expressions and templates.
#include "frontend/generator/state.h"
#include "frontend/regexp/regexp.h"

#include <math.h>

// Flag operands, with the values that Ignition gives them.
enum {
  CLOSURE_IN_FUNCTION = 2,
  OBJECT_LITERAL_FLAGS = 1,
  ARRAY_LITERAL_FLAGS = 9,
};

enum { MAX_SCANNED_KEYS = 16 };

void generate_closure(Generator *generator, const FunctionLiteral *literal) {
  Constant function = {CONSTANT_FUNCTION, .function = literal->function->index};
  EMIT(CreateClosure, builder_constant(generator->builder, function),
       generator->tree->kind == FUNCTION_KIND_TOP_LEVEL ? 0 : CLOSURE_IN_FUNCTION);
}

static Constant string_constant(const Name *name) {
  return name ? (Constant){CONSTANT_STRING, .text = name->text} : (Constant){CONSTANT_UNDEFINED};
}

// The hole, unless the value is a primitive literal.
static Constant constant_of(const Node *node) {
  switch (node->kind) {
  case NODE_NUMBER:
    double value = ((const NumberLiteral *)node)->value;
    if (value >= INT32_MIN && value <= INT32_MAX && value == (int32_t)value &&
        (value != 0 || !signbit(value)))
      return (Constant){CONSTANT_INTEGER, .integer = (int32_t)value};
    return (Constant){CONSTANT_NUMBER, .number = value};
  case NODE_STRING: return string_constant(((const StringLiteral *)node)->value);
  case NODE_NULL: return (Constant){CONSTANT_NULL};
  case NODE_TRUE: return (Constant){CONSTANT_TRUE};
  case NODE_FALSE: return (Constant){CONSTANT_FALSE};
  default: return (Constant){generator_is_undefined(node) ? CONSTANT_UNDEFINED : CONSTANT_HOLE};
  }
}

static int32_t list_constant(Generator *generator, ConstantKind kind, const Constant *items, uint32_t count) {
  return builder_constant(generator->builder, (Constant){kind, .list = {items, count}});
}

// The boilerplate has the elements before the first spread, and the rest are appended.
void generate_array(Generator *generator, const NodeList *elements) {
  uint32_t fixed = 0;
  while (fixed < elements->count && elements->items[fixed]->kind != NODE_SPREAD) fixed++;
  Constant *items = ARENA_ARRAY(generator->output, Constant, fixed);
  for (uint32_t index = 0; index < fixed; index++) items[index] = constant_of(elements->items[index]);
  EMIT(CreateArrayLiteral, list_constant(generator, CONSTANT_ARRAY, items, fixed),
       builder_literal(generator->builder), ARRAY_LITERAL_FLAGS);
  int32_t array = NO_REGISTER;
  for (uint32_t index = 0; index < elements->count; index++) {
    const Node *element = elements->items[index];
    if (index < fixed && (items[index].kind != CONSTANT_HOLE || element->kind == NODE_ELISION)) continue;
    if (!array) array = generate_save(generator);
    generate_value(generator, element->kind == NODE_SPREAD ? ((const Unary *)element)->operand : element);
    if (element->kind == NODE_SPREAD) {
      builder_expression_position(generator->builder, ((const Unary *)element)->operand->position);
      CALL_RUNTIME(AppendSpread, IN_REGISTER(array), THE_ACCUMULATOR);
    } else if (index < fixed) {
      EMIT(StaInArrayLiteral, array, (int32_t)index);
    } else {
      EMIT(AppendToArrayLiteral, array);
    }
  }
  if (array) EMIT(Ldar, array);
}

static const Name *key_of(const Property *property) {
  return ((const StringLiteral *)property->key)->value;
}

int32_t generate_property_key(Generator *generator, const Property *property) {
  int32_t key = builder_temporary(generator->builder);
  generate_value(generator, property->key);
  BUILDER_EMIT(generator->builder, property->key->kind == NODE_STRING ? OP_Star : OP_ToName, key);
  return key;
}

void generate_property_value(Generator *generator, const Property *property, int32_t key) {
  if (property->needs_name && property->value->kind == NODE_CLASS) {
    if (generator_has_stack(generator)) generate_class(generator, (const ClassLiteral *)property->value, key);
    return;
  }
  generate_value(generator, property->value);
  if (property->needs_name) CALL_RUNTIME(SetFunctionName, THE_ACCUMULATOR, IN_REGISTER(key));
}

void generate_method_closure(Generator *generator, const FunctionLiteral *literal, int32_t home_object) {
  if (literal->home_scope) {
    generate_enter_scope(generator, literal->home_scope);
    EMIT(Ldar, home_object);
    generate_variable_store(generator, literal->home_scope->variables.items[0]);
  }
  generate_closure(generator, literal);
  generate_leave_scope(generator, literal->home_scope);
}

void generate_method_definition(Generator *generator, const Property *property, int32_t object,
                                MethodFlags flags) {
  if (property->kind == PROPERTY_GETTER) flags |= METHOD_GETTER;
  if (property->kind == PROPERTY_SETTER) flags |= METHOD_SETTER;
  if (property->is_computed) flags |= METHOD_NEEDS_NAME;
  RuntimeArgument key = property->is_computed ? IN_REGISTER(generate_property_key(generator, property))
                                              : A_STRING(key_of(property)->text);
  generate_method_closure(generator, (const FunctionLiteral *)property->value, object);
  CALL_RUNTIME(DefineMethod, IN_REGISTER(object), key, THE_ACCUMULATOR, AN_INTEGER(flags));
}

static void generate_data_property(Generator *generator, const Property *property, int32_t object) {
  int32_t key = property->is_computed ? generate_property_key(generator, property) : NO_REGISTER;
  if (property->kind == PROPERTY_METHOD) {
    generate_method_closure(generator, (const FunctionLiteral *)property->value, object);
    if (key) CALL_RUNTIME(SetFunctionName, THE_ACCUMULATOR, IN_REGISTER(key));
  } else {
    generate_property_value(generator, property, key);
  }
  if (key)
    EMIT(DefineKeyedProperty, object, key, SLOT(STORE_KEYED));
  else
    generate_define(generator, object, key_of(property)->text);
}

static void generate_property(Generator *generator, const Property *property, int32_t object) {
  uint32_t mark = builder_mark(generator->builder);
  switch (property->kind) {
  case PROPERTY_VALUE:
  case PROPERTY_METHOD: generate_data_property(generator, property, object); break;
  case PROPERTY_GETTER:
  case PROPERTY_SETTER: generate_method_definition(generator, property, object, METHOD_ENUMERABLE); break;
  case PROPERTY_SPREAD:
    generate_value(generator, property->value);
    CALL_RUNTIME(CopyDataProperties, IN_REGISTER(object), THE_ACCUMULATOR);
    break;
  case PROPERTY_PROTOTYPE:
    generate_value(generator, property->value);
    CALL_RUNTIME(SetLiteralPrototype, IN_REGISTER(object), THE_ACCUMULATOR);
    break;
  }
  builder_release(generator->builder, mark);
}

// The first keys are compared one by one, and `later` holds the others.
static bool is_repeated_key(const Property *properties, uint32_t index, Map *later) {
  const Name *key = key_of(&properties[index]);
  for (uint32_t other = 0; other < MIN(index, (uint32_t)MAX_SCANNED_KEYS); other++)
    if (key_of(&properties[other]) == key) return true;
  if (index < MAX_SCANNED_KEYS) return false;
  if (map_get(later, (uintptr_t)key)) return true;
  map_put(later, (uintptr_t)key, 1);
  return false;
}

// The boilerplate ends at the first property that is no data property with a new, known key.
static uint32_t count_boilerplate_properties(const ObjectLiteral *literal) {
  Map later = {};
  uint32_t count = 0;
  for (; count < literal->properties.count; count++) {
    const Property *property = &literal->properties.items[count];
    uint32_t index;
    if (property->kind > PROPERTY_METHOD || property->is_computed ||
        is_repeated_key(literal->properties.items, count, &later) ||
        (text_to_array_index(key_of(property)->text, &index) &&
         constant_of(property->value).kind == CONSTANT_HOLE))
      break;
  }
  map_free(&later);
  return count;
}

void generate_object(Generator *generator, const ObjectLiteral *literal) {
  size_t fixed = count_boilerplate_properties(literal);
  const Property *properties = literal->properties.items;
  Constant *items = ARENA_ARRAY(generator->output, Constant, fixed * 2);
  for (size_t index = 0; index < fixed; index++) {
    items[index * 2] = string_constant(key_of(&properties[index]));
    items[index * 2 + 1] = constant_of(properties[index].value);
  }
  int32_t object = builder_temporary(generator->builder);
  EMIT(CreateObjectLiteral, list_constant(generator, CONSTANT_OBJECT, items, (uint32_t)fixed * 2),
       builder_literal(generator->builder), OBJECT_LITERAL_FLAGS, object);
  for (size_t index = 0; index < literal->properties.count; index++)
    if (index >= fixed || items[index * 2 + 1].kind == CONSTANT_HOLE)
      generate_property(generator, &properties[index], object);
  EMIT(Ldar, object);
}

void generate_regexp(Generator *generator, const RegExpLiteral *literal) {
  uint8_t flags = 0;
  regexp_parse_flags(literal->flags->text, &flags);
  EMIT(CreateRegExpLiteral, builder_string(generator->builder, literal->pattern->text),
       builder_literal(generator->builder), flags);
}

// Adds the accumulator to what `result` holds, if it has started.
static void append_piece(Generator *generator, int32_t result, bool *has_started) {
  if (*has_started) generate_arithmetic(generator, OPERATOR_ADD, result);
  EMIT(Star, result);
  *has_started = true;
}

void generate_template(Generator *generator, const TemplateLiteral *literal) {
  int32_t result = builder_temporary(generator->builder);
  bool has_started = false;
  for (uint32_t index = 0; index < literal->strings.count; index++) {
    Text text = literal->strings.items[index].cooked->text;
    if (text.length || !literal->expressions.count) {
      generate_string(generator, text);
      append_piece(generator, result, &has_started);
    }
    if (index == literal->expressions.count) break;
    generate_value(generator, literal->expressions.items[index]);
    EMIT(ToString);
    append_piece(generator, result, &has_started);
  }
}

void generate_template_object(Generator *generator, const TemplateLiteral *literal) {
  size_t count = literal->strings.count;
  Constant *items = ARENA_ARRAY(generator->output, Constant, count * 2);
  for (size_t index = 0; index < count; index++) {
    items[index * 2] = string_constant(literal->strings.items[index].cooked);
    items[index * 2 + 1] = string_constant(literal->strings.items[index].raw);
  }
  EMIT(GetTemplateObject, list_constant(generator, CONSTANT_TEMPLATE, items, (uint32_t)count * 2),
       builder_literal(generator->builder));
}
