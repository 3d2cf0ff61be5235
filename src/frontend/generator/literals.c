// Literals that allocate: functions, arrays, objects, regular expressions and templates.
#include "frontend/generator/state.h"
#include "frontend/regexp/regexp.h"

// Flag operands, with the values that Ignition gives them.
enum {
  CLOSURE_IN_FUNCTION = 2,
  OBJECT_LITERAL_FLAGS = 1,
  ARRAY_LITERAL_FLAGS = 9,
};

void generate_closure(Generator *generator, const FunctionLiteral *literal) {
  Constant function = {CONSTANT_FUNCTION, .function = literal->function->index};
  EMIT(CreateClosure, builder_pool_index(generator->builder, function),
       generator->tree->kind == FUNCTION_KIND_TOP_LEVEL ? 0 : CLOSURE_IN_FUNCTION);
}

// Elements that the boilerplate leaves as holes are filled in, and those after its end are appended.
void generate_array(Generator *generator, const NodeList *elements) {
  Constant boilerplate = generator_array_boilerplate(generator, elements);
  const Constant *items = boilerplate.list.items;
  uint32_t fixed = boilerplate.list.count;
  EMIT(CreateArrayLiteral, builder_pool_index(generator->builder, boilerplate),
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
                                              : A_STRING(generator_key_of(property)->text);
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
    generate_define(generator, object, generator_key_of(property)->text);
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

void generate_object(Generator *generator, const ObjectLiteral *literal) {
  Constant boilerplate = generator_object_boilerplate(generator, literal);
  int32_t object = builder_temporary(generator->builder);
  EMIT(CreateObjectLiteral, builder_pool_index(generator->builder, boilerplate),
       builder_literal(generator->builder), OBJECT_LITERAL_FLAGS, object);
  for (size_t index = 0; index < literal->properties.count; index++)
    if (index * 2 >= boilerplate.list.count || boilerplate.list.items[index * 2 + 1].kind == CONSTANT_HOLE)
      generate_property(generator, &literal->properties.items[index], object);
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
  EMIT(GetTemplateObject,
       builder_pool_index(generator->builder, generator_template_strings(generator, literal)),
       builder_literal(generator->builder));
}
