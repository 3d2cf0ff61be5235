#include "runtime/host/options.h"

#define FIELD(name) offsetof(RunOptions, name)

const Option run_source_options[] = {
    {"--script", OPTION_FLAG, FIELD(as_script), NULL, "take FILE as a classic global script"},
    {"--module", OPTION_FLAG, FIELD(as_module), NULL, "take FILE as an ES module"},
    {"-I", OPTION_LIST, FIELD(includes), "FILE", "run this classic script first; may be repeated"},
    {"-e", OPTION_STRING, FIELD(code), "CODE", "run this code instead of a file"},
    {"--test262", OPTION_FLAG, FIELD(test262), NULL, "define the conformance suite's $262"},
    {},
};

const Option run_engine_options[] = {
    {"--no-opt", OPTION_FLAG, FIELD(no_opt), NULL, "interpret only"},
    {"--always-opt", OPTION_FLAG, FIELD(always_opt), NULL, "compile each function before its first call"},
    {"--deopt-every", OPTION_INTEGER, FIELD(deopt_every), "N", "force a deoptimization at every Nth chance"},
    {"--gc-every", OPTION_INTEGER, FIELD(gc_every), "N", "collect at every Nth allocation"},
    {"--allow-natives-syntax", OPTION_FLAG, FIELD(allow_natives_syntax), NULL,
     "accept %OptimizeFunctionOnNextCall and its kin"},
    {"--trace-opt", OPTION_FLAG, FIELD(trace_opt), NULL, "report each compilation"},
    {"--trace-deopt", OPTION_FLAG, FIELD(trace_deopt), NULL, "report each failed guard"},
    {"--stats", OPTION_FLAG, FIELD(stats), NULL, "report time and deoptimizations at exit"},
    {"--max-heap", OPTION_INTEGER, FIELD(max_heap), "MB", "limit the heap"},
    {"--max-stack", OPTION_INTEGER, FIELD(max_stack), "KB", "limit the stack"},
    {"--timeout", OPTION_NUMBER, FIELD(timeout), "SECONDS", "limit the running time"},
    {},
};

const Option run_record_options[] = {
    {"--record", OPTION_STRING, FIELD(record), "PROFILE", "write a profile at exit"},
    {},
};

bool run_options_finish(RunOptions *options, StringList operands, Buffer *error) {
  options->arguments = operands.items;
  options->argument_count = operands.count;
  if (!options->code && operands.count) {
    options->file = *options->arguments++;
    options->argument_count--;
  }
  const char *fault = !options->code && !options->file           ? "no FILE given"
                      : options->as_script && options->as_module ? "give --script or --module, not both"
                      : options->no_opt && options->always_opt   ? "give --no-opt or --always-opt, not both"
                                                                 : NULL;
  if (fault) buffer_append_string(error, fault);
  return !fault;
}

bool run_options_parse_environment(RunOptions *options, Buffer *error) {
  const char *text = getenv("GLOWPLUG_OPTIONS");
  if (!text) return true;
  // The options point into this for as long as the process runs.
  Arena arena = {};
  StringList words = {};
  options_split(&arena, text, &words);
  const OptionGroup groups[] = {{run_engine_options, options}, {run_record_options, options}, {}};
  StringList operands = {};
  bool is_valid = options_parse(groups, (char *const *)words.items, (int)words.count, true, &operands, error);
  if (is_valid && operands.count) buffer_format(error, "'%s' is not an option", operands.items[0]);
  is_valid &= !operands.count;
  if (!is_valid) buffer_append_string(error, " (in GLOWPLUG_OPTIONS)");
  VECTOR_FREE(&operands);
  return is_valid;
}
