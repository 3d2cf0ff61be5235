// Where a program's files come from. The host finds and loads every one through this, so an executable
// can serve its embedded files and pass the rest on to `disk_source`.
#pragma once

#include "runtime/interpreter/script.h"

typedef enum RequestKind : uint8_t {
  REQUEST_MAIN, // A path from the command line.
  REQUEST_REQUIRE,
  REQUEST_IMPORT,
} RequestKind;

typedef enum FileFormat : uint8_t { FORMAT_COMMONJS, FORMAT_MODULE, FORMAT_JSON } FileFormat;

typedef struct ResolvedFile {
  Buffer path; // Absolute. The caller frees it.
  FileFormat format;
} ResolvedFile;

// Each gives false or NULL if it has thrown. Node's built-in modules never reach these.
typedef struct ScriptSource {
  // `referrer` is the path of the file that asks, or NULL for the working directory.
  bool (*resolve)(Engine *engine, const char *specifier, const char *referrer, RequestKind kind,
                  ResolvedFile *file, void *data);
  LoadedScript *(*load)(Engine *engine, const char *path, ScriptKind kind, void *data);
  // The text of a JSON file.
  String *(*read)(Engine *engine, const char *path, void *data);
  void *data;
} ScriptSource;

extern const ScriptSource disk_source;
