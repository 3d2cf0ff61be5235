// A fault in source text, put into words for its author.
#pragma once

#include "frontend/parser/parse.h"

void diagnostic_describe(Diagnostic *diagnostic, Script *script, const ParseFailure *failure);
