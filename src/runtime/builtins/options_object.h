// Reading the options that built-ins take as an object, which may also be undefined.
#pragma once

#include "runtime/objects/object.h"

#define CHOICES(...) ((const char *const[]){__VA_ARGS__, NULL})

Value options_object_get(Engine *engine, Value options, const char *name);
// Which of the strings a value is, without converting it; undefined is the first. False, having thrown a
// TypeError, for anything else.
bool value_choose(Engine *engine, Value value, const char *name, const char *const *choices, uint8_t *chosen);
bool options_object_choose(Engine *engine, Value options, const char *name, const char *const *choices,
                           uint8_t *chosen);
