// Line tables, which tie instructions to the source for debuggers, profilers and dumps.
#include "llvm_backend/lowering.h"

#include <llvm-c/DebugInfo.h>

static LLVMMetadataRef file_of(const Lowering *lowering, const Script *script) {
  return LLVMDIBuilderCreateFile(lowering->lines.builder, script->path, strlen(script->path), "", 0);
}

void lines_open(Lowering *lowering, const BackendJob *job) {
  static const char version[] = "Debug Info Version";
  if (!job->unit_count || (!job->has_lines && !job->positions)) return;
  lowering->lines = (Lines){LLVMCreateDIBuilder(lowering->module), job->positions};
  LLVMDIBuilderCreateCompileUnit(lowering->lines.builder, LLVMDWARFSourceLanguageC,
                                 file_of(lowering, job->units->graph->function->script), "Glowplug",
                                 strlen("Glowplug"), true, "", 0, 0, "", 0, LLVMDWARFEmissionLineTablesOnly,
                                 0, false, false, "", 0, "", 0);
  LLVMAddModuleFlag(lowering->module, LLVMModuleFlagBehaviorWarning, version, sizeof(version) - 1,
                    LLVMValueAsMetadata(ir_int32(lowering, (int32_t)LLVMDebugMetadataVersion())));
}

void lines_close(Lowering *lowering) {
  if (!lowering->lines.builder) return;
  LLVMDIBuilderFinalize(lowering->lines.builder);
  LLVMDisposeDIBuilder(lowering->lines.builder);
  map_free(&lowering->lines.known);
}

static LLVMMetadataRef create_scope(const Lowering *lowering, const BytecodeFunction *function) {
  LLVMDIBuilderRef builder = lowering->lines.builder;
  LLVMMetadataRef file = file_of(lowering, function->script);
  uint32_t line =
      lowering->lines.positions ? 0 : script_locate(function->script, function->source_start).line;
  Buffer name = {};
  function_describe(&name, function);
  LLVMMetadataRef scope =
      LLVMDIBuilderCreateFunction(builder, file, name.data, name.size, "", 0, file, line,
                                  LLVMDIBuilderCreateSubroutineType(builder, file, NULL, 0, LLVMDIFlagZero),
                                  true, true, line, LLVMDIFlagZero, true);
  buffer_free(&name);
  return scope;
}

static LLVMMetadataRef find_known(const Lowering *lowering, const void *key) {
  return (LLVMMetadataRef)(uintptr_t)map_get(&lowering->lines.known, (uintptr_t)key);
}

static LLVMMetadataRef remember(Lowering *lowering, const void *key, LLVMMetadataRef metadata) {
  map_put(&lowering->lines.known, (uintptr_t)key, (uintptr_t)metadata);
  return metadata;
}

static LLVMMetadataRef location_of(Lowering *lowering, const Position *position) {
  LLVMMetadataRef location = find_known(lowering, position), scope = LLVMGetSubprogram(lowering->function),
                  caller = NULL;
  if (location) return location;
  BytecodeFunction *function = position->function;
  SourceLocation place = {};
  if (lowering->lines.positions) {
    VECTOR_PUSH(lowering->lines.positions, position);
    place.line = lowering->lines.positions->count;
  } else {
    place = script_locate(function->script, body_source_offset(function->body, position->offset));
    if (position->caller) {
      caller = location_of(lowering, position->caller);
      scope =
          find_known(lowering, function) ?: remember(lowering, function, create_scope(lowering, function));
    }
  }
  return remember(
      lowering, position,
      LLVMDIBuilderCreateDebugLocation(lowering->context, place.line, place.column, scope, caller));
}

void lines_start_function(Lowering *lowering) {
  if (lowering->lines.builder)
    LLVMSetSubprogram(lowering->function, create_scope(lowering, lowering->graph->function));
  lines_move_to(lowering, NULL);
}

void lines_move_to(Lowering *lowering, const Position *position) {
  if (!lowering->lines.builder) return;
  LLVMSetCurrentDebugLocation2(
      lowering->builder, position
                             ? location_of(lowering, position)
                             : LLVMDIBuilderCreateDebugLocation(lowering->context, 0, 0,
                                                                LLVMGetSubprogram(lowering->function), NULL));
}
