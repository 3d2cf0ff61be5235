#include "feedback/types.h"

const char *const type_names[TYPE_BIT_COUNT] = {"int32",  "double",  "undefined", "null",   "boolean",
                                                "hole",   "string",  "symbol",    "bigint", "internal",
                                                "object", "builtin", "closure"};

void types_describe(Buffer *buffer, TypeSet types) {
  static const struct {
    TypeSet types;
    const char *name;
  } unions[] = {
      {TYPE_VALUE, "any"}, {TYPE_CELL, "cell"}, {TYPE_RECEIVER, "receiver"}, {TYPE_CALLABLE, "function"}};
  const char *separator = "";
  if (!types) buffer_append_string(buffer, "none");
  for (size_t index = 0; index < COUNT_OF(unions); index++) {
    if (!types_within(unions[index].types, types)) continue;
    buffer_format(buffer, "%s%s", separator, unions[index].name);
    types &= ~(unions[index].types | TYPE_INTERNAL);
    separator = "|";
  }
  for (int bit = 0; bit < TYPE_BIT_COUNT; bit++) {
    if (!(types >> bit & 1)) continue;
    buffer_format(buffer, "%s%s", separator, type_names[bit]);
    separator = "|";
  }
}
