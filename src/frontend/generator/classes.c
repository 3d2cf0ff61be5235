// Class definitions, fields and private members. A private field is a property keyed by a private
// symbol. A private method lives in a variable, and the objects that have it carry its class's brand,
// which is one more private field.
#include "frontend/generator/state.h"

static const Variable *private_variable(const Node *key) {
  return ((const Identifier *)key)->variable;
}

void generate_private_symbol(Generator *generator, const Identifier *name) {
  const Variable *variable = name->variable;
  generate_variable_load(generator, variable->private_kind == PRIVATE_FIELD ? variable : variable->brand);
}

// Throws if the object lacks the member, and otherwise loads a field.
static void load_by_symbol(Generator *generator, const Member *member, int32_t object) {
  generate_private_symbol(generator, (const Identifier *)member->key);
  builder_expression_position(generator->builder, member->node.position);
  EMIT(LdaKeyedProperty, object, SLOT(LOAD_KEYED));
}

static void throw_about_member(Generator *generator, Text before, const Variable *variable, Text after) {
  CALL_RUNTIME(ThrowTypeErrorMessage,
               A_STRING(generator_join_text(generator, before, variable->name->text, after)));
}

void generate_private_load(Generator *generator, const Member *member, int32_t object) {
  const Variable *variable = private_variable(member->key);
  load_by_symbol(generator, member, object);
  if (variable->private_kind == PRIVATE_FIELD) return;
  if (variable->private_kind == PRIVATE_SETTER) {
    throw_about_member(generator, TEXT("'"), variable, TEXT("' was defined without a getter"));
    return;
  }
  generate_variable_load(generator, variable);
  if (variable->private_kind != PRIVATE_METHOD)
    generate_method_call(generator, generate_save(generator), object, NO_REGISTER);
}

void generate_private_store(Generator *generator, const Member *member, int32_t object) {
  const Variable *variable = private_variable(member->key);
  int32_t value = generate_save(generator);
  if (variable->private_kind == PRIVATE_FIELD) {
    generate_variable_load(generator, variable);
    int32_t symbol = generate_save(generator);
    EMIT(Ldar, value);
    builder_expression_position(generator->builder, member->node.position);
    EMIT(StaKeyedPropertyStrict, object, symbol, SLOT(STORE_KEYED));
    return;
  }
  load_by_symbol(generator, member, object);
  if (variable->private_kind == PRIVATE_METHOD) {
    throw_about_member(generator, TEXT("Private method '"), variable, TEXT("' is not writable"));
  } else if (variable->private_kind == PRIVATE_GETTER) {
    throw_about_member(generator, TEXT("'"), variable, TEXT("' was defined without a setter"));
  } else {
    generate_variable_load(generator, variable->setter);
    generate_method_call(generator, generate_save(generator), object, value);
    EMIT(Ldar, value);
  }
}

void generate_field(Generator *generator, const ClassElement *field) {
  const Property *property = &field->property;
  bool is_named = property->key->kind == NODE_STRING && !property->is_computed;
  int32_t key = is_named ? NO_REGISTER : generate_operand(generator, property->key);
  if (property->value)
    generate_property_value(generator, property, key);
  else
    EMIT(LdaUndefined);
  builder_expression_position(generator->builder, field->node.position);
  if (is_named)
    generate_define(generator, REGISTER_THIS, generator_key_of(property)->text);
  else
    EMIT(DefineKeyedProperty, REGISTER_THIS, key, SLOT(STORE_KEYED));
}

void generate_initializer_call(Generator *generator, const Identifier *initializer, int32_t receiver) {
  uint32_t mark = builder_mark(generator->builder);
  generate_variable_load(generator, initializer->variable);
  generate_method_call(generator, generate_save(generator), receiver, NO_REGISTER);
  builder_release(generator->builder, mark);
}

static void create_private_name(Generator *generator, const Variable *variable, Text description) {
  CALL_RUNTIME(CreatePrivateName, A_STRING(description));
  generate_variable_store(generator, variable);
}

static void create_private_names(Generator *generator, const ClassLiteral *literal) {
  if (!literal->body_scope) return;
  VECTOR_FOR_EACH (variable, &literal->body_scope->variables) {
    if ((*variable)->private_kind == PRIVATE_FIELD)
      create_private_name(generator, *variable, (*variable)->name->text);
  }
  Text class_name = literal->variable ? literal->variable->name->text : TEXT("anonymous");
  if (literal->brand) create_private_name(generator, literal->brand, class_name);
  if (literal->static_brand) create_private_name(generator, literal->static_brand, class_name);
}

static void generate_element(Generator *generator, const ClassElement *element, int32_t home_object) {
  const Property *property = &element->property;
  uint32_t mark = builder_mark(generator->builder);
  if (property->kind == PROPERTY_VALUE) {
    if (element->key_variable) {
      EMIT(Ldar, generate_property_key(generator, property));
      generate_variable_store(generator, element->key_variable);
    }
  } else if (property->key->kind == NODE_PRIVATE_NAME) {
    const Variable *variable = private_variable(property->key);
    generate_method_closure(generator, (const FunctionLiteral *)property->value, home_object);
    generate_variable_store(generator, property->kind == PROPERTY_SETTER ? variable->setter : variable);
  } else {
    generate_method_definition(generator, property, home_object, 0);
  }
  builder_release(generator->builder, mark);
}

// The constructor's home object is the prototype, which exists only once the closure does.
static void generate_constructor(Generator *generator, const ClassLiteral *literal, int32_t heritage,
                                 int32_t constructor, int32_t prototype) {
  const Scope *home_scope = literal->constructor->home_scope;
  generate_enter_scope(generator, home_scope);
  generate_closure(generator, literal->constructor);
  EMIT(Star, constructor);
  builder_expression_position(generator->builder,
                              literal->heritage ? literal->heritage->position : literal->node.position);
  CALL_RUNTIME(DefineClass, IN_REGISTER(constructor), IN_REGISTER(heritage));
  EMIT(Star, prototype);
  if (home_scope) generate_variable_store(generator, home_scope->variables.items[0]);
  generate_leave_scope(generator, home_scope);
}

void generate_class(Generator *generator, const ClassLiteral *literal, int32_t name) {
  bool was_strict = generator->is_strict;
  generator->is_strict = true;
  generate_enter_scope(generator, literal->scope);
  int32_t constructor = builder_temporary(generator->builder);
  if (literal->heritage)
    generate_value(generator, literal->heritage);
  else
    EMIT(LdaTheHole);
  int32_t heritage = generate_save(generator);
  int32_t prototype = builder_temporary(generator->builder);
  generate_enter_scope(generator, literal->body_scope);
  create_private_names(generator, literal);
  generate_constructor(generator, literal, heritage, constructor, prototype);
  if (name) CALL_RUNTIME(SetFunctionName, IN_REGISTER(constructor), IN_REGISTER(name));
  VECTOR_FOR_EACH (element, &literal->elements) {
    generate_element(generator, *element, (*element)->is_static ? constructor : prototype);
  }
  if (literal->instance_initializer) {
    generate_method_closure(generator, literal->instance_initializer, prototype);
    generate_variable_store(generator, literal->initializer_variable);
  }
  if (literal->variable) {
    EMIT(Ldar, constructor);
    generate_variable_store(generator, literal->variable);
  }
  if (literal->static_initializer) {
    generate_method_closure(generator, literal->static_initializer, constructor);
    generate_method_call(generator, generate_save(generator), constructor, NO_REGISTER);
  }
  generate_leave_scope(generator, literal->body_scope);
  generate_leave_scope(generator, literal->scope);
  EMIT(Ldar, constructor);
  generator->is_strict = was_strict;
}
