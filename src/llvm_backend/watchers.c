#include "llvm_backend/watchers.h"

#include <fcntl.h>
#include <llvm-c/Core.h>
#include <llvm-c/ExecutionEngine.h>
#include <llvm-c/Object.h>
#include <llvm-c/OrcEE.h>
#include <stdio.h>
#include <unistd.h>

// LLVM's listeners work with this linker alone. One speaks gdb's JIT interface, and one writes perf's
// jitdump.
static LLVMOrcObjectLayerRef create_layer(void *data, LLVMOrcExecutionSessionRef session,
                                          const char *triple) {
  const JitWatchers *watchers = data;
  LLVMOrcObjectLayerRef layer = LLVMOrcCreateRTDyldObjectLinkingLayerWithSectionMemoryManager(session);
  LLVMOrcRTDyldObjectLinkingLayerRegisterJITEventListener(layer, LLVMCreateGDBRegistrationListener());
  // There is none unless LLVM was built with it.
  LLVMJITEventListenerRef dump = watchers->perf_dump ? LLVMCreatePerfJITEventListener() : NULL;
  if (dump) LLVMOrcRTDyldObjectLinkingLayerRegisterJITEventListener(layer, dump);
  return layer;
}

LLVMOrcLLJITBuilderRef watchers_builder(JitWatchers *watchers) {
  if (!watchers->any) return NULL;
  LLVMOrcLLJITBuilderRef builder = LLVMOrcCreateLLJITBuilder();
  LLVMOrcLLJITBuilderSetObjectLinkingLayerCreator(builder, create_layer, watchers);
  return builder;
}

// perf looks in /tmp and nowhere else. Anyone may have put a link there, so the file must be a new one.
int watchers_open_map(void) {
  char path[64];
  (void)snprintf(path, sizeof(path), "/tmp/perf-%d.map", getpid());
  unlink(path);
  return open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
}

void watchers_add_to_map(int map, const Buffer *object, const char *symbol, uint64_t address) {
  LLVMMemoryBufferRef bytes =
      LLVMCreateMemoryBufferWithMemoryRange(object->data, object->size, symbol, false);
  char *message = NULL;
  LLVMBinaryRef binary = LLVMCreateBinary(bytes, NULL, &message);
  LLVMSymbolIteratorRef entry = binary ? LLVMObjectFileCopySymbolIterator(binary) : NULL;
  for (; entry && !LLVMObjectFileIsSymbolIteratorAtEnd(binary, entry); LLVMMoveToNextSymbol(entry))
    if (strcmp(LLVMGetSymbolName(entry), symbol) == 0)
      dprintf(map, "%llx %llx %s\n", (unsigned long long)address,
              (unsigned long long)LLVMGetSymbolSize(entry), symbol);
  LLVMDisposeSymbolIterator(entry);
  LLVMDisposeBinary(binary);
  LLVMDisposeMessage(message);
  LLVMDisposeMemoryBuffer(bytes);
}
