#include "glowplug/optimizer.h"
#include "optimizer/jit.h"
#include "runtime/api/attachment.h"

bool gp_attach_optimizer(GpEngine *engine, GpError *error) {
  return gp_internal_attach(
      engine, &(Attachment){api_fingerprint(), jit_optimizer_create, jit_optimizer_destroy}, error);
}
