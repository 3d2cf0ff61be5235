// What a script's tokens show of the files that it asks for and the names that it exports. Like Node's
// own search for exports, these know nothing of scopes.
#pragma once

#include "runtime/host/source.h"
#include "support/vector.h"

typedef struct ScannedRequest {
  const char *specifier;
  RequestKind kind;
  bool is_only_resolved; // By `require.resolve`.
} ScannedRequest;

typedef struct RequestScan {
  VECTOR(ScannedRequest) requests; // Static imports, and `import()` and `require` with a literal.
  bool uses_location;              // It computes a specifier, or asks for its own path.
} RequestScan;

RequestScan scan_requests(Arena *arena, const Script *script);
// For CommonJS. Gives `names` a property for each export, and lists the specifiers, as strings, whose
// exports it passes on. False if it has thrown.
bool scan_exports(Engine *engine, const Script *script, Object *names, ValueList *reexports);
