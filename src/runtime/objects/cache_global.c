// Global variables: the lexical bindings of classic scripts, and then the global object's properties.
#include "runtime/objects/cache_tables.h"
#include "runtime/objects/error.h"

Box *global_lexical_find(Engine *engine, Key key) {
  Dictionary *lexicals = caches_of(engine)->lexicals;
  const Entry *entry = lexicals ? dictionary_find(lexicals, key) : NULL;
  return entry ? value_as_cell(entry->value) : NULL;
}

Box *global_lexical_declare(Engine *engine, Key key, bool constant) {
  Caches *caches = caches_of(engine);
  if (!caches->lexicals) caches->lexicals = dictionary_create(engine, 8);
  Box *box = box_create(engine, VALUE_HOLE);
  box->cell.flags = constant ? BOX_CONSTANT : 0;
  dictionary_add(engine, caches, &caches->lexicals, key, value_from_cell(box), 0);
  Object *global = intrinsic(engine, INTRINSIC_GLOBAL_OBJECT);
  watched_renew_box(engine, global, key);
  watched_notify(engine, global, key);
  return box;
}

static COLD Value throw_uninitialized(Engine *engine, Key key) {
  return throw_reference_error(engine, "Cannot access '%K' before initialization", key);
}

static COLD Value throw_not_defined(Engine *engine, Key key) {
  return throw_reference_error(engine, "%K is not defined", key);
}

static NEVER_INLINE Value load_missed(Engine *engine, GlobalSite *site, Key key, bool inside_typeof) {
  Box *box = global_lexical_find(engine, key);
  if (box) return box->value == VALUE_HOLE ? throw_uninitialized(engine, key) : (site->box = box)->value;
  Object *global = intrinsic(engine, INTRINSIC_GLOBAL_OBJECT);
  const Entry *entry = watched_find(engine, global, key);
  if (entry && !(entry->attributes & PROPERTY_ACCESSOR))
    return (site->box = cache_hold_box(engine, entry))->value;
  if (entry || TRY_OUTCOME(object_has(engine, global, key))) return object_get(engine, global, key);
  return inside_typeof ? VALUE_UNDEFINED : throw_not_defined(engine, key);
}

Value cache_load_global(Engine *engine, CacheEntry *cache, Key key, bool inside_typeof) {
  Value value = cache_try_load_global(cache);
  return LIKELY(value != VALUE_HOLE) ? value : load_missed(engine, (GlobalSite *)cache, key, inside_typeof);
}

static NEVER_INLINE Value store_missed(Engine *engine, GlobalSite *site, Key key, Value value, bool strict) {
  Object *global = intrinsic(engine, INTRINSIC_GLOBAL_OBJECT);
  Box *box = global_lexical_find(engine, key);
  if (box && box->value == VALUE_HOLE) return throw_uninitialized(engine, key);
  if (box && box->cell.flags & BOX_CONSTANT)
    return throw_type_error(engine, "Assignment to constant variable.");
  if (!box) {
    const Entry *entry = watched_find(engine, global, key);
    if (!entry || !(entry->attributes & PROPERTY_WRITABLE)) {
      if (!TRY_OUTCOME(object_has(engine, global, key)) && strict) return throw_not_defined(engine, key);
      return value_set(engine, value_from_cell(global), key, value, strict) ? VALUE_UNDEFINED
                                                                            : VALUE_EXCEPTION;
    }
    box = cache_hold_box(engine, entry);
  }
  site->box = box;
  return cache_store_global(engine, (CacheEntry *)site, key, value, strict);
}

Value cache_store_global(Engine *engine, CacheEntry *cache, Key key, Value value, bool strict) {
  Box *box = ((GlobalSite *)cache)->box;
  if (UNLIKELY(!box || box->value == VALUE_HOLE))
    return store_missed(engine, (GlobalSite *)cache, key, value, strict);
  heap_store(engine, box, &box->value, value);
  if (UNLIKELY(key_flags(key) & KEY_HAS_FACTS))
    watched_notify(engine, engine->intrinsics[INTRINSIC_GLOBAL_OBJECT], key);
  return VALUE_UNDEFINED;
}
