// The `length`, `name` and `prototype` of functions, which are in no shape.
#include "runtime/objects/elements.h"
#include "runtime/objects/properties.h"
#include "runtime/objects/proxy.h"

static String *member_name(Engine *engine, const Member *member) {
  const char *name = member->name ? member->name : "";
  bool is_symbol = name[0] == '@';
  StringBuilder builder = {engine};
  if (member->kind == MEMBER_GETTER) string_builder_append_ascii(&builder, "get ");
  if (member->kind == MEMBER_SETTER) string_builder_append_ascii(&builder, "set ");
  if (is_symbol) string_builder_append_ascii(&builder, "[Symbol.");
  string_builder_append_ascii(&builder, name + is_symbol);
  if (is_symbol) string_builder_append_unit(&builder, ']');
  return string_builder_finish(&builder);
}

String *function_original_name(Engine *engine, Function *function) {
  Object *object = &function->object;
  switch (object->cell.kind) {
  case CELL_BUILTIN: return member_name(engine, (const Member *)function->info);
  case CELL_BOUND_FUNCTION: {
    const BoundFunction *bound = (BoundFunction *)function;
    String *name = bound->target_name ? bound->target_name : function_original_name(engine, bound->target);
    // Reading a name cannot throw, so one at the limit of a string's length loses its end.
    name =
        string_slice(engine, name, 0, MIN(name->length, STRING_MAX_LENGTH - (uint32_t)strlen(BOUND_PREFIX)));
    return string_concat(engine, string_from_ascii(engine, BOUND_PREFIX), name);
  }
  case CELL_CLOSURE: {
    const Value *computed = property_find(engine, object, hidden_key(engine)).value;
    return computed ? value_as_cell(*computed)
                    : string_intern_text(engine, closure_template((Closure *)function)->function->name);
  }
  default: return engine->empty_string;
  }
}

// Intl is written in JavaScript, but the standard has its functions look like any other built-in.
static bool shows_source(Function *function) {
  return function->object.cell.kind == CELL_CLOSURE &&
         strcmp(closure_template((Closure *)function)->function->script->path ?: "", "node:internal/intl") !=
             0;
}

String *function_source_text(Engine *engine, Function *function) {
  if (shows_source(function)) {
    const BytecodeFunction *code = closure_template((Closure *)function)->function;
    return string_from_wtf8(engine, code->script->source + code->source_start,
                            code->source_end - code->source_start);
  }
  StringBuilder builder = {engine};
  string_builder_append_ascii(&builder, "function ");
  // The text must parse, which it would not with a name such as RegExp's `$&`.
  const char *name =
      function->object.cell.kind == CELL_BUILTIN ? ((const Member *)function->info)->name : NULL;
  if (name && !strpbrk(name, "&+`'"))
    string_builder_append(&builder, function_original_name(engine, function));
  string_builder_append_ascii(&builder, "() { [native code] }");
  return string_builder_finish(&builder);
}

static Value original_length(Function *function) {
  switch (function->object.cell.kind) {
  case CELL_BUILTIN: return value_from_int32(((const Member *)function->info)->length);
  case CELL_BOUND_FUNCTION: return ((BoundFunction *)function)->length;
  default: return value_from_int32(closure_template((Closure *)function)->function->length);
  }
}

static bool is_length_or_name(Engine *engine, Key key) {
  return key_equals(key, NAME_KEY(engine, length)) || key_equals(key, NAME_KEY(engine, name));
}

static bool intercepts(Engine *engine, Object *object, Key key) {
  return is_length_or_name(engine, key) ||
         (object->cell.kind == CELL_CLOSURE && key_equals(key, NAME_KEY(engine, prototype)));
}

static bool is_virtual(Engine *engine, const Object *object, Key key) {
  return !(object->cell.flags & FUNCTION_IS_REIFIED) && is_length_or_name(engine, key);
}

static bool is_own_prototype(Engine *engine, const Object *object, Key key) {
  return object->cell.flags & FUNCTION_HAS_PROTOTYPE && key_equals(key, NAME_KEY(engine, prototype));
}

static bool has_writable_prototype(const Object *object) {
  return !(object->cell.flags & FUNCTION_PROTOTYPE_FROZEN) &&
         !(closure_template((Closure *)object)->function->flags & FUNCTION_CLASS_CONSTRUCTOR);
}

static void reify(Engine *engine, Object *object) {
  object_make_dictionary(engine, object);
  object_add(engine, object, NAME_KEY(engine, length), original_length((Function *)object),
             PROPERTY_CONFIGURABLE);
  object_add(engine, object, NAME_KEY(engine, name),
             value_from_cell(function_original_name(engine, (Function *)object)), PROPERTY_CONFIGURABLE);
  Dictionary *table = *object_table(object);
  if (table->used > 2) *object_table(object) = dictionary_copy(engine, table, table->count, table->used - 2);
  heap_barrier(engine, object);
  object->cell.flags |= FUNCTION_IS_REIFIED;
}

static Outcome get_own(Engine *engine, Object *object, Key key, Descriptor *descriptor) {
  if (is_own_prototype(engine, object, key)) {
    *descriptor = data_descriptor(closure_prototype(engine, (Closure *)object),
                                  has_writable_prototype(object) ? PROPERTY_WRITABLE : 0);
    return OUTCOME_TRUE;
  }
  if (!is_virtual(engine, object, key)) return ordinary_get_own(engine, object, key, descriptor);
  Value value = key_equals(key, NAME_KEY(engine, length))
                    ? original_length((Function *)object)
                    : value_from_cell(function_original_name(engine, (Function *)object));
  *descriptor = data_descriptor(value, PROPERTY_CONFIGURABLE);
  return OUTCOME_TRUE;
}

static Outcome define(Engine *engine, Object *object, Key key, const Descriptor *change) {
  if (is_virtual(engine, object, key)) reify(engine, object);
  if (!is_own_prototype(engine, object, key)) return ordinary_define(engine, object, key, change);
  Descriptor current;
  get_own(engine, object, key, &current);
  if (!descriptor_is_compatible(engine, false, change, &current)) return OUTCOME_FALSE;
  if (!has_writable_prototype(object)) return OUTCOME_TRUE;
  if (change->present & ~change->attributes & PROPERTY_WRITABLE) {
    object_make_dictionary(engine, object);
    object->cell.flags |= FUNCTION_PROTOTYPE_FROZEN;
  }
  closure_set_prototype(engine, (Closure *)object,
                        change->present & HAS_VALUE ? change->value : current.value);
  return OUTCOME_TRUE;
}

// Replacing `prototype` does not make the default one first.
static Outcome set(Engine *engine, Object *object, Key key, Value value, Value receiver) {
  if (receiver != value_from_cell(object) || !is_own_prototype(engine, object, key))
    return engine_check_stack(engine) ? ordinary_set(engine, object, key, value, receiver)
                                      : OUTCOME_EXCEPTION;
  if (!has_writable_prototype(object)) return OUTCOME_FALSE;
  closure_set_prototype(engine, (Closure *)object, value);
  return OUTCOME_TRUE;
}

static Outcome remove_property(Engine *engine, Object *object, Key key) {
  if (is_own_prototype(engine, object, key)) return OUTCOME_FALSE;
  if (is_virtual(engine, object, key)) reify(engine, object);
  return ordinary_delete(engine, object, key);
}

static bool own_keys(Engine *engine, Object *object, ValueList *key_bits) {
  elements_list(engine, object, false, key_bits);
  uint32_t position = key_bits->count;
  if (!(object->cell.flags & FUNCTION_IS_REIFIED)) {
    value_list_push(engine, key_bits, NAME_KEY(engine, length).bits);
    value_list_push(engine, key_bits, NAME_KEY(engine, name).bits);
  }
  properties_list(engine, object, KEYS_STRINGS | KEYS_SYMBOLS, key_bits);
  if (!(object->cell.flags & FUNCTION_HAS_PROTOTYPE)) return true;
  while (position < key_bits->count && is_length_or_name(engine, (Key){key_bits->items[position]}))
    position++;
  value_list_insert(engine, key_bits, position, NAME_KEY(engine, prototype).bits);
  return true;
}

const ExoticMethods function_exotic_methods = {.intercepts = intercepts,
                                               .get_own = get_own,
                                               .define = define,
                                               .set = set,
                                               .remove = remove_property,
                                               .own_keys = own_keys};
