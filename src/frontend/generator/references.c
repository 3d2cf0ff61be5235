// Places that can be read and written: variables, properties and patterns.
#include "frontend/generator/state.h"

static bool reads(ReferenceUse use) {
  return use != USE_WRITE && use != USE_INITIALIZE;
}

// The key of a member that has a name operand, or NULL.
static const Name *name_of_key(const Node *key) {
  uint32_t index;
  if (key->kind != NODE_STRING) return NULL;
  const Name *name = ((const StringLiteral *)key)->value;
  return text_to_array_index(name->text, &index) ? NULL : name;
}

int32_t generate_dynamic_lookup(Generator *generator, const Identifier *identifier, int32_t receiver) {
  int32_t holder = builder_temporary(generator->builder);
  Label found = {};
  generate_string(generator, identifier->name->text);
  int32_t name = generate_save(generator);
  for (const DynamicLookup *lookup = identifier->dynamic; lookup; lookup = lookup->next) {
    generate_variable_load(generator, lookup->object);
    EMIT(Star, holder);
    if (receiver) {
      if (!lookup->is_with) EMIT(LdaUndefined);
      EMIT(Star, receiver);
    }
    if (lookup->is_with) {
      CALL_RUNTIME(WithHasBinding, IN_REGISTER(holder), IN_REGISTER(name));
    } else {
      EMIT(Ldar, holder);
      EMIT(TestIn, name);
    }
    JUMP(JumpIfToBooleanTrue, &found);
  }
  EMIT(LdaUndefined);
  EMIT(Star, holder);
  if (receiver) EMIT(Star, receiver);
  BIND(&found);
  return holder;
}

static void prepare_dynamic(Generator *generator, Reference *reference) {
  const Identifier *identifier = (const Identifier *)reference->node;
  reference->kind = REFERENCE_DYNAMIC;
  if (reference->use == USE_CALL) reference->receiver = builder_temporary(generator->builder);
  reference->object = generate_dynamic_lookup(generator, identifier, reference->receiver);
  if (!reads(reference->use)) return;
  Label is_static = {};
  Label done = {};
  EMIT(Ldar, reference->object);
  JUMP(JumpIfUndefined, &is_static);
  CALL_RUNTIME(LoadObjectBinding, IN_REGISTER(reference->object), A_STRING(identifier->name->text),
               A_BOOLEAN(generator->is_strict));
  JUMP(Jump, &done);
  BIND(&is_static);
  generate_identifier_load(generator, identifier, reference->use == USE_TYPEOF);
  BIND(&done);
}

static void prepare_identifier(Generator *generator, Reference *reference) {
  const Identifier *identifier = (const Identifier *)reference->node;
  if (reference->use == USE_READ || reference->use == USE_CALL)
    builder_expression_position(generator->builder, identifier->node.position);
  if (identifier->dynamic && reference->use != USE_INITIALIZE)
    prepare_dynamic(generator, reference);
  else if (reads(reference->use))
    generate_identifier_load(generator, identifier, reference->use == USE_TYPEOF);
}

int32_t generate_member_object(Generator *generator, const Member *member) {
  int32_t object = generate_operand(generator, member->object);
  if (member->is_optional) {
    EMIT(Ldar, object);
    JUMP(JumpIfNullish, generator->chain_end);
  }
  return object;
}

// An update converts its key once, though it uses it twice. The key is also left in the accumulator.
static void prepare_update_key(Generator *generator, Reference *reference, bool is_primitive) {
  if (!is_primitive) EMIT(PrepareKey, reference->object);
  reference->key = generate_save(generator);
}

static void prepare_keyed(Generator *generator, Reference *reference, const Node *key) {
  reference->kind = REFERENCE_KEYED;
  if (!reads(reference->use)) {
    reference->key = generate_operand(generator, key);
    return;
  }
  bool is_primitive = generator_is_primitive(generator, key);
  generate_value(generator, key);
  // A key with instructions of its own has used up the member's position.
  if (key->kind > NODE_NEW_TARGET) builder_expression_position(generator->builder, reference->node->position);
  if (reference->use == USE_UPDATE) prepare_update_key(generator, reference, is_primitive);
  EMIT(LdaKeyedProperty, reference->object, SLOT(LOAD_KEYED));
}

static void prepare_member(Generator *generator, Reference *reference) {
  const Member *member = (const Member *)reference->node;
  reference->receiver = reference->object = generate_member_object(generator, member);
  if (reads(reference->use) && reference->use != USE_UPDATE)
    builder_expression_position(generator->builder, member->node.position);
  const Name *name = name_of_key(member->key);
  if (member->node.kind == NODE_PRIVATE_MEMBER) {
    reference->kind = REFERENCE_PRIVATE;
    if (reads(reference->use)) generate_private_load(generator, member, reference->object);
  } else if (name) {
    reference->kind = REFERENCE_NAMED;
    if (reads(reference->use)) generate_named_load(generator, reference->object, name->text);
  } else {
    prepare_keyed(generator, reference, member->key);
  }
}

static void prepare_super(Generator *generator, Reference *reference) {
  const SuperMember *member = (const SuperMember *)reference->node;
  reference->kind = REFERENCE_SUPER;
  reference->receiver = generate_operand(generator, &member->receiver->node);
  const Name *name = name_of_key(member->key);
  if (name && reads(reference->use) && reference->use != USE_UPDATE) {
    generate_identifier_load(generator, member->home_object, false);
    builder_expression_position(generator->builder, member->node.position);
    EMIT(LdaNamedFromSuper, reference->receiver, builder_string(generator->builder, name->text),
         SLOT(LOAD_NAMED));
    return;
  }
  reference->key = generate_operand(generator, member->key);
  generate_identifier_load(generator, member->home_object, false);
  builder_expression_position(generator->builder, member->node.position);
  EMIT(GetSuperConstructor);
  reference->object = generate_save(generator);
  if (reference->use == USE_UPDATE) {
    EMIT(Ldar, reference->key);
    prepare_update_key(generator, reference, name);
  }
  if (reads(reference->use))
    CALL_RUNTIME(LoadFromSuper, IN_REGISTER(reference->object), IN_REGISTER(reference->key),
                 IN_REGISTER(reference->receiver));
}

Reference generate_reference(Generator *generator, const Node *node, ReferenceUse use) {
  Reference reference = {node, REFERENCE_VARIABLE, use};
  switch (node->kind) {
  case NODE_IDENTIFIER:
  case NODE_THIS:
  case NODE_NEW_TARGET: prepare_identifier(generator, &reference); break;
  case NODE_MEMBER:
  case NODE_PRIVATE_MEMBER: prepare_member(generator, &reference); break;
  case NODE_SUPER_MEMBER: prepare_super(generator, &reference); break;
  case NODE_ARRAY_PATTERN:
  case NODE_OBJECT_PATTERN: reference.kind = REFERENCE_PATTERN; break;
  default:
    reference.kind = REFERENCE_INVALID;
    generate_value(generator, node);
    if (use == USE_WRITE || use == USE_UPDATE)
      CALL_RUNTIME(ThrowReferenceErrorMessage, A_STRING(TEXT("Invalid left-hand side in assignment")));
  }
  return reference;
}

void generator_reserve_store_slot(Generator *generator, Reference *reference) {
  if (reference->store_slot) return;
  if (reference->kind == REFERENCE_NAMED)
    reference->store_slot = SLOT(STORE_NAMED);
  else if (reference->kind == REFERENCE_KEYED)
    reference->store_slot = SLOT(STORE_KEYED);
  else if (reference->node->kind == NODE_IDENTIFIER && reference->use != USE_INITIALIZE &&
           ((const Identifier *)reference->node)->variable->location == LOCATION_GLOBAL)
    reference->store_slot = SLOT(STORE_GLOBAL);
}

static void store_variable(Generator *generator, const Reference *reference) {
  const Identifier *identifier = (const Identifier *)reference->node;
  if (reference->use == USE_INITIALIZE) {
    generate_variable_store(generator, identifier->variable);
    // Only in a switch does the scope analysis ask for checks after a declaration.
    if (generator->scope->kind == SCOPE_SWITCH) generator_note_initialized(generator, identifier->variable);
    return;
  }
  if (identifier->variable->location == LOCATION_GLOBAL)
    BUILDER_EMIT(generator->builder, generator->is_strict ? OP_StaGlobalStrict : OP_StaGlobalSloppy,
                 builder_string(generator->builder, identifier->name->text), reference->store_slot);
  else
    generate_identifier_store(generator, identifier);
}

static void store_dynamic(Generator *generator, const Reference *reference) {
  Label is_static = {};
  Label done = {};
  int32_t value = generate_save(generator);
  EMIT(Ldar, reference->object);
  JUMP(JumpIfUndefined, &is_static);
  CALL_RUNTIME(StoreObjectBinding, IN_REGISTER(reference->object),
               A_STRING(((const Identifier *)reference->node)->name->text), IN_REGISTER(value),
               A_BOOLEAN(generator->is_strict));
  JUMP(Jump, &done);
  BIND(&is_static);
  EMIT(Ldar, value);
  store_variable(generator, reference);
  BIND(&done);
}

void generate_store(Generator *generator, Reference *reference) {
  const Member *member = (const Member *)reference->node;
  bool is_strict = generator->is_strict;
  generator_reserve_store_slot(generator, reference);
  switch (reference->kind) {
  case REFERENCE_VARIABLE: store_variable(generator, reference); break;
  case REFERENCE_DYNAMIC: store_dynamic(generator, reference); break;
  case REFERENCE_NAMED:
    BUILDER_EMIT(generator->builder, is_strict ? OP_StaNamedPropertyStrict : OP_StaNamedPropertySloppy,
                 reference->object, builder_string(generator->builder, name_of_key(member->key)->text),
                 reference->store_slot);
    break;
  case REFERENCE_KEYED:
    BUILDER_EMIT(generator->builder, is_strict ? OP_StaKeyedPropertyStrict : OP_StaKeyedPropertySloppy,
                 reference->object, reference->key, reference->store_slot);
    break;
  case REFERENCE_PRIVATE: generate_private_store(generator, member, reference->object); break;
  case REFERENCE_SUPER:
    CALL_RUNTIME(StoreToSuper, IN_REGISTER(reference->object), IN_REGISTER(reference->key),
                 IN_REGISTER(reference->receiver), THE_ACCUMULATOR, A_BOOLEAN(is_strict));
    break;
  case REFERENCE_PATTERN: generate_destructuring(generator, reference); break;
  case REFERENCE_INVALID: break;
  }
}

void generate_late_store(Generator *generator, const Node *target, ReferenceUse use) {
  uint32_t mark = builder_mark(generator->builder);
  int32_t value = generate_save(generator);
  Reference reference = generate_reference(generator, target, use);
  EMIT(Ldar, value);
  generate_store(generator, &reference);
  builder_release(generator->builder, mark);
}
