// Values from a function's constants.
#pragma once

#include "runtime/objects/function.h"

// For the kinds up to CONSTANT_BIGINT, which alone may throw. A string is interned.
Value constant_primitive(Engine *engine, const Constant *constant);
