// Node's Buffer, for C code.
#pragma once

#include "runtime/host/encoding.h"
#include "runtime/objects/typed_array.h"

// Zeroed. NULL if it has thrown.
TypedArray *node_buffer_create(Engine *engine, uint64_t size);
// Undefined and null mean UTF-8. ENCODING_UNKNOWN if it has thrown.
Encoding node_buffer_encoding(Engine *engine, Value name);
