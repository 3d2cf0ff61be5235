// What %GetOptimizationStatus gives: the bits of V8's OptimizationStatus, as Node 20 has them.
#pragma once

enum {
  STATUS_IS_FUNCTION = 1 << 0,
  // These three are about the engine, and not the function.
  STATUS_NEVER_OPTIMIZE = 1 << 1,
  STATUS_ALWAYS_OPTIMIZE = 1 << 2,
  STATUS_MAYBE_DEOPTED = 1 << 3,
  STATUS_OPTIMIZED = 1 << 4,
  STATUS_TOP_TIER = 1 << 6,
  STATUS_INTERPRETED = 1 << 7,
  STATUS_MARKED_FOR_OPTIMIZATION = 1 << 8,
  STATUS_OPTIMIZING_CONCURRENTLY = 1 << 10,
  STATUS_IS_EXECUTING = 1 << 11,
  STATUS_TOPMOST_FRAME_IS_TOP_TIER = 1 << 12,
  STATUS_TOPMOST_FRAME_IS_INTERPRETED = 1 << 16,
  STATUS_IS_LAZY = 1 << 18,
};
