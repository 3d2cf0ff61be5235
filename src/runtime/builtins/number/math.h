// The functions of Math that differ from C's, for every tier to share.
#pragma once

#include "runtime/objects/builtin.h"

double math_round(double number);
double math_random(Engine *engine);

BUILTIN(math_sum_precise);
