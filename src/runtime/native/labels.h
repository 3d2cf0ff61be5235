// The names by which profiles know built-ins: "Array.prototype", "iterator", "get Map.prototype.size".
#pragma once

#include "runtime/objects/builtin.h"

extern const char *const intrinsic_labels[INTRINSIC_COUNT];

const char *known_symbol_label(KnownKey symbol);
// INTRINSIC_NONE and KNOWN_KEY_COUNT for a label that names none.
Intrinsic intrinsic_by_label(Text label);
KnownKey known_symbol_by_label(Text label);
// False for a function that is no intrinsic, nor a member of one.
bool builtin_label(const FunctionInfo *info, Buffer *label);
const FunctionInfo *builtin_by_label(Text label);
