// How these examples give up.
#pragma once

#include <glowplug/engine.h>
#include <stdio.h>
#include <stdlib.h>

static inline void check(GpEngine *engine, bool succeeded) {
  if (succeeded) return;
  fputs(gp_describe_exception(engine, gp_take_exception(engine)), stderr);
  exit(1);
}

static inline void check_error(const GpError *error, bool succeeded) {
  if (succeeded) return;
  fprintf(stderr, "%s\n", error->message);
  exit(1);
}

static inline void show(GpEngine *engine, GpValue value) {
  const char *text = gp_to_string(engine, value, NULL);
  check(engine, text != NULL);
  puts(text);
}
