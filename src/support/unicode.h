// Character classes from the Unicode Character Database.
#pragma once

#include "support/base.h"

// With `$` and `_`, and in the second also ZWNJ and ZWJ.
bool unicode_is_identifier_start(uint32_t code_point);
bool unicode_is_identifier_part(uint32_t code_point);
// ECMAScript's WhiteSpace or LineTerminator.
bool unicode_is_space(uint32_t code_point);
