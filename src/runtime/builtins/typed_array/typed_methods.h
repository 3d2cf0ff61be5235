// The methods that typed arrays do not share with arrays, and what their files have in common.
#pragma once

#include "runtime/builtins/array/sequence.h"

// methods.c
BUILTIN(typed_array_fill);
BUILTIN(typed_array_reverse);
BUILTIN(typed_array_set);
BUILTIN(typed_array_slice);
BUILTIN(typed_array_subarray);
BUILTIN(typed_array_with);
// Of the same kind, with the intrinsic prototype. NULL if it has thrown.
TypedArray *typed_array_clone(Engine *engine, const TypedArray *array);
// Converts all of `source` into `target`, which has room from `offset` on. They may overlap.
bool typed_array_copy(Engine *engine, TypedArray *target, uint64_t offset, const TypedArray *source);
// Stores the first `length` elements of anything else there.
bool typed_array_copy_array_like(Engine *engine, TypedArray *target, uint64_t offset, Object *source,
                                 uint64_t length);

// radix_sort.c. Gives the array.
Value typed_array_sort_numerically(Engine *engine, TypedArray *array);

// uint8_text.c
enum { DECODE_TO_NEW, DECODE_INTO_RECEIVER };
BUILTIN(uint8_array_from_base64);
BUILTIN(uint8_array_to_base64);
BUILTIN(uint8_array_from_hex);
BUILTIN(uint8_array_to_hex);

// Both throw a TypeError.
COLD Value throw_detached(Engine *engine, const Function *callee);
COLD Value throw_incompatible(Engine *engine, const Function *callee, const char *type, Value receiver);

// The getters of typed arrays and data views.
enum { VIEW_BUFFER, VIEW_BYTE_LENGTH, VIEW_BYTE_OFFSET, VIEW_LENGTH };
Value view_property(Engine *engine, TypedArray *view, uint8_t which);
