// Where a program's files come from. The host finds and loads every one through this, so an executable
// can serve its embedded files and pass the rest on to `disk_source`.
#pragma once

#include "runtime/interpreter/script.h"

typedef enum RequestKind : uint8_t {
  REQUEST_MAIN, // A path from the command line.
  REQUEST_REQUIRE,
  REQUEST_IMPORT,
} RequestKind;

typedef enum FileFormat : uint8_t {
  FORMAT_FAILED, // An exception is pending.
  FORMAT_COMMONJS,
  FORMAT_MODULE,
  FORMAT_EITHER, // CommonJS, unless only a module could have its syntax.
  FORMAT_JSON,
} FileFormat;

typedef enum FileKind : uint8_t { FILE_ABSENT, FILE_REGULAR, FILE_FOLDER } FileKind;

// Paths are absolute, or like "node:fs". NULL means that an exception is pending.
typedef struct ScriptSource {
  // `referrer` is the path of the file that asks, or NULL for the working directory.
  const char *(*resolve)(Engine *engine, const char *specifier, const char *referrer, RequestKind kind,
                         void *data);
  FileFormat (*format)(Engine *engine, const char *path, RequestKind kind, void *data);
  FileKind (*probe)(const char *path, void *data);
  LoadedScript *(*load)(Engine *engine, const char *path, ScriptKind kind, void *data);
  // Optional: the bytes of a file that is carried, or NULL with nothing thrown.
  const char *(*embedded)(Engine *engine, const char *path, size_t *size, void *data);
  void *data;
} ScriptSource;

extern const ScriptSource disk_source;
