// Naming an expression in an error message, from the source text at the running instruction's position.
#pragma once

#include "runtime/engine.h"

// What the top activation's call or `new` was applied to, as Node prints it: `a.b(...).c`. NULL if there
// is no such text.
String *expression_text_of_callee(Engine *engine);
// Likewise what a loop, pattern or spread is iterating over. For a call's result, the text is the callee's.
String *expression_text_of_iterable(Engine *engine, bool *is_call);
