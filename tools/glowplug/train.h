// Training runs, for compile --train.
#pragma once

#include "program.h"

// Records each run, working beside `output`, and merges the profiles with the one in `options`, if any.
// Gives the result as an open file with no name, which nothing can leave behind, or -1.
int train(const ProgramOptions *options, StringList runs, const char *output, Buffer *error);
