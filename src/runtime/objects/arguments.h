// Arguments objects. Both kinds begin as an Array, whose elements have the default attributes. Where one
// is a hole, the property is absent or is kept as an ordinary object would keep it. They never grow.
#pragma once

#include "runtime/objects/array.h"
#include "runtime/objects/function.h"

typedef struct MappedArguments {
  Array array; // The element of a parameter that is still aliased is out of date.
  Context *context;
  uint32_t mapped_count;
  uint32_t slots[]; // For each parameter its context slot, counted as an operand is, or 0 if not aliased.
} MappedArguments;

// A NULL `callee` makes the strict kind, whose `callee` throws. NULL if it has thrown.
Array *arguments_create_unmapped(Engine *engine, Function *callee, Arguments arguments);
// The caller then fills the `mapped_count` slots: the lesser of the two counts.
MappedArguments *arguments_create_mapped(Engine *engine, Function *callee, Arguments arguments,
                                         Context *context, uint32_t parameter_count);
// An arguments object's elements if they are all there and `length` is as it was made, or else NULL.
const Array *arguments_if_intact(Engine *engine, Value value);

// As array_element.
static inline Value mapped_arguments_element(const MappedArguments *arguments, uint32_t index) {
  if (index < arguments->mapped_count && arguments->slots[index])
    return ((Value *)arguments->context)[arguments->slots[index]];
  return array_element(&arguments->array, index);
}
