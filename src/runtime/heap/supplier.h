// A thread that has the system clear the next chunk before a growing heap needs it. Private to the heap.
#pragma once

#include "support/base.h"

typedef struct Supplier Supplier;

// Address space for a chunk, in huge pages if asked. NULL if the system has none.
void *chunk_map(size_t size, bool huge_pages);

// NULL if there is no second core, no address space to spare, or no thread to be had.
Supplier *supplier_start(void);
// CHUNK_SIZE bytes of zeros, or NULL if none is ready. It never waits.
void *supplier_take(Supplier *supplier);
void supplier_stop(Supplier *supplier);
