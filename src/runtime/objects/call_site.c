// The objects that Error.prepareStackTrace is given, one for each call.
#include "runtime/objects/array.h"
#include "runtime/objects/builtin.h"
#include "runtime/objects/error.h"
#include "runtime/objects/stack_trace.h"

typedef struct CallSite {
  Instance instance;
  Activation activation;
} CallSite;

typedef enum Question : uint8_t {
  ASK_FILE,
  ASK_NAME,
  ASK_LINE,
  ASK_COLUMN,
  ASK_TEXT,
  ASK_IS_EVAL,
  ASK_IS_CONSTRUCTOR,
  // An activation knows nothing of its receiver, its closure, or who awaits it.
  ANSWER_UNDEFINED,
  ANSWER_NULL,
  ANSWER_FALSE,
  ANSWER_TRUE,
} Question;

static void trace_site(Tracer *tracer, Cell *cell) {
  trace_cell(tracer, ((CallSite *)cell)->activation.template);
}

static const RecordType site_type = {"CallSite", trace_site};

static BUILTIN(ask) {
  const CallSite *site = instance_of_type(receiver, &site_type);
  if (!site) return throw_type_error(engine, "CallSite method expects a CallSite as receiver");
  const BytecodeFunction *function = site->activation.template->function;
  const char *path = function->script->path;
  Text name = activation_name(site->activation);
  switch ((Question)builtin_variant(callee)) {
  case ASK_FILE: return value_from_result(string_from_utf8(engine, path, strlen(path)));
  case ASK_NAME: return name.length ? value_from_result(string_from_text(engine, name)) : VALUE_NULL;
  case ASK_LINE: return value_from_int64(activation_locate(site->activation).line);
  case ASK_COLUMN: return value_from_int64(activation_locate(site->activation).column);
  case ASK_TEXT: return value_from_result(activation_describe(engine, site->activation));
  case ASK_IS_EVAL: return value_from_boolean(function->script->kind == SCRIPT_EVAL);
  case ASK_IS_CONSTRUCTOR: return value_from_boolean(function->flags & FUNCTION_CLASS_CONSTRUCTOR);
  case ANSWER_NULL: return VALUE_NULL;
  case ANSWER_FALSE: return VALUE_FALSE;
  case ANSWER_TRUE: return VALUE_TRUE;
  default: return VALUE_UNDEFINED;
  }
}

#define QUESTION(name, question) METHOD_VARIANT(name, ask, 0, question)

const IntrinsicSpec call_site_prototype_spec = {
    .members = MEMBERS(QUESTION("getColumnNumber", ASK_COLUMN), QUESTION("getEvalOrigin", ANSWER_UNDEFINED),
                       QUESTION("getFileName", ASK_FILE), QUESTION("getFunction", ANSWER_UNDEFINED),
                       QUESTION("getFunctionName", ASK_NAME), QUESTION("getLineNumber", ASK_LINE),
                       QUESTION("getMethodName", ANSWER_NULL), QUESTION("getScriptNameOrSourceURL", ASK_FILE),
                       QUESTION("getThis", ANSWER_UNDEFINED), QUESTION("getTypeName", ANSWER_NULL),
                       QUESTION("isAsync", ANSWER_FALSE), QUESTION("isConstructor", ASK_IS_CONSTRUCTOR),
                       QUESTION("isEval", ASK_IS_EVAL), QUESTION("isNative", ANSWER_FALSE),
                       QUESTION("isPromiseAll", ANSWER_FALSE), QUESTION("isToplevel", ANSWER_TRUE),
                       QUESTION("toString", ASK_TEXT)),
};

Array *call_sites_create(Engine *engine, const StackTrace *trace) {
  Array *sites = array_create(engine, trace->count);
  for (uint32_t index = 0; sites && index < trace->count; index++) {
    CallSite *site = instance_create(engine, &site_type, sizeof(CallSite),
                                     intrinsic(engine, INTRINSIC_CALL_SITE_PROTOTYPE));
    site->activation = trace->activations[index];
    array_push(engine, sites, value_from_cell(site));
  }
  return sites;
}
