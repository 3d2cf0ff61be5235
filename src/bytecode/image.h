// Scripts as one position-independent blob, which is used where it lies. Opening a script costs only
// its interface; each function and body is decoded when first asked for, and its code, texts, slots,
// handlers and positions point into the blob.
//
// A blob is trusted like the native code beside it: only its header is checked.
#pragma once

#include "bytecode/script.h"

enum { IMAGE_ALIGNMENT = 8 };

// Loads every body and fills the empty `image`. The same scripts always give the same bytes. False if
// a body cannot be loaded or the image would pass 4 GB.
bool image_write(Buffer *image, Script *const *scripts, uint32_t script_count);
// 0 unless this is a whole image from this version of Glowplug.
uint32_t image_script_count(const void *image, size_t size);
// A new Script each time, for script_free. The image must be aligned, and outlive the script.
Script *image_open_script(const void *image, uint32_t index);
