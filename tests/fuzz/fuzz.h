// What libFuzzer calls with each input. A target aborts, or is stopped by a sanitizer, to report a fault.
#pragma once

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
