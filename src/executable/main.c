// Where every compiled executable starts. `glowplug compile` supplies the symbols that are declared here.
#include "runtime/host/bundle.h"
#include "runtime/native/process.h"

#include <stdio.h>

enum { EXIT_USAGE = 2 };

extern const char gp_program_bundle[];
extern const uint64_t gp_program_bundle_size;
extern const NativeImage gp_program_image;
extern Code *const gp_program_code[];

// Brings every helper into the runtime's object. The final link drops those that the program does not call.
const void *const *const executable_helpers = native_helpers;

int main(int count, char **words) {
  RunOptions options = {.arguments = (const char *const *)words + 1, .argument_count = (uint32_t)count - 1};
  Buffer error = {};
  if (!run_options_parse_environment(&options, &error)) {
    fprintf(stderr, "%s: %s\n", words[0], buffer_string(&error));
    return EXIT_USAGE;
  }
  const ScriptSource *source = bundle_open(gp_program_bundle, gp_program_bundle_size, NULL, &options);
  NativeProgram program = native_bundled_program(&gp_program_image, gp_program_code);
  native_run(&(NativeProcess){&options, source, NULL, &program});
}
