// Finds an own property by a table with an entry for each shape that the profile knows. Shape ids are
// constants of the compiled code, so the table is too.
#include "graph/builder/builder.h"

static uint8_t slot_of(const ProfileShape *step, bool for_store) {
  uint32_t number = step->property_count - 1, first_word = sizeof(Object) / sizeof(Value);
  if (step->attributes & PROPERTY_ACCESSOR || (for_store && !(step->attributes & PROPERTY_WRITABLE)))
    return 0;
  if (kind_intercepts(step->kind, step->key)) return 0;
  uint32_t slot =
      first_word +
      (number < step->inline_capacity ? number : SLOT_IN_OVERFLOW + number - step->inline_capacity);
  return slot <= UINT8_MAX ? (uint8_t)slot : 0;
}

static const SlotTable *make_table(Profile *profile, const ProfileKey *key, bool for_store) {
  uint32_t end = 0, first = UINT32_MAX, last = 0;
  VECTOR_FOR_EACH (shape, &profile->shapes)
    if ((*shape)->parent) end = MAX(end, MAX((*shape)->id, (*shape)->parent->id) + 1);
  uint8_t *slots = memory_allocate(end + 1), most = 0;
  VECTOR_FOR_EACH (entry, &profile->shapes) {
    const ProfileShape *shape = *entry;
    if (!shape->parent) continue;
    slots[shape->id] = shape->key == key ? slot_of(shape, for_store) : slots[shape->parent->id];
    if (!slots[shape->id]) continue;
    first = MIN(first, shape->id);
    last = MAX(last, shape->id);
    most = MAX(most, slots[shape->id]);
  }
  first = MIN(first, last);
  SlotTable *table = arena_allocate(&profile->arena, sizeof(SlotTable) + last - first + 1);
  *table = (SlotTable){profile->shapes.count, first, last - first + 1, most >= SLOT_IN_OVERFLOW};
  memcpy(table->slots, slots + first, table->size);
  free(slots);
  return table;
}

// While a program is running its profile grows, and the table with it, in steps.
static const SlotTable *table_for(Profile *profile, const ProfileKey *key, bool for_store) {
  uint64_t name = (uintptr_t)key + for_store;
  const SlotTable *table = (const SlotTable *)(uintptr_t)map_get(&profile->slot_tables, name);
  if (table && profile->shapes.count <= table->shape_count + table->shape_count / 32) return table;
  table = make_table(profile, key, for_store);
  map_put(&profile->slot_tables, name, (uintptr_t)table);
  return table;
}

void build_slot_lookup(Builder *builder, const Access *access, const ProfileKey *key, double hits,
                       double misses) {
  const SlotTable *table = table_for(builder->graph->profile, key, access->mode != ACCESS_LOAD);
  Node *base = access->receiver;
  Join missed = {};
  Block *not_cell = emit_branch(builder, emit_is(builder, base, TYPE_CELL), hits,
                                builder->site->left & ~TYPE_CELL ? misses : 0);
  Node *slot = NODE_NEW(builder->graph, SlotOfShape, emit_load(builder, FIELD_SHAPE, base));
  slot->slots = table;
  slot = emit_with(builder, slot, (uintptr_t)table);
  Block *absent = emit_branch(builder, EMIT(builder, Not, emit_equal(builder, slot, 0)), hits, misses);
  if (table->has_overflow) {
    Node *is_inline =
        EMIT_WITH(builder, IntCompare, COMPARE_BELOW, slot, builder_int32(builder, SLOT_IN_OVERFLOW));
    Node *overflow = emit_offset(builder, emit_load(builder, FIELD_OVERFLOW, base),
                                 -SLOT_IN_OVERFLOW * (int32_t)sizeof(Value));
    base = emit_select(builder, is_inline, base, overflow);
  }
  Node *value = NULL;
  if (access->mode == ACCESS_LOAD) {
    value = emit_load_indexed(builder, FIELD_PROPERTY, base, slot, key_alias(key), TYPE_VALUE);
  } else {
    emit_store_indexed(builder, FIELD_PROPERTY, base, slot, key_alias(key), access->value);
    emit_barrier(builder, access->receiver, access->value);
  }
  attempt_succeed(builder, value);
  for (int side = 0; side < 2; side++) {
    builder_start(builder, side ? absent : not_cell);
    join_add(builder, &missed, NULL);
  }
  join_finish(builder, &missed);
}
