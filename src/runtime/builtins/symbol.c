// Symbol, and the registry behind Symbol.for.
#include "runtime/objects/builtin.h"
#include "runtime/objects/convert.h"
#include "runtime/objects/dictionary.h"
#include "runtime/objects/error.h"

typedef struct Registry {
  Record record;
  Dictionary *symbols; // By interned description, even one that spells an index.
} Registry;

static void trace_registry(Tracer *tracer, Cell *cell) {
  trace_cell(tracer, ((Registry *)cell)->symbols);
}

static BUILTIN(construct) {
  if (new_target != VALUE_UNDEFINED) return throw_type_error(engine, "Symbol is not a constructor");
  Value text = argument(arguments, 0);
  return value_from_cell(
      symbol_create(engine, text == VALUE_UNDEFINED ? NULL : TRY_OK(value_to_string(engine, text)), 0));
}

static BUILTIN(symbol_for) {
  static const RecordType type = {"symbol registry", trace_registry};
  String *description = string_intern(engine, TRY_OK(value_to_string(engine, argument(arguments, 0))));
  Key key = {value_from_cell(description)};
  Registry *registry = engine_part(engine, PART_SYMBOLS, &type, sizeof(Registry));
  if (!registry->symbols) registry->symbols = dictionary_create(engine, 8);
  const Entry *entry = dictionary_find(registry->symbols, key);
  if (entry) return entry->value;
  Value symbol = value_from_cell(symbol_create(engine, description, SYMBOL_REGISTERED));
  return dictionary_add(engine, registry, &registry->symbols, key, symbol, 0)->value;
}

static BUILTIN(key_for) {
  Value value = argument(arguments, 0);
  if (!value_is(value, CELL_SYMBOL)) return throw_type_error(engine, "%V is not a symbol", value);
  const Symbol *symbol = value_as_cell(value);
  return symbol->cell.flags & SYMBOL_REGISTERED ? value_from_cell(symbol->description) : VALUE_UNDEFINED;
}

static BUILTIN(value_of) {
  if (value_is(receiver, CELL_PRIMITIVE_WRAPPER))
    receiver = ((PrimitiveWrapper *)value_as_cell(receiver))->value;
  if (value_is(receiver, CELL_SYMBOL)) return receiver;
  return throw_type_error(engine, "Symbol.prototype.%S requires that 'this' be a Symbol",
                          function_original_name(engine, callee));
}

static BUILTIN(to_string) {
  return value_from_result(
      symbol_describe(engine, value_as_cell(TRY(value_of(engine, callee, receiver, arguments, new_target)))));
}

static BUILTIN(get_description) {
  const Symbol *symbol = value_as_cell(TRY(value_of(engine, callee, receiver, arguments, new_target)));
  return symbol->description ? value_from_cell(symbol->description) : VALUE_UNDEFINED;
}

static const Member constructor_members[] = {
    PROTOTYPE_MEMBER(INTRINSIC_SYMBOL_PROTOTYPE),
    METHOD("for", symbol_for, 1),
    METHOD("keyFor", key_for, 1),
#define SYMBOL(name) {{}, #name, MEMBER_SYMBOL, 0, .text = "@" #name},
#define NAME(name)
#include "runtime/objects/known_keys.def"
#undef NAME
#undef SYMBOL
    {},
};

const IntrinsicSpec symbol_constructor_spec = {
    .function = METHOD("Symbol", construct, 0), .is_constructor = true, .members = constructor_members};

const IntrinsicSpec symbol_prototype_spec = {
    .members = MEMBERS(CONSTRUCTOR_MEMBER(INTRINSIC_SYMBOL_CONSTRUCTOR), METHOD("toString", to_string, 0),
                       METHOD("valueOf", value_of, 0), GETTER("description", get_description),
                       TO_STRING_TAG("Symbol"),
                       {{value_of}, "@toPrimitive", MEMBER_METHOD, PROPERTY_CONFIGURABLE, 1}),
};
