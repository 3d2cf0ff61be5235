// Glowplug's optimizer, for C11 and C++: from JavaScript and a profile to a graph, LLVM IR and object code.
//
// Only gp_attach_optimizer needs an engine. LLVM is loaded when something is first to be compiled.
//
// A function that takes a GpError fills it, and gives false or NULL, when it fails. Nothing is printed. A
// compiler and all that came from it may be used by one thread at a time; compilers share nothing.
#ifndef GLOWPLUG_OPTIMIZER_H
#define GLOWPLUG_OPTIMIZER_H

#include "engine.h"

#ifdef __cplusplus
extern "C" {
#endif

// ---- As a JIT

// From now on the engine's hot functions are compiled on a background thread, which ends with the engine.
// Call it right after gp_engine_create. It fails for an engine that has a program or records a profile.
GP_API bool gp_attach_optimizer(GpEngine *engine, GpError *error);

// ---- A program

typedef struct GpCompiler GpCompiler;
typedef struct GpFunction GpFunction; // Lasts as long as its compiler.
typedef struct GpGraph GpGraph;

// Bytes from malloc, with a zero after them. The caller frees `data`, which is NULL after a failure.
typedef struct GpOutput {
  char *data;
  size_t size;
} GpOutput;

typedef enum GpSourceKind { GP_SOURCE_SCRIPT, GP_SOURCE_MODULE, GP_SOURCE_COMMONJS } GpSourceKind;

GP_API GpCompiler *gp_compiler_create(void);
// Destroy its graphs first. NULL is allowed.
GP_API void gp_compiler_destroy(GpCompiler *compiler);

// Adds one file; its imports are not followed. Both texts are copied. For a profile to match, `name` is the
// file's path from the main file's folder, or all names are absolute and the main file comes first.
GP_API bool gp_add_source(GpCompiler *compiler, const char *name, const char *source, size_t size,
                          GpSourceKind kind, GpError *error);
// The bytecode of all the files, for gp_add_image.
GP_API GpOutput gp_write_image(GpCompiler *compiler, GpError *error);
// Adds the files of an image from this version of Glowplug. It is copied. Only its header is checked: trust
// an image as you would native code.
GP_API bool gp_add_image(GpCompiler *compiler, const void *image, size_t size, GpError *error);

// Functions are numbered from 0 in source order, each file's top level first. NULL past the last.
GP_API GpFunction *gp_function_at(GpCompiler *compiler, size_t index);
// The first function with this name, as in "Point.prototype.add", or else whose name ends so, as in "add".
GP_API GpFunction *gp_find_function(GpCompiler *compiler, const char *name, GpError *error);
GP_API const char *gp_function_name(const GpFunction *function);

// ---- Its profile

// A compiler takes one profile, after its files, and before any count is set or graph built.
GP_API bool gp_read_profile(GpCompiler *compiler, const char *path, GpError *error);
GP_API bool gp_parse_profile(GpCompiler *compiler, const char *text, size_t size, GpError *error);
// The share of the profile's counts, from 0 to 1, that belong to functions which have not changed since.
GP_API double gp_profile_match(const GpCompiler *compiler);

typedef struct GpCallSite {
  uint32_t line;   // From 1.
  uint32_t column; // From 1.
  uint64_t count;
} GpCallSite;

GP_API uint64_t gp_invocation_count(const GpFunction *function);
// A function's calls and constructions, from 0, in the order of its bytecode. False past the last.
GP_API bool gp_call_site(const GpFunction *function, size_t index, GpCallSite *site);

// A profile may also be made, or adjusted, through these two. Where a function had no feedback, all but its
// calls is taken to run once for each invocation, on any values, and to branch both ways equally.
GP_API void gp_set_invocation_count(GpFunction *function, uint64_t count);
// Says that the site called `target` so many times, in addition to its other targets. A NULL target stands
// for all that the site's feedback does not name.
GP_API bool gp_set_call_count(GpFunction *function, size_t site, GpFunction *target, uint64_t count,
                              GpError *error);

// ---- Inlining

// Sizes are in bytes of bytecode that ran.
typedef struct GpInliningPolicy {
  uint32_t budget;          // For all the callees of one function. 0 inlines nothing.
  uint32_t max_callee_size; // No larger callee is inlined.
  uint32_t tiny_size;       // A callee this small is inlined however rare, and may use the budget twice over.
  uint32_t max_depth;
  double min_frequency; // No rarer call is inlined.
} GpInliningPolicy;

GP_API GpInliningPolicy gp_inlining_policy(const GpCompiler *compiler);
// For the graphs that are built from now on.
GP_API void gp_set_inlining_policy(GpCompiler *compiler, GpInliningPolicy policy);

// ---- Graphs

typedef enum GpStage {
  GP_AS_WRITTEN, // Nothing inlined, and one node for every call in the source, reached or not.
  GP_OPTIMIZED   // Inlined and after all passes: what LLVM is given.
} GpStage;

typedef struct GpNode {
  uint32_t id;
  const char *op;         // "Call", "Construct", "Phi", "Guard" and so on. Only the first two are stable.
  const uint32_t *inputs; // The ids of other nodes.
  uint32_t input_count;
  uint32_t block; // GP_NO_BLOCK for a constant or a parameter.
  uint32_t line;  // Both 0 for a node that stands for no place in the source.
  uint32_t column;
  bool is_call; // A call or construction in the source. The rest is only for those.
  uint64_t count;
  double frequency;   // Calls for each invocation of the graph's function, through any inlined calls.
  const char *target; // The commonest callee, or NULL.
} GpNode;

#define GP_NO_BLOCK UINT32_MAX

// A call that was considered for inlining. Those inside an inlined callee follow it, one level deeper.
typedef struct GpInlining {
  const char *target;
  uint32_t depth; // 1 for a call in the graph's own function.
  double frequency;
  bool inlined;
  const char *reason; // "hot", "tiny", "rare", "too large", "over budget" and so on.
} GpInlining;

// A function without feedback gets generic code. One that uses `with` or direct `eval` fails.
GP_API GpGraph *gp_graph_build(GpFunction *function, GpStage stage, GpError *error);
// NULL is allowed.
GP_API void gp_graph_destroy(GpGraph *graph);
// Both arrays last as long as the graph. A node comes after its inputs, except for a loop's phis.
GP_API const GpNode *gp_graph_nodes(const GpGraph *graph, size_t *count);
GP_API const GpInlining *gp_graph_inlining(const GpGraph *graph, size_t *count);

// ---- Code
//
// These take a GP_OPTIMIZED graph, and may be called any number of times. The code is one function, which
// calls the runtime's helpers by name: it is for study and for a pipeline of your own. Code for an engine to
// load comes from `glowplug compile --emit object`.

typedef enum GpFormat {
  GP_FORMAT_GRAPH,
  GP_FORMAT_IR,
  GP_FORMAT_OPTIMIZED_IR,
  GP_FORMAT_ASSEMBLY,
  GP_FORMAT_OBJECT
} GpFormat;

// The name of the graph's function in its code.
GP_API const char *gp_graph_symbol(const GpGraph *graph);
// GP_FORMAT_GRAPH is the graph as text, at either stage. `cpu` is NULL for x86-64-v2, "native", or a name
// that `glowplug compile --cpu` takes.
GP_API GpOutput gp_graph_emit(GpGraph *graph, GpFormat format, const char *cpu, GpError *error);

struct LLVMOpaqueContext;
struct LLVMOpaqueModule;

// An LLVMModuleRef, before any of LLVM's passes, in the caller's LLVMContextRef. The caller disposes of it,
// and must be linked with the shared libLLVM of the major version that gp_llvm_version gives.
GP_API struct LLVMOpaqueModule *gp_graph_module(GpGraph *graph, struct LLVMOpaqueContext *context,
                                                GpError *error);
GP_API unsigned gp_llvm_version(void);

#ifdef __cplusplus
}
#endif

#endif
