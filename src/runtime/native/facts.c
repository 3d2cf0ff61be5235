// Keeps each fact's link true to the heap. Code tests the link where it relies on the fact, so nothing
// is ever patched or invalidated, and a fact that comes true again is simply used again.
//
// Looking at an intrinsic may make others, which comes back here. So no pointer into a growing
// vector is held across a lookup.
#include "runtime/native/state.h"
#include "runtime/objects/cache.h"

static Cell *existing(Native *native, uint32_t origin) {
  return origin_at(native, origin)->cell;
}

static Object *existing_object(Native *native, uint32_t origin) {
  Cell *cell = existing(native, origin);
  return cell && cell->kind >= CELL_FIRST_OBJECT ? (Object *)cell : NULL;
}

static bool has_key(const UnitClaim *claim) {
  return claim->kind != CLAIM_ORIGIN && claim->kind < CLAIM_INHERITS;
}

// Zero bits for a symbol that does not exist yet.
static Key key_of(Native *native, const LinkedUnit *unit, const UnitClaim *claim) {
  if (!claim->symbol) return key_from_string(native->engine, value_as_cell(unit->table->links[claim->name]));
  Cell *symbol = existing(native, claim->symbol);
  return (Key){symbol && symbol->kind == CELL_SYMBOL ? value_from_cell(symbol) : 0};
}

// Says whether a proxy is on the chain, which may answer anything.
static bool rely_on_chain(Native *native, Object *object, const Object *last) {
  for (; object; object = object == last ? NULL : object_shape(native->engine, object)->prototype) {
    map_put(&native->relied_on, (uintptr_t)object, true);
    if (object->cell.kind == CELL_PROXY || object->cell.kind == CELL_CALLABLE_PROXY) return true;
  }
  return false;
}

static Value evaluate_inheritance(Native *native, const UnitClaim *claim, Object *object) {
  const Object *ancestor = existing_object(native, claim->target);
  if (!ancestor || rely_on_chain(native, object, ancestor)) return 0;
  while (object && object != ancestor) object = object_shape(native->engine, object)->prototype;
  return (object != NULL) == (claim->kind == CLAIM_INHERITS) ? VALUE_TRUE : 0;
}

static Value if_function(const LinkedUnit *unit, const UnitClaim *claim, Value value) {
  return value_is_callable(value) &&
                 (uintptr_t)((Function *)value_as_cell(value))->info == unit->table->links[claim->target]
             ? value
             : 0;
}

static Value evaluate_lookup(Native *native, const LinkedUnit *unit, const UnitClaim *claim, Peek peek) {
  bool is_accessor = peek.state == PEEK_FOUND && peek.attributes & PROPERTY_ACCESSOR,
       is_data = peek.state == PEEK_FOUND && !is_accessor;
  const Accessor *accessor = value_as_cell(peek.value);
  switch (claim->kind) {
  case CLAIM_DATA: return is_data ? peek.value : 0;
  case CLAIM_FUNCTION: return is_data ? if_function(unit, claim, peek.value) : 0;
  case CLAIM_OBJECT:
    return is_data && peek.value == value_from_cell(existing_object(native, claim->target)) ? peek.value : 0;
  case CLAIM_GETTER: return is_accessor ? if_function(unit, claim, accessor->getter) : 0;
  case CLAIM_SETTER: return is_accessor ? if_function(unit, claim, accessor->setter) : 0;
  case CLAIM_ABSENT: return peek.state == PEEK_ABSENT ? VALUE_TRUE : 0;
  default:
    return peek.state == PEEK_ABSENT || (is_data && peek.attributes & PROPERTY_WRITABLE) ? VALUE_TRUE : 0;
  }
}

// Code that rests on the later claims has first matched a shape or a key that needs the origin to exist.
static Value evaluate(Native *native, const LinkedUnit *unit, const UnitClaim *claim) {
  if (claim->kind == CLAIM_ORIGIN) return value_from_cell(existing(native, claim->origin));
  Object *start = existing_object(native, claim->origin);
  Key key = has_key(claim) ? key_of(native, unit, claim) : (Key){VALUE_TRUE};
  if (!start || !key.bits) return claim->kind >= CLAIM_ABSENT ? VALUE_TRUE : 0;
  if (!has_key(claim)) return evaluate_inheritance(native, claim, start);
  Peek peek = object_peek(native->engine, start, key);
  rely_on_chain(native, start, peek.holder);
  if (claim->is_global && global_lexical_find(native->engine, key)) return 0;
  return evaluate_lookup(native, unit, claim, peek);
}

static void refresh(Native *native, const LinkedUnit *unit, uint32_t link) {
  const UnitClaim *claims = unit_claims(unit->description);
  Value value = VALUE_TRUE;
  for (uint32_t index = 0; index < unit->description->claim_count && value; index++)
    if (claims[index].link == link) value = evaluate(native, unit, &claims[index]);
  unit->table->links[link] = value;
}

static void refresh_all(Native *native, const Watcher *watcher) {
  for (; watcher; watcher = watcher->next) refresh(native, watcher->unit, watcher->link);
}

static Watcher *add_watcher(Native *native, Watcher *first, LinkedUnit *unit, uint32_t link) {
  if (first && first->unit == unit && first->link == link) return first;
  return arena_copy(&native->arena, &(Watcher){first, unit, link}, sizeof(Watcher));
}

static void watch_key(Native *native, Key key, LinkedUnit *unit, uint32_t link) {
  if (!key.bits || key_is_index(key)) return;
  ((Cell *)value_as_cell(key.bits))->extra |= KEY_HAS_FACTS;
  Watcher *first = (Watcher *)(uintptr_t)map_get(&native->key_watchers, key.bits);
  map_put(&native->key_watchers, key.bits, (uintptr_t)add_watcher(native, first, unit, link));
}

static void await_origin(Native *native, uint32_t id, LinkedUnit *unit, uint32_t link) {
  if (!id || origin_cell(native, id)) return;
  LiveOrigin *origin = origin_at(native, id);
  origin->watchers = add_watcher(native, origin->watchers, unit, link);
}

void facts_refresh(Native *native, const LinkedUnit *unit) {
  for (uint32_t link = 0; link < unit->description->link_count; link++)
    if (unit_links(unit->description)[link].kind == LINK_FACT) refresh(native, unit, link);
}

void facts_watch(Native *native, LinkedUnit *unit) {
  const UnitDescription *description = unit->description;
  for (const UnitClaim *claim = unit_claims(description);
       claim < unit_claims(description) + description->claim_count; claim++) {
    await_origin(native, claim->origin, unit, claim->link);
    await_origin(native, claim->symbol, unit, claim->link);
    if (claim->kind == CLAIM_OBJECT || claim->kind >= CLAIM_INHERITS)
      await_origin(native, claim->target, unit, claim->link);
    if (has_key(claim)) watch_key(native, key_of(native, unit, claim), unit, claim->link);
  }
  facts_refresh(native, unit);
}

void facts_hear_origin(Native *native, uint32_t id) {
  LiveOrigin origin = *origin_at(native, id);
  for (const Watcher *watcher = origin.watchers; watcher && origin.cell->kind == CELL_SYMBOL;
       watcher = watcher->next)
    watch_key(native, key_from_symbol((Symbol *)origin.cell), watcher->unit, watcher->link);
  refresh_all(native, origin.watchers);
}

void facts_hear_change(Engine *engine, Object *object, Key key) {
  Native *native = native_of(engine);
  if (!map_get(&native->relied_on, (uintptr_t)object)) return;
  if (key.bits) return refresh_all(native, (Watcher *)(uintptr_t)map_get(&native->key_watchers, key.bits));
  for (uint32_t number = 0; number < native->units.count; number++)
    facts_refresh(native, native->units.items[number]);
}
