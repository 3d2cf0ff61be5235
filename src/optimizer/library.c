// What makes a compiled program loadable by any engine of this version: the GpProgram of runtime/api/api.h,
// and a stub for each helper. The stubs jump through the table of the engine that loads the program, so the
// program names no symbol of the engine's library.
#include "optimizer/ahead.h"
#include "runtime/api/attachment.h"

#include <inttypes.h>

void ahead_write_glue(Buffer *assembly, const char *name) {
  // No calling convention that a helper uses passes anything in r11, or preserves it.
  for (int helper = 0; helper < HELPER_COUNT; helper++)
    buffer_format(
        assembly,
        ".text\n.globl %1$s\n.type %1$s, @function\n%1$s:\nmovq helpers(%%rip), %%r11\njmp *%2$d(%%r11)\n",
        helper_info[helper].symbol, helper * (int)sizeof(void *));
  buffer_format(assembly,
                ".bss\n.balign 8\nhelpers: .zero 8\n"
                ".section .data.rel.ro, \"aw\"\n.balign 8\n"
                ".globl gp_program, %1$s_program\n.type gp_program, @object\n.type %1$s_program, @object\n"
                "gp_program:\n%1$s_program:\n"
                ".ascii \"Glowplug\"\n.asciz \"" GLOWPLUG_VERSION "\"\n.org gp_program + 32\n"
                ".quad %2$" PRIu64
                ", helpers, gp_program_image, gp_program_code, gp_program_bundle, gp_program_bundle_size\n"
                ".size gp_program, . - gp_program\n.size %1$s_program, . - gp_program\n"
                ".section .note.GNU-stack, \"\", @progbits\n",
                name, api_fingerprint());
}
