// Scripts in an engine: compiling source, and running top levels.
#pragma once

#include "frontend/frontend.h"
#include "runtime/objects/function.h"

typedef struct Module Module;

// A Script's counterpart in one engine. It dies with its last closure, and then frees the Script.
struct LoadedScript {
  Record record;
  Script *script;
  Template **templates; // By function index; each NULL until first needed.
  LoadedScript *parent; // For eval code, the script that called eval, if any.
  Module *module;       // NULL unless it is a module.
  void *tier;           // For the hooks' own use.
};

// Tells the collector of a guess at its text, names and bytecode, so that many small scripts bring on a
// collection.
void script_note_memory(Engine *engine, const Script *script);
// Takes ownership of the script.
LoadedScript *script_load(Engine *engine, Script *script);
// Parses and loads, with the engine's own stack limit and natives syntax. NULL after a SyntaxError, whose
// place error_source_excerpt gives.
LoadedScript *script_compile(Engine *engine, ParseOptions options);
// Adds those two to options for the frontend.
ParseOptions script_complete_options(Engine *engine, ParseOptions options);
// Throws the error that a diagnostic describes, and frees the diagnostic.
Value script_throw_diagnostic(Engine *engine, Diagnostic *diagnostic);
// The top level as a function. For CommonJS, call it with the five arguments.
Closure *script_closure(Engine *engine, LoadedScript *script);
// Runs a classic script, and gives its completion value. It runs no jobs.
Value script_run(Engine *engine, LoadedScript *script);

// The file that eval code came from, or else the script itself.
static inline LoadedScript *script_outermost(LoadedScript *script) {
  while (script->parent) script = script->parent;
  return script;
}
