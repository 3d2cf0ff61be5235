// Loads the same object files that an executable links, through ORC. Their pages are made executable
// only after they have stopped being writable.
#include "llvm_backend/lowering.h"

#include <llvm-c/LLJIT.h>

BackendJit *jit_create(const void *const *helpers, Buffer *error) {
  LLVMOrcLLJITRef jit;
  if (!llvm_succeeded(LLVMOrcCreateLLJIT(&jit, NULL), error)) return NULL;
  LLVMOrcCSymbolMapPair symbols[HELPER_COUNT];
  for (int helper = 0; helper < HELPER_COUNT; helper++)
    symbols[helper] =
        (LLVMOrcCSymbolMapPair){LLVMOrcLLJITMangleAndIntern(jit, helper_info[helper].symbol),
                                {(uintptr_t)helpers[helper],
                                 {LLVMJITSymbolGenericFlagsExported | LLVMJITSymbolGenericFlagsCallable}}};
  if (llvm_succeeded(LLVMOrcJITDylibDefine(LLVMOrcLLJITGetMainJITDylib(jit),
                                           LLVMOrcAbsoluteSymbols(symbols, HELPER_COUNT)),
                     error))
    return (BackendJit *)jit;
  jit_destroy((BackendJit *)jit);
  return NULL;
}

void *jit_load(BackendJit *handle, const Buffer *object, const char *symbol, Buffer *error) {
  LLVMOrcLLJITRef jit = (LLVMOrcLLJITRef)handle;
  LLVMMemoryBufferRef copy = LLVMCreateMemoryBufferWithMemoryRangeCopy(object->data, object->size, symbol);
  LLVMOrcExecutorAddress address = 0;
  if (llvm_succeeded(LLVMOrcLLJITAddObjectFile(jit, LLVMOrcLLJITGetMainJITDylib(jit), copy), error))
    llvm_succeeded(LLVMOrcLLJITLookup(jit, &address, symbol), error);
  return (void *)(uintptr_t)address;
}

void jit_destroy(BackendJit *jit) {
  LLVMConsumeError(LLVMOrcDisposeLLJIT((LLVMOrcLLJITRef)jit));
}
