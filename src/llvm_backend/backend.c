// Modules, LLVM's passes, and object files.
#include "llvm_backend/lowering.h"

#include <dlfcn.h>
#include <llvm-c/Analysis.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/Target.h>
#include <llvm-c/TargetMachine.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <sys/stat.h>
#include <threads.h>

static const char triple[] = "x86_64-unknown-linux-gnu";

// The graph has already done what needs knowledge of JavaScript, so a few cheap passes are enough.
static const char full_pipeline[] =
    "function(sroa,early-cse<memssa>,simplifycfg,instcombine<no-verify-fixpoint>,"
    "jump-threading,loop-mssa(licm),simplifycfg,sink)";
static const char quick_pipeline[] = "function(sroa,simplifycfg)";

static void initialize_target(void) {
  LLVMInitializeX86TargetInfo();
  LLVMInitializeX86Target();
  LLVMInitializeX86TargetMC();
  LLVMInitializeX86AsmPrinter();
}

static void initialize(void) {
  static once_flag once = ONCE_FLAG_INIT;
  call_once(&once, initialize_target);
}

bool llvm_succeeded(LLVMErrorRef failure, Buffer *error) {
  if (!failure) return true;
  char *message = LLVMGetErrorMessage(failure);
  buffer_append_string(error, message);
  LLVMDisposeErrorMessage(message);
  return false;
}

static void take_message(Buffer *output, char *message) {
  if (message) buffer_append_string(output, message);
  LLVMDisposeMessage(message);
}

// LLVM's C interface cannot be asked, and ends the process for a name that it does not know.
static bool knows_cpu(const char *cpu) {
  static const char *const names[] = {
      "native",      "x86-64-v2",      "x86-64-v3",      "x86-64-v4", "nehalem",   "westmere",
      "sandybridge", "ivybridge",      "haswell",        "broadwell", "skylake",   "skylake-avx512",
      "cascadelake", "icelake-client", "icelake-server", "tigerlake", "alderlake", "sapphirerapids",
      "znver1",      "znver2",         "znver3",         "znver4"};
  for (size_t index = 0; index < COUNT_OF(names); index++)
    if (strcmp(cpu, names[index]) == 0) return true;
  return false;
}

static LLVMTargetMachineRef open_target(const Lowering *lowering, const char *cpu,
                                        LLVMCodeGenOptLevel level) {
  LLVMTargetRef target = LLVMGetTargetFromName("x86-64");
  bool is_native = cpu && strcmp(cpu, "native") == 0;
  char *name = is_native ? LLVMGetHostCPUName() : NULL,
       *features = is_native ? LLVMGetHostCPUFeatures() : NULL;
  LLVMTargetMachineRef machine =
      LLVMCreateTargetMachine(target, triple,
                              name  ? name
                              : cpu ? cpu
                                    : "x86-64-v2",
                              features ? features : "", level, LLVMRelocPIC, LLVMCodeModelSmall);
  LLVMDisposeMessage(name);
  LLVMDisposeMessage(features);
  LLVMTargetDataRef layout = LLVMCreateTargetDataLayout(machine);
  LLVMSetTarget(lowering->module, triple);
  LLVMSetModuleDataLayout(lowering->module, layout);
  LLVMDisposeTargetData(layout);
  return machine;
}

static bool emit_code(const Lowering *lowering, LLVMTargetMachineRef machine, LLVMCodeGenFileType type,
                      Buffer *output) {
  char *message = NULL;
  LLVMMemoryBufferRef code;
  if (LLVMTargetMachineEmitToMemoryBuffer(machine, lowering->module, type, &message, &code)) {
    take_message(output, message);
    return false;
  }
  buffer_append(output, LLVMGetBufferStart(code), LLVMGetBufferSize(code));
  LLVMDisposeMemoryBuffer(code);
  return true;
}

static const char *pipeline_of(const BackendJob *job) {
  return job->is_quick ? quick_pipeline : full_pipeline;
}

// Tells one build of the library that holds `address` from another.
static bool describe_library(Buffer *inputs, const void *address) {
  Dl_info library;
  struct stat file;
  if (!dladdr(address, &library) || stat(library.dli_fname, &file) != 0) return false;
  buffer_format(inputs, "\n%ld %ld.%ld\n", file.st_size, file.st_mtim.tv_sec, file.st_mtim.tv_nsec);
  return true;
}

static bool recall(const Lowering *lowering, const BackendJob *job, LLVMTargetMachineRef machine,
                   Buffer *output) {
  Buffer inputs = {};
  buffer_format(&inputs, "%d %d %s ", job->output, job->is_quick, pipeline_of(job));
  take_message(&inputs, LLVMGetTargetMachineCPU(machine));
  take_message(&inputs, LLVMGetTargetMachineFeatureString(machine));
  bool is_known = describe_library(&inputs, triple) && describe_library(&inputs, (const void *)LLVMRunPasses);
  LLVMMemoryBufferRef bitcode = LLVMWriteBitcodeToMemoryBuffer(lowering->module);
  buffer_append(&inputs, LLVMGetBufferStart(bitcode), LLVMGetBufferSize(bitcode));
  LLVMDisposeMemoryBuffer(bitcode);
  bool recalled = is_known && job->recall(job->recall_data, &inputs, output);
  buffer_free(&inputs);
  return recalled;
}

static bool optimize(const Lowering *lowering, const BackendJob *job, LLVMTargetMachineRef machine,
                     Buffer *error) {
#ifndef NDEBUG
  LLVMVerifyModule(lowering->module, LLVMAbortProcessAction, NULL);
#endif
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  bool succeeded = llvm_succeeded(LLVMRunPasses(lowering->module, pipeline_of(job), machine, options), error);
  LLVMDisposePassBuilderOptions(options);
  return succeeded;
}

static bool generate(const Lowering *lowering, const BackendJob *job, LLVMTargetMachineRef machine,
                     Buffer *output) {
  if (job->output != OUTPUT_IR && !optimize(lowering, job, machine, output)) return false;
  if (job->output == OUTPUT_OBJECT || job->output == OUTPUT_ASSEMBLY)
    return emit_code(lowering, machine, job->output == OUTPUT_OBJECT ? LLVMObjectFile : LLVMAssemblyFile,
                     output);
  take_message(output, LLVMPrintModuleToString(lowering->module));
  return true;
}

// Backtraces need unwind tables. --stats tells native code by its section, in whose name perf wants "text".
static void show_to_tools(const Lowering *lowering, const BackendJob *job) {
  enum { ASYNCHRONOUS = 2 };
  static const char name[] = "uwtable";
  if (job->is_for_linker) LLVMSetSection(lowering->function, "glowplug_native_text");
  if (!job->is_for_linker && !job->has_unwind_tables) return;
  LLVMAddAttributeAtIndex(lowering->function, LLVMAttributeFunctionIndex,
                          LLVMCreateEnumAttribute(lowering->context,
                                                  LLVMGetEnumAttributeKindForName(name, sizeof(name) - 1),
                                                  ASYNCHRONOUS));
}

static bool compile(const BackendJob *job, Buffer *output) {
  initialize();
  Lowering lowering = {.ignores_weights = job->ignores_weights, .shares_tables = job->is_for_linker};
  lowering_open(&lowering);
  LLVMTargetMachineRef machine =
      open_target(&lowering, job->cpu, job->is_quick ? LLVMCodeGenLevelNone : LLVMCodeGenLevelDefault);
  lines_open(&lowering, job);
  for (BackendUnit *unit = job->units; unit < job->units + job->unit_count; unit++) {
    lower_function(&lowering, unit->graph, unit->symbol);
    show_to_tools(&lowering, job);
    unit->description = describe_unit(unit->graph);
  }
  lines_close(&lowering);
  bool succeeded =
      (job->recall && recall(&lowering, job, machine, output)) || generate(&lowering, job, machine, output);
  LLVMDisposeTargetMachine(machine);
  lowering_close(&lowering);
  return succeeded;
}

static Ir data_constant(const Lowering *lowering, const BackendData *data) {
  if (!data->unit_symbols) return LLVMConstStringInContext2(lowering->context, data->bytes, data->size, true);
  Ir *addresses = (Ir *)memory_allocate(data->size * sizeof(Ir));
  for (size_t index = 0; index < data->size; index++)
    addresses[index] = LLVMAddFunction(lowering->module, data->unit_symbols[index], lowering->types.code);
  Ir table = LLVMConstArray2(lowering->types.pointer, addresses, data->size);
  free((void *)addresses);
  return table;
}

static bool emit_data(const BackendData *data, uint32_t count, Buffer *output) {
  initialize();
  Lowering lowering = {};
  lowering_open(&lowering);
  LLVMTargetMachineRef machine = open_target(&lowering, NULL, LLVMCodeGenLevelNone);
  for (const BackendData *item = data; item < data + count; item++) {
    Ir constant = data_constant(&lowering, item),
       global = LLVMAddGlobal(lowering.module, LLVMTypeOf(constant), item->symbol);
    LLVMSetInitializer(global, constant);
    LLVMSetGlobalConstant(global, true);
    LLVMSetAlignment(global, 16);
  }
  bool succeeded = emit_code(&lowering, machine, LLVMObjectFile, output);
  LLVMDisposeTargetMachine(machine);
  lowering_close(&lowering);
  return succeeded;
}

static BackendJit *create_jit(const void *const *helpers, JitWatchers watchers, Buffer *error) {
  initialize();
  return jit_create(helpers, watchers, error);
}

static void *parse_module(void *context, const Buffer *ir, Buffer *error) {
  LLVMModuleRef module = NULL;
  char *message = NULL;
  LLVMParseIRInContext(context, LLVMCreateMemoryBufferWithMemoryRangeCopy(ir->data, ir->size, "glowplug"),
                       &module, &message);
  take_message(error, message);
  return module;
}

__attribute__((visibility("default"))) const Backend gp_llvm_backend = {
    compile, emit_data, knows_cpu, create_jit, jit_load, jit_destroy, parse_module};
