// Inline caches, shared by the interpreter and by compiled code that has no better knowledge.
//
// A site owns two CacheEntry, which start zeroed. Callers test the first word themselves:
//
//   receiver is a cell && receiver->shape + 1 == own_shape   =>   the slot is at byte `own_offset`
//
// and otherwise call the function here, which tries the rest of the site's entries (inherited values,
// accessors, overflow slots, transitions, a second shape), then the engine's table for sites that see
// many shapes, and then does the whole operation and fills the caches. cache_inline.h has more that
// callers may test first.
//
// Nothing traces a site. Instead its owner must zero it at every full collection, after which shape ids
// are reused: when tracer_is_full in its `trace`, or in a HeapClient's `forget_dead`.
#pragma once

#include "runtime/objects/function.h"

typedef struct OwnSlotCache {
  uint32_t own_shape; // The id plus one, so that a zeroed cache matches no cell.
  uint32_t own_offset;
} OwnSlotCache;

// Stores and definitions give VALUE_EXCEPTION or else some other value.
Value cache_load_named(Engine *engine, CacheEntry *cache, Value receiver, Key key);
Value cache_load_super(Engine *engine, CacheEntry *cache, Value home_object, Value receiver, Key key);
Value cache_store_named(Engine *engine, CacheEntry *cache, Value receiver, Key key, Value value, bool strict);
Value cache_define_named(Engine *engine, CacheEntry *cache, Value receiver, Key key, Value value);
// Keyed and global sites have no first word for callers to test.
Value cache_load_keyed(Engine *engine, CacheEntry *cache, Value receiver, Value key);
Value cache_store_keyed(Engine *engine, CacheEntry *cache, Value receiver, Value key, Value value,
                        bool strict);
Value cache_define_keyed(Engine *engine, CacheEntry *cache, Value receiver, Value key, Value value);
Value cache_load_global(Engine *engine, CacheEntry *cache, Key key, bool inside_typeof);
Value cache_store_global(Engine *engine, CacheEntry *cache, Key key, Value value, bool strict);

enum { BOX_CONSTANT = 1 << 0 }; // In the `cell.flags` of a global lexical binding's box.

// Quiet loads run no script and throw nothing, so that compiled code keeps what it knows across them. They
// give VALUE_HOLE where that cannot be done.
Value cache_load_named_quietly(Engine *engine, CacheEntry *cache, Value receiver, Key key);
Value cache_load_keyed_quietly(Engine *engine, CacheEntry *cache, Value receiver, Value key);
// The same, with no cache.
Value value_get_quietly(Engine *engine, Value receiver, Value key);

// The `let`, `const` and `class` bindings of classic scripts, which hide the global object's properties.
// Declaring one counts as a change to that key of the global object. A box holds the hole at first.
Box *global_lexical_find(Engine *engine, Key key);
Box *global_lexical_declare(Engine *engine, Key key, bool constant);
