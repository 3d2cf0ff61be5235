// Loads the same object files that an executable links, through ORC. Their pages are made executable
// only after they have stopped being writable.
#include "llvm_backend/lowering.h"
#include "llvm_backend/watchers.h"

#include <unistd.h>

struct BackendJit {
  LLVMOrcLLJITRef loader;
  int perf_map; // Or -1.
};

BackendJit *jit_create(const void *const *helpers, JitWatchers watchers, Buffer *error) {
  LLVMOrcLLJITRef jit;
  if (!llvm_succeeded(LLVMOrcCreateLLJIT(&jit, watchers_builder(&watchers)), error)) return NULL;
  BackendJit *handle = memory_allocate(sizeof(BackendJit));
  *handle = (BackendJit){jit, watchers.perf_map ? watchers_open_map() : -1};
  LLVMOrcCSymbolMapPair symbols[HELPER_COUNT];
  for (int helper = 0; helper < HELPER_COUNT; helper++)
    symbols[helper] =
        (LLVMOrcCSymbolMapPair){LLVMOrcLLJITMangleAndIntern(jit, helper_info[helper].symbol),
                                {(uintptr_t)helpers[helper],
                                 {LLVMJITSymbolGenericFlagsExported | LLVMJITSymbolGenericFlagsCallable}}};
  if (llvm_succeeded(LLVMOrcJITDylibDefine(LLVMOrcLLJITGetMainJITDylib(jit),
                                           LLVMOrcAbsoluteSymbols(symbols, HELPER_COUNT)),
                     error))
    return handle;
  jit_destroy(handle);
  return NULL;
}

void *jit_load(BackendJit *handle, const Buffer *object, const char *symbol, Buffer *error) {
  LLVMOrcLLJITRef jit = handle->loader;
  LLVMMemoryBufferRef copy = LLVMCreateMemoryBufferWithMemoryRangeCopy(object->data, object->size, symbol);
  LLVMOrcExecutorAddress address = 0;
  if (llvm_succeeded(LLVMOrcLLJITAddObjectFile(jit, LLVMOrcLLJITGetMainJITDylib(jit), copy), error))
    llvm_succeeded(LLVMOrcLLJITLookup(jit, &address, symbol), error);
  if (address && handle->perf_map >= 0) watchers_add_to_map(handle->perf_map, object, symbol, address);
  return (void *)(uintptr_t)address;
}

void jit_destroy(BackendJit *jit) {
  LLVMConsumeError(LLVMOrcDisposeLLJIT(jit->loader));
  if (jit->perf_map >= 0) close(jit->perf_map);
  free(jit);
}
