#include "runtime/host/bundle.h"
#include "runtime/native/native.h"

static LoadedScript *open_script(Engine *engine, uint32_t number, void *data) {
  return bundle_script(engine, number);
}

static bool find_script(Engine *engine, LoadedScript *script, uint32_t *number, void *data) {
  return (*number = bundle_script_number(engine, script)) != BUNDLE_NO_SCRIPT;
}

NativeProgram native_bundled_program(const NativeImage *image, Code *const *code) {
  return (NativeProgram){image, code, open_script, find_script};
}
