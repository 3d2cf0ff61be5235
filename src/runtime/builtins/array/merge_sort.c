// Moves need no write barrier: both arrays are traced by the first collection after the values were
// gathered, which leaves every value old.
#include "runtime/builtins/array/merge_sort.h"

// Shorter runs are made this long by insertion. Each pending run is at least twice as long as the next.
enum { MINIMUM_RUN = 32, MAX_PENDING_RUNS = 34 };

typedef struct Sorter {
  Engine *engine;
  SortOrder *order;
  void *data;
  Value *spare;
  bool failed;
} Sorter;

ALWAYS_INLINE bool precedes(Sorter *sorter, Value later, Value earlier) {
  if (UNLIKELY(sorter->failed)) return false;
  Outcome outcome = sorter->order(sorter->engine, later, earlier, sorter->data);
  sorter->failed = outcome == OUTCOME_EXCEPTION;
  return outcome == OUTCOME_TRUE;
}

// Where a later value belongs in a sorted range.
static Value *insertion_point(Sorter *sorter, Value *low, Value *high, Value later) {
  while (low < high) {
    Value *middle = low + (high - low) / 2;
    if (precedes(sorter, later, *middle))
      high = middle;
    else
      low = middle + 1;
  }
  return low;
}

// Sorts some values at the start of a range, and gives their end.
static Value *make_run(Sorter *sorter, Value *start, Value *end) {
  if (end - start < 2) return end;
  bool descends = precedes(sorter, start[1], start[0]);
  Value *next = start + 2;
  while (next < end && precedes(sorter, next[0], next[-1]) == descends) next++;
  for (Value *low = start, *high = next - 1; descends && low < high; low++, high--) {
    Value swapped = *low;
    *low = *high;
    *high = swapped;
  }
  for (; next < end && next - start < MINIMUM_RUN; next++) {
    Value value = *next, *place = insertion_point(sorter, start, next, value);
    memmove(place + 1, place, (size_t)(next - place) * sizeof(Value));
    *place = value;
  }
  return next;
}

static void merge(Sorter *sorter, Value *start, Value *right, const Value *end) {
  // What comes before the second run's first value is already in place.
  Value *output = insertion_point(sorter, start, right, *right);
  const Value *left = memcpy(sorter->spare, output, (size_t)(right - output) * sizeof(Value));
  const Value *left_end = left + (right - output);
  while (left < left_end && right < end) {
    bool takes_right = precedes(sorter, *right, *left);
    *output++ = takes_right ? *right : *left;
    right += takes_right;
    left += !takes_right;
  }
  memcpy(output, left, (size_t)(left_end - left) * sizeof(Value));
}

bool merge_sort(Engine *engine, Array *values, SortOrder *order, void *data) {
  if (values->length < 2) return true;
  Sorter sorter = {engine, order, data};
  Array *spare = NULL;
  if (values->length > MINIMUM_RUN) {
    if (!(spare = array_create(engine, values->length))) return false;
    spare->length = values->length;
    sorter.spare = spare->elements;
  }
  // Run i goes from bounds[i] to bounds[i + 1].
  Value *bounds[MAX_PENDING_RUNS] = {values->elements}, *end = values->elements + values->length;
  for (size_t count = 0; bounds[count] < end && !sorter.failed;) {
    bounds[count + 1] = make_run(&sorter, bounds[count], end);
    for (count++; count > 1; count--) {
      Value *start = bounds[count - 2], *middle = bounds[count - 1], *stop = bounds[count];
      if (stop < end && middle - start >= 2 * (stop - middle)) break;
      merge(&sorter, start, middle, stop);
      bounds[count - 1] = stop;
    }
    sorter.failed = sorter.failed || !engine_check_stack(engine);
  }
  heap_keep_alive(spare);
  heap_keep_alive(values);
  return !sorter.failed;
}
