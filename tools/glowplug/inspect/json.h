// Writes JSON that is also safe inside an HTML script element. Inside an array, `name` is NULL.
#pragma once

#include "support/buffer.h"

// `bracket` is one of "{[" or "}]".
void json_open(Buffer *json, const char *name, char bracket);
void json_close(Buffer *json, char bracket);
// A NULL `value` is written as null.
void json_string(Buffer *json, const char *name, const char *value);
void json_integer(Buffer *json, const char *name, uint64_t value);
void json_real(Buffer *json, const char *name, double value);
void json_boolean(Buffer *json, const char *name, bool value);
