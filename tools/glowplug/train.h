// `compile --train`: recording in child processes.
#pragma once

#include "program.h"

// Runs the program once for each list of arguments, and writes to `path` the profiles merged with one another
// and with any that `options` names.
bool train(const ProgramOptions *options, StringList runs, const char *path, Buffer *error);
