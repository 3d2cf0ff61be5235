// Source text to a Script. All of the text is checked at once, and each function's bytecode is
// generated when script_load_body first asks for it. Function 0 is the top level:
//
//   classic, indirect eval  is called on the global object, over no context. Returns the completion value.
//   direct eval             is a closure over the caller's context. Returns the completion value.
//   CommonJS                takes exports, require, module, __filename and __dirname.
//   Function constructor    is like an indirect eval, and returns the new function.
#pragma once

#include "bytecode/script.h"

typedef struct ParseOptions {
  const char *path;   // Copied.
  const char *source; // UTF-8, in which lone surrogates are allowed. Copied.
  size_t source_size;
  ScriptKind kind;
  bool strict;        // Strict from the start, as a direct eval in strict code is.
  bool allow_natives; // Accept `%Name(arguments)`.
  // For a direct eval, the caller's scope. It must outlive the new script.
  const ScopeInfo *eval_scope;
  // Where to read the lowest address that the C stack may reach, now and whenever a body is loaded.
  // NULL allows half a megabyte.
  const uintptr_t *stack_limit;
} ParseOptions;

typedef enum DiagnosticKind : uint8_t { DIAGNOSTIC_SYNTAX_ERROR, DIAGNOSTIC_RANGE_ERROR } DiagnosticKind;

typedef struct Diagnostic {
  DiagnosticKind kind;
  SourceLocation location;
  char *message; // "Unexpected token ')'"
  char *excerpt; // "file:line:column", the line and a caret under the fault, each with its newline.
} Diagnostic;

// NULL on failure, and then the caller frees `diagnostic`.
Script *frontend_parse(const ParseOptions *options, Diagnostic *diagnostic);
// For the Function constructor and its kin. `options->source` is the body, `parameters` are joined by
// commas, and `flags` may have FUNCTION_GENERATOR and FUNCTION_ASYNC. The kind is SCRIPT_EVAL.
Script *frontend_parse_function(const ParseOptions *options, const char *parameters, size_t parameters_size,
                                uint16_t flags, Diagnostic *diagnostic);
void diagnostic_free(Diagnostic *diagnostic);
