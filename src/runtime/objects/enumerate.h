// Listing an object's enumerable string keys, for for-in, Object.keys and the like.
#pragma once

#include "runtime/objects/array.h"

typedef struct Enumeration {
  Array *keys;   // Dense, of strings. It may be shared, so never change it. It keeps `shape` alive.
  ShapeId shape; // While the object has this shape, it has every key. 0 if each key needs testing.
} Enumeration;

// Where a shape's keys are all of its properties and none is an accessor, key i is property i. Their array
// then has the shape's inline capacity plus one in its `cell.extra`.

// What for-in visits: inherited keys too. False if it has thrown.
bool enumerate_for_in(Engine *engine, Object *object, Enumeration *enumeration);
// ForInNext for an object that `shape` does not vouch for: the key, undefined if it has gone, or an
// exception.
Value enumerate_test_key(Engine *engine, Object *object, Value key);
// Gives VALUE_EXCEPTION to stop, or else any value.
typedef Value PropertyVisitor(Engine *engine, void *data, Key key, Value value);
// Gets each enumerable own property in turn, as Object.assign and Object.entries do. `which` is of KEYS_
// bits, and `excluded` holds the bits of keys. False if it has thrown.
bool enumerate_properties(Engine *engine, Object *object, unsigned which, Arguments excluded,
                          PropertyVisitor *visit, void *data);
// Own keys only. With a `shape`, they are interned, and all that the object has, as it has no indexed one.
bool enumerate_own(Engine *engine, Object *object, Enumeration *enumeration);
// The strings and symbols for these keys. NULL if it has thrown.
Array *array_from_keys(Engine *engine, const ValueList *key_bits);
