// Listing an object's enumerable string keys, for for-in, Object.keys and the like.
#pragma once

#include "runtime/objects/array.h"

typedef struct Enumeration {
  Array *keys;   // Dense, of strings. It may be shared, so never change it. It keeps `shape` alive.
  ShapeId shape; // While the object has this shape, it has every key. 0 if each key needs testing.
} Enumeration;

// What for-in visits: inherited keys too. False if it has thrown.
bool enumerate_for_in(Engine *engine, Object *object, Enumeration *enumeration);
// ForInNext for an object that `shape` does not vouch for: the key, undefined if it has gone, or an
// exception.
Value enumerate_test_key(Engine *engine, Object *object, Value key);
// Own keys only. With a `shape`, they are interned, and all that the object has, as it has no indexed one.
bool enumerate_own(Engine *engine, Object *object, Enumeration *enumeration);
