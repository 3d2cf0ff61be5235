// The methods of Array.prototype, by file. Those named `sequence_` also serve TypedArray.prototype.
#pragma once

#include "runtime/builtins/array/sequence.h"

// search.c
enum { SEARCH_INDEX_OF, SEARCH_INCLUDES };
BUILTIN(sequence_at);
BUILTIN(sequence_index_of);
BUILTIN(sequence_last_index_of);

// callbacks.c
enum { VISIT_FOR_EACH, VISIT_EVERY, VISIT_SOME, VISIT_MAP, VISIT_FILTER };
enum { FROM_END = 1 << 0, FIND_INDEX = 1 << 1 };
BUILTIN(sequence_visit);
BUILTIN(sequence_find_match);
BUILTIN(sequence_reduce);

// join.c
enum { JOIN_PLAIN, JOIN_LOCALE };
BUILTIN(sequence_join);
BUILTIN(array_to_string);

// sort.c
enum { IN_PLACE, AS_COPY };
BUILTIN(sequence_sort);

// mutate.c
BUILTIN(array_method_push);
BUILTIN(array_pop);
BUILTIN(array_shift);
BUILTIN(array_unshift);
BUILTIN(array_method_splice);
BUILTIN(array_reverse);
BUILTIN(array_fill);
BUILTIN(sequence_copy_within);
// The `start` and `skipCount` arguments of `splice` and `toSpliced`.
bool array_splice_range(Engine *engine, Arguments arguments, uint64_t length, uint64_t *start,
                        uint64_t *removed);
// The `start` and `end` arguments of `slice` and its kin, from number `first` on. `end` is never the lesser.
bool sequence_range(Engine *engine, Arguments arguments, size_t first, uint64_t length, uint64_t *start,
                    uint64_t *end);

// copy.c
enum { FLAT_PLAIN, FLAT_MAP };
BUILTIN(array_concat);
BUILTIN(array_slice);
BUILTIN(array_flat);
BUILTIN(array_to_reversed);
BUILTIN(array_to_spliced);
BUILTIN(array_with);
// A part of the array, in a new one of its species.
Value array_extract(Engine *engine, const Sequence *sequence, uint64_t start, uint64_t end);

// The members that both prototypes have. `typed` is VARIANT_TYPED or 0.
#define SEQUENCE_MEMBERS(typed)                                                                              \
  METHOD_VARIANT("at", sequence_at, 1, typed), METHOD_VARIANT("copyWithin", sequence_copy_within, 2, typed), \
      METHOD_VARIANT("find", sequence_find_match, 1, typed),                                                 \
      METHOD_VARIANT("findIndex", sequence_find_match, 1, (typed) | FIND_INDEX),                             \
      METHOD_VARIANT("findLast", sequence_find_match, 1, (typed) | FROM_END),                                \
      METHOD_VARIANT("findLastIndex", sequence_find_match, 1, (typed) | FROM_END | FIND_INDEX),              \
      METHOD_VARIANT("lastIndexOf", sequence_last_index_of, 1, typed),                                       \
      METHOD_VARIANT("sort", sequence_sort, 1, (typed) | IN_PLACE),                                          \
      METHOD_VARIANT("includes", sequence_index_of, 1, (typed) | SEARCH_INCLUDES),                           \
      METHOD_VARIANT("indexOf", sequence_index_of, 1, (typed) | SEARCH_INDEX_OF),                            \
      METHOD_VARIANT("join", sequence_join, 1, (typed) | JOIN_PLAIN),                                        \
      METHOD_VARIANT("forEach", sequence_visit, 1, (typed) | VISIT_FOR_EACH),                                \
      METHOD_VARIANT("filter", sequence_visit, 1, (typed) | VISIT_FILTER),                                   \
      METHOD_VARIANT("map", sequence_visit, 1, (typed) | VISIT_MAP),                                         \
      METHOD_VARIANT("every", sequence_visit, 1, (typed) | VISIT_EVERY),                                     \
      METHOD_VARIANT("some", sequence_visit, 1, (typed) | VISIT_SOME),                                       \
      METHOD_VARIANT("reduce", sequence_reduce, 1, typed),                                                   \
      METHOD_VARIANT("reduceRight", sequence_reduce, 1, (typed) | FROM_END),                                 \
      METHOD_VARIANT("toSorted", sequence_sort, 1, (typed) | AS_COPY),                                       \
      METHOD_VARIANT("toLocaleString", sequence_join, 0, (typed) | JOIN_LOCALE),                             \
      INTRINSIC_MEMBER("toString", INTRINSIC_ARRAY_TO_STRING_FUNCTION, PROPERTY_HIDDEN)
