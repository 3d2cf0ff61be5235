// RegExp objects.
#pragma once

#include "frontend/regexp/program.h"
#include "runtime/objects/object.h"

// A source and flags, shared by the objects made from them.
typedef struct RegexpPattern {
  Record record;
  String *source;
  const RegexpProgram *program; // NULL until the first match. Points into a cell of bytes.
  Array *group_keys;            // The bits of a Key for each of the program's names.
  uint8_t flags;
} RegexpPattern;

// `lastIndex` is an ordinary property, the first, so that inline caches serve it.
typedef struct Regexp {
  Object object;
  RegexpPattern *pattern;
} Regexp;

// For a source that is known to be valid. A literal's site keeps the result.
RegexpPattern *regexp_pattern(Engine *engine, String *source, uint8_t flags);
// Never fails.
Regexp *regexp_create(Engine *engine, RegexpPattern *pattern);
// "/source/flags", without running any script.
String *regexp_describe(Engine *engine, const Regexp *regexp);
