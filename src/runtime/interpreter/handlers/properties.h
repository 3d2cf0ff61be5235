// Globals and properties. A site's likeliest hits are tried in line, and cache.h does the rest.
#pragma once

#include "runtime/interpreter/machine.h"
#include "runtime/objects/cache_inline.h"
#include "runtime/objects/typed_array.h"

ALWAYS_INLINE Key key_operand(const Machine *machine, uint32_t index) {
  return (Key){constant_operand(machine, index)};
}

ALWAYS_INLINE Next load_global(Machine *machine) {
  CacheEntry *cache = cache_operand(machine, 0);
  Value value = machine->set == SET_SLOW ? VALUE_HOLE : cache_try_load_global(cache);
  if (LIKELY(value != VALUE_HOLE)) return produce_loaded(machine, value);
  OUT_OF_LINE(machine);
  const Template *template = machine->frame->template;
  Key key = {template->constants[template->body->slots[operand(machine, 0)].name]};
  return produce_loaded_or_throw(
      machine, cache_load_global(machine->engine, cache, key, machine->opcode == OP_LdaGlobalInsideTypeof));
}

SHARED_HANDLER(LdaGlobal, load_global(machine))
SHARED_HANDLER(LdrGlobal, load_global(machine))
SHARED_HANDLER(LdaGlobalInsideTypeof, load_global(machine))

ALWAYS_INLINE Next store_global(Machine *machine, bool strict) {
  save_position(machine);
  return next_or_throw(machine, cache_store_global(machine->engine, cache_operand(machine, 1),
                                                   key_operand(machine, 0), machine->accumulator, strict));
}

SHARED_HANDLER(StaGlobalSloppy, store_global(machine, false))
SHARED_HANDLER(StaGlobalStrict, store_global(machine, true))

ALWAYS_INLINE Next load_named(Machine *machine) {
  Value receiver = *register_operand(machine, 0);
  CacheEntry *cache = cache_operand(machine, 2);
  if (machine->trait == TRAIT_INHERITED) {
    Value inherited = cache_try_load_inherited(cache, receiver);
    if (LIKELY(inherited != VALUE_HOLE)) return produce_loaded(machine, inherited);
    OUT_OF_LINE(machine);
  }
  Value value = machine->set == SET_SLOW ? VALUE_HOLE : cache_try_load_named(cache, receiver);
  if (LIKELY(value != VALUE_HOLE)) return produce_loaded(machine, value);
  OUT_OF_LINE(machine);
  return produce_loaded_or_throw(machine,
                                 cache_load_named(machine->engine, cache, receiver, key_operand(machine, 1)));
}

SHARED_HANDLER(LdaNamedProperty, load_named(machine))
SHARED_HANDLER(LdrNamedProperty, load_named(machine))

HANDLER(LdaNamedFromSuper) {
  save_position(machine);
  return produce_or_throw(machine,
                          cache_load_super(machine->engine, cache_operand(machine, 2), machine->accumulator,
                                           *register_operand(machine, 0), key_operand(machine, 1)));
}

ALWAYS_INLINE Next store_named(Machine *machine) {
  Value receiver = *register_operand(machine, 0);
  Value value = machine->accumulator;
  CacheEntry *cache = cache_operand(machine, 2);
  if (machine->set != SET_SLOW && LIKELY(cache_try_store_named(cache, receiver, value))) return next(machine);
  OUT_OF_LINE(machine);
  Key key = key_operand(machine, 1);
  if (machine->opcode == OP_DefineNamedProperty)
    return next_or_throw(machine, cache_define_named(machine->engine, cache, receiver, key, value));
  return next_or_throw(machine, cache_store_named(machine->engine, cache, receiver, key, value,
                                                  machine->opcode == OP_StaNamedPropertyStrict));
}

SHARED_HANDLER(StaNamedPropertySloppy, store_named(machine))
SHARED_HANDLER(StaNamedPropertyStrict, store_named(machine))
SHARED_HANDLER(DefineNamedProperty, store_named(machine))

// The typed array, if `key` is one of its indices and its elements are numbers that convert in line.
ALWAYS_INLINE TypedArray *typed_array_holding(Value receiver, Value key) {
  TypedArray *array = typed_array_if(receiver);
  if (!array || !value_is_int32(key) || (uint64_t)(int64_t)value_as_int32(key) >= array->length) return NULL;
  CellKind kind = array->object.cell.kind;
  return kind_holds_bigints(kind) || kind == CELL_FLOAT16_ARRAY ? NULL : array;
}

ALWAYS_INLINE Next load_keyed(Machine *machine) {
  Value receiver = *register_operand(machine, 0);
  Value key = machine->accumulator;
  if (machine->set != SET_SLOW) {
    Value value = cache_try_load_keyed(receiver, key);
    if (LIKELY(value != VALUE_HOLE)) return produce_loaded(machine, value);
  }
  if (machine->set == SET_FAST) {
    const TypedArray *array = typed_array_holding(receiver, key);
    if (array)
      return produce_loaded(
          machine, element_load(machine->engine, array->object.cell.kind, array->data, (uint32_t)key));
  }
  OUT_OF_LINE(machine);
  return produce_loaded_or_throw(machine,
                                 cache_load_keyed(machine->engine, cache_operand(machine, 1), receiver, key));
}

SHARED_HANDLER(LdaKeyedProperty, load_keyed(machine))
SHARED_HANDLER(LdrKeyedProperty, load_keyed(machine))

ALWAYS_INLINE Next store_keyed(Machine *machine, bool strict) {
  Value receiver = *register_operand(machine, 0);
  Value key = *register_operand(machine, 1);
  Value value = machine->accumulator;
  if (machine->set != SET_SLOW && LIKELY(cache_try_store_keyed(machine->engine, receiver, key, value)))
    return next(machine);
  TypedArray *array = machine->set == SET_FAST ? typed_array_holding(receiver, key) : NULL;
  if (array &&
      (value_is_int32(value) || (value_is_number(value) && kind_holds_floats(array->object.cell.kind)))) {
    element_store(array->object.cell.kind, array->data, (uint32_t)key, value);
    return next(machine);
  }
  OUT_OF_LINE(machine);
  return next_or_throw(
      machine, cache_store_keyed(machine->engine, cache_operand(machine, 2), receiver, key, value, strict));
}

SHARED_HANDLER(StaKeyedPropertySloppy, store_keyed(machine, false))
SHARED_HANDLER(StaKeyedPropertyStrict, store_keyed(machine, true))

HANDLER(DefineKeyedProperty) {
  save_position(machine);
  return next_or_throw(machine, cache_define_keyed(machine->engine, cache_operand(machine, 2),
                                                   *register_operand(machine, 0),
                                                   *register_operand(machine, 1), machine->accumulator));
}

ALWAYS_INLINE Next delete_property(Machine *machine, bool strict) {
  save_position(machine);
  return produce_or_throw(machine, operation_delete(machine->engine, *register_operand(machine, 0),
                                                    machine->accumulator, strict));
}

SHARED_HANDLER(DeletePropertySloppy, delete_property(machine, false))
SHARED_HANDLER(DeletePropertyStrict, delete_property(machine, true))
