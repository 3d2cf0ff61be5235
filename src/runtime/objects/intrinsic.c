// Built-in functions and objects. An intrinsic starts bare: its keys are listed when it is first searched,
// and each value is made when it is first found.
#include "runtime/objects/properties.h"

#define GLOBAL INTRINSIC
#define INTRINSIC(CONSTANT, name, label) extern const IntrinsicSpec name##_spec;
#include "runtime/objects/intrinsics.def"
#undef INTRINSIC

const IntrinsicSpec *const intrinsic_specs[INTRINSIC_COUNT] = {
#define INTRINSIC(CONSTANT, name, label) [INTRINSIC_##CONSTANT] = &name##_spec,
#include "runtime/objects/intrinsics.def"
#undef INTRINSIC
};
#undef GLOBAL

const IntrinsicSpec global_object_spec = {.members = (const Member[]){
#define INTRINSIC(CONSTANT, name, label)
#define GLOBAL(CONSTANT, name, label) INTRINSIC_MEMBER(label, INTRINSIC_##CONSTANT, PROPERTY_HIDDEN),
#include "runtime/objects/intrinsics.def"
#undef GLOBAL
#undef INTRINSIC
                                              NUMBER_CONSTANT("Infinity", __builtin_inf()),
                                              NUMBER_CONSTANT("NaN", __builtin_nan("")),
                                              {.name = "undefined", .kind = MEMBER_UNDEFINED},
                                              {},
                                          }};

static void trace_builtin(Tracer *tracer, Cell *cell) {
  trace_values(tracer, ((Builtin *)cell)->captures, cell->extra);
}

const CellClass builtin_class = {.trace = trace_builtin, .exotic = &function_exotic_methods};

static Builtin *builtin_allocate(Engine *engine, const Member *member, Arguments captures,
                                 Object *prototype) {
  assert(captures.count <= UINT8_MAX);
  Builtin *builtin =
      object_allocate(engine, CELL_BUILTIN, sizeof(Builtin) + captures.count * sizeof(Value), prototype);
  builtin->function.object.cell.extra = (uint8_t)captures.count;
  builtin->function.info = &member->info;
  for (size_t i = 0; i < captures.count; i++) builtin->captures[i] = captures.values[i];
  return builtin;
}

Builtin *builtin_create(Engine *engine, const Member *member, Arguments captures) {
  return builtin_allocate(engine, member, captures, intrinsic(engine, INTRINSIC_FUNCTION_PROTOTYPE));
}

BUILTIN(builtin_return_receiver) {
  return receiver;
}

static Key member_key(Engine *engine, const char *name) {
  static const char *const symbol_names[] = {
#define SYMBOL(name) #name,
#define NAME(name)
#include "runtime/objects/known_keys.def"
#undef NAME
#undef SYMBOL
  };
  if (name[0] != '@') return key_from_ascii(engine, name);
  for (size_t i = 0; i < COUNT_OF(symbol_names); i++)
    if (!strcmp(name + 1, symbol_names[i])) return known_key(engine, (KnownKey)i);
  UNREACHABLE("no such well-known symbol");
}

static uint8_t member_attributes(const Member *member) {
  bool is_accessor = member->kind == MEMBER_GETTER || member->kind == MEMBER_INTRINSIC_ACCESSOR;
  return member->attributes | (is_accessor ? PROPERTY_ACCESSOR : 0);
}

static Value member_function(Engine *engine, const Member *member) {
  return value_from_cell(builtin_create(engine, member, NO_ARGUMENTS));
}

Value member_create_value(Engine *engine, Object *object, const Member *member) {
  switch (member->kind) {
  case MEMBER_METHOD: return member_function(engine, member);
  case MEMBER_GETTER: {
    Value getter = member_function(engine, member);
    Value setter = member[1].kind == MEMBER_SETTER ? member_function(engine, member + 1) : VALUE_UNDEFINED;
    return value_from_cell(accessor_create(engine, getter, setter));
  }
  case MEMBER_ALIAS: return *property_find(engine, object, member_key(engine, member->text)).value;
  case MEMBER_NUMBER: return value_from_number(member->number);
  case MEMBER_STRING: return value_from_cell(string_intern_text(engine, text_from_ascii(member->text)));
  case MEMBER_INTRINSIC: return value_from_cell(intrinsic(engine, member->intrinsic));
  case MEMBER_INTRINSIC_ACCESSOR: {
    Value function = value_from_cell(intrinsic(engine, member->intrinsic));
    return value_from_cell(accessor_create(engine, function, function));
  }
  case MEMBER_SYMBOL: return member_key(engine, member->text).bits;
  default: return VALUE_UNDEFINED;
  }
}

void object_add_members(Engine *engine, Object *object, const Member *members) {
  for (const Member *member = members; member->kind; member++)
    if (member->kind != MEMBER_SETTER)
      object_add(engine, object, member_key(engine, member->name),
                 member_create_value(engine, object, member), member_attributes(member));
}

void intrinsic_list_members(Engine *engine, Object *object, const Member *members) {
  uint32_t count = 0;
  while (members[count].kind) count++;
  Dictionary **table = object_table(object);
  *table = dictionary_copy(engine, *table, (*table)->count + count, 0);
  heap_barrier(engine, object);
  for (const Member *member = members; member->kind; member++) {
    if (member->kind == MEMBER_SETTER) continue;
    Key key = member_key(engine, member->name);
    watched_note_key(watched_shape(engine, object), key, member->attributes);
    dictionary_add(engine, object, table, key, (uintptr_t)member, member_attributes(member))->is_lazy = true;
  }
  // An alias must not see what a script later stores in the original.
  for (const Member *member = members; member->kind; member++)
    if (member->kind == MEMBER_ALIAS) watched_find(engine, object, member_key(engine, member->name));
}

static Object *create_bare(Engine *engine, Intrinsic which, const IntrinsicSpec *spec) {
  bool is_function = spec->function.info.code;
  Intrinsic parent = spec->prototype ? spec->prototype
                     : is_function   ? INTRINSIC_FUNCTION_PROTOTYPE
                                     : INTRINSIC_OBJECT_PROTOTYPE;
  Object *prototype = which == INTRINSIC_OBJECT_PROTOTYPE ? NULL : intrinsic(engine, parent);
  // The hooks, hearing of the prototype, may have asked for this one.
  if (engine->intrinsics[which]) return engine->intrinsics[which];
  if (spec->create) return spec->create(engine, prototype);
  if (!is_function) return object_allocate(engine, CELL_OBJECT, sizeof(Object), prototype);
  Object *object = &builtin_allocate(engine, &spec->function, NO_ARGUMENTS, prototype)->function.object;
  if (spec->is_constructor) object->cell.flags |= FUNCTION_IS_CONSTRUCTOR;
  return object;
}

Object *intrinsic_create(Engine *engine, Intrinsic which) {
  const IntrinsicSpec *spec = intrinsic_specs[which];
  Object *object = create_bare(engine, which, spec);
  if (engine->intrinsics[which]) return engine->intrinsics[which];
  object_begin_watching(engine, object, NULL, which, 0)->pending_members = spec->members;
  engine->intrinsics[which] = object;
  if (which == INTRINSIC_OBJECT_PROTOTYPE || which == INTRINSIC_ARRAY_PROTOTYPE ||
      which == INTRINSIC_STRING_PROTOTYPE)
    protectors_cover_chain(engine, object);
  if (spec->finish) {
    // What it adds is no change by a script, so the protectors are not to hear of it.
    watched_shape(engine, object)->intrinsic = INTRINSIC_NONE;
    spec->finish(engine, object);
    watched_shape(engine, object)->intrinsic = which;
  }
  watched_announce(engine, object);
  return object;
}
