// The part of the back end that is linked into its user.
#include "llvm_backend/backend.h"

#include <dlfcn.h>

const Backend *backend_load(Buffer *error) {
  void *library = dlopen("libglowplug-llvm.so", RTLD_LAZY | RTLD_LOCAL);
  const Backend *backend = library ? dlsym(library, "gp_llvm_backend") : NULL;
  if (!backend) buffer_format(error, "cannot load the LLVM back end: %s", dlerror());
  return backend;
}

char *backend_symbol(Arena *arena, const Graph *graph, uint32_t number) {
  static const char *const kinds[] = {"", ".generic", ".loop"};
  enum { LONGEST_NAME = 100 };
  Buffer name = {};
  function_describe(&name, graph->function);
  name.size = MIN(name.size, (size_t)LONGEST_NAME);
  // Linkers give `@` a meaning, and a name may hold anything.
  for (char *byte = name.data; byte < name.data + name.size; byte++)
    if (*byte <= ' ' || *byte == '@' || *byte == '"' || *byte == '\\') *byte = '_';
  char *symbol = arena_format(arena, "js:%s%s.%u", buffer_string(&name), kinds[graph->options.kind], number);
  buffer_free(&name);
  return symbol;
}
