// A stable merge sort that takes advantage of runs already in order. It stays within the array, and ends,
// whatever the order answers.
#pragma once

#include "runtime/objects/array.h"

// Whether `later` must come before `earlier`.
typedef Outcome SortOrder(Engine *engine, Value later, Value earlier, void *data);

// No script may be able to reach `values`. False if the order has thrown, and then some values may be lost.
bool merge_sort(Engine *engine, Array *values, SortOrder *order, void *data);
