// Proxies and bound functions: the objects that pass their operations on to a target.
#pragma once

#include "runtime/objects/function.h"

typedef struct Proxy {
  Function function; // `info` is used only if it is callable.
  Object *target;    // Both are NULL once it has been revoked.
  Object *handler;
} Proxy;

#define BOUND_PREFIX "bound "

typedef struct BoundFunction {
  Function function;
  Function *target;
  Value length;
  String *target_name; // NULL for the name that the target was made with.
  Value receiver;
  uint32_t argument_count;
  Value arguments[];
} BoundFunction;

static inline bool kind_is_proxy(CellKind kind) {
  return kind == CELL_PROXY || kind == CELL_CALLABLE_PROXY;
}

// ProxyCreate.
Proxy *proxy_create(Engine *engine, Value target, Value handler);
// What Function.prototype.bind gives.
Value bound_function_create(Engine *engine, Function *target, Value receiver, Arguments arguments);
COLD Value throw_revoked_proxy(Engine *engine, const char *operation);
