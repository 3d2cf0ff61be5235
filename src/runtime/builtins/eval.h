// Code from strings.
#pragma once

#include "runtime/objects/builtin.h"

// Function and its kin. The variant has the FUNCTION_GENERATOR and FUNCTION_ASYNC flags.
BUILTIN(function_from_source);
