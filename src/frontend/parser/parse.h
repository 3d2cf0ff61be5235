// One pass over a script's source.
#pragma once

#include "frontend/frontend.h"
#include "frontend/scopes/function_record.h"

// A script whose functions come from its source.
typedef struct SourceScript {
  Script script; // First, so that it leads here.
  ScriptInterface interface;
  Arena arena; // For all that lives as long as the script.
  NameTable names;
  Map slot_indexes;
  VECTOR(FunctionRecord *) records;
  const uintptr_t *stack_limit;
  bool allows_natives;
} SourceScript;

typedef struct ParseFailure {
  DiagnosticKind kind;
  uint32_t start;
  uint32_t end;
  const char *message; // In the tree's arena.
} ParseFailure;

// Builds the tree of one function in `arena`. Its enclosing function must have been parsed. Parsing the
// top level, whose record must be the only one, checks the whole script and makes the other records.
FunctionTree *parse_record(SourceScript *script, FunctionRecord *record, Arena *arena, uintptr_t stack_limit,
                           ParseFailure *failure);
