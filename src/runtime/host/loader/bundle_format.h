// A written bundle. Offsets count from its start, and each string ends in a zero.
#pragma once

#include "runtime/host/bundle.h"

enum : uint32_t { BUNDLE_MAGIC = 0x31425047 };

// Its name is relative to the top folder, or like "node:path".
typedef struct BundleFile {
  uint32_t name;
  uint32_t script; // BUNDLE_NO_SCRIPT for a file that is only bytes.
  uint32_t bytes;
  uint32_t size;
  uint32_t format;
} BundleFile;

// What a specifier resolved to, from one file to another.
typedef struct BundleLink {
  uint32_t from;
  uint32_t kind;
  uint32_t specifier;
  uint32_t to;
} BundleLink;

typedef struct BundleHeader {
  uint32_t magic;
  uint32_t image;
  uint32_t image_size;
  uint32_t files; // Sorted by name.
  uint32_t file_count;
  uint32_t links; // Sorted by `from`, `kind` and specifier.
  uint32_t link_count;
  uint32_t script_files; // Each script's index among the files.
  uint32_t entry_files;  // The same for each -I file, and then the main file.
  uint32_t entry_count;
  uint32_t way_to_top; // From the executable's folder. Empty if the program cannot tell where it is.
  uint16_t as_script;
  uint16_t as_module;
} BundleHeader;
