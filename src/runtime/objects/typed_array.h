// Array buffers and their views.
#pragma once

#include "runtime/objects/object.h"

typedef struct ArrayBuffer ArrayBuffer;

// Detaching or resizing a buffer updates its views at once, so an access tests only `length`.
typedef struct TypedArray {
  Object object;
  void *data;      // Points into a cell, unless the host owns the memory.
  uint64_t length; // In elements. 0 while detached or out of bounds.
} TypedArray;
