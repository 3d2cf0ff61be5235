// Sets counts through calls, and takes the result into a pipeline of the host's own.
//
// expect: js:twice.0 is a valid function
#include "check.h"

#include <glowplug/optimizer.h>
#include <llvm-c/Analysis.h>
#include <llvm-c/Core.h>
#include <llvm-c/Transforms/PassBuilder.h>

int main(void) {
  GpError error;
  GpCompiler *compiler = gp_compiler_create();
  check_error(&error,
              gp_add_source(compiler, "twice.js",
                            "function next(x) { return x + 1 } function twice(x) { return next(next(x)) }",
                            GP_STRLEN, GP_SOURCE_MODULE, &error));
  GpFunction *next = gp_find_function(compiler, "next", &error),
             *twice = gp_find_function(compiler, "twice", &error);
  check_error(&error, next && twice);
  gp_set_invocation_count(twice, 1000);
  gp_set_invocation_count(next, 2000);
  check_error(&error, gp_set_call_count(twice, 0, next, 1000, &error) &&
                          gp_set_call_count(twice, 1, next, 1000, &error));

  LLVMContextRef context = LLVMContextCreate();
  GpGraph *graph = gp_graph_build(twice, GP_OPTIMIZED, &error);
  LLVMModuleRef module = graph ? gp_graph_module(graph, context, &error) : NULL;
  check_error(&error, module);
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  LLVMErrorRef failure = LLVMRunPasses(module, "default<O3>", NULL, options);
  if (failure ||
      LLVMVerifyFunction(LLVMGetNamedFunction(module, gp_graph_symbol(graph)), LLVMPrintMessageAction))
    return 1;
  printf("%s is a valid function\n", gp_graph_symbol(graph));

  LLVMDisposePassBuilderOptions(options);
  LLVMDisposeModule(module);
  LLVMContextDispose(context);
  gp_graph_destroy(graph);
  gp_compiler_destroy(compiler);
}
