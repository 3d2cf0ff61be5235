// Values that belong partly to the host: its functions, its objects and its memory.
#include "runtime/api/api.h"
#include "runtime/objects/builtin.h"
#include "runtime/objects/typed_array.h"

// A host function captures this, and its name.
typedef struct Callback {
  Record record;
  GpCallback *code;
  void *data;
  GpFinalizer *finalize;
  size_t length;
} Callback;

static void finalize_callback(Engine *engine, Cell *cell) {
  const Callback *callback = (Callback *)cell;
  if (callback->finalize) callback->finalize((GpEngine *)engine, callback->data);
}

static NEVER_INLINE Value call_padded(Engine *engine, const Callback *callback, Value self,
                                      Arguments arguments) {
  Value padded[callback->length];
  for (size_t index = 0; index < callback->length; index++) padded[index] = argument(arguments, index);
  return callback->code((GpEngine *)engine, self, arguments.count, padded, callback->data);
}

static BUILTIN(call_host) {
  const Callback *callback = value_as_cell(builtin_captures(callee)[0]);
  Value result =
      LIKELY(arguments.count >= callback->length)
          ? callback->code((GpEngine *)engine, receiver, arguments.count, arguments.values, callback->data)
          : call_padded(engine, callback, receiver, arguments);
  heap_keep_alive(callback);
  return api_callback_result(engine, result);
}

static BUILTIN(construct_host) {
  Value name = builtin_captures(callee)[1];
  String *text = value_as_cell(name);
  if (new_target == VALUE_UNDEFINED)
    return throw_type_error(engine, "Class constructor %S cannot be invoked without 'new'", text);
  Object *prototype = TRY_OK(prototype_from_constructor(engine, new_target, INTRINSIC_OBJECT_PROTOTYPE));
  Value result = TRY(call_host(engine, callee, value_from_cell(prototype), arguments, new_target));
  return value_is_object(result) ? result
                                 : throw_type_error(engine, "The constructor %S returned no object", text);
}

Value api_failed_callback(Engine *engine) {
  if (engine->exception) return VALUE_EXCEPTION;
  return throw_error(engine, INTRINSIC_ERROR_PROTOTYPE,
                     "The host's callback gave neither a value nor an exception");
}

static Value create_function(Engine *engine, const Member *member, const char *name, Callback description) {
  static const RecordType plain_type = {"callback"},
                          finalized_type = {"callback", .finalize = finalize_callback};
  if (!description.code) return throw_type_error(engine, "A host function needs a callback");
  Value text = TRY(host_string(engine, name ?: ""));
  Callback *callback =
      record_create(engine, description.finalize ? &finalized_type : &plain_type, sizeof(Callback));
  description.record = callback->record;
  *callback = description;
  Object *function = (Object *)builtin_create(engine, member, ARGUMENTS(value_from_cell(callback), text));
  object_define_value(engine, function, NAME_KEY(engine, length),
                      value_from_int32((int32_t)description.length), PROPERTY_CONFIGURABLE);
  object_define_value(engine, function, NAME_KEY(engine, name), text, PROPERTY_CONFIGURABLE);
  return value_from_cell(function);
}

GpValue gp_function(GpEngine *instance, const char *name, uint8_t length, GpCallback *callback, void *data,
                    GpFinalizer *finalize) {
  static const Member member = METHOD("", call_host, 0);
  API_ENTER(instance);
  return create_function(engine, &member, name, (Callback){{}, callback, data, finalize, length});
}

GpValue gp_constructor(GpEngine *instance, const char *name, uint8_t length, GpCallback *callback, void *data,
                       GpFinalizer *finalize) {
  static const Member member = METHOD("", construct_host, 0);
  API_ENTER(instance);
  Object *constructor = value_as_cell(
      TRY(create_function(engine, &member, name, (Callback){{}, callback, data, finalize, length})));
  constructor->cell.flags |= FUNCTION_IS_CONSTRUCTOR;
  Object *prototype = object_create_plain(engine);
  object_add(engine, prototype, NAME_KEY(engine, constructor), value_from_cell(constructor), PROPERTY_HIDDEN);
  object_add(engine, constructor, NAME_KEY(engine, prototype), value_from_cell(prototype), 0);
  return value_from_cell(constructor);
}

typedef struct HostObject {
  Instance instance;
  const GpClass *class;
  void *data;
  Value value;
} HostObject;

static void trace_object(Tracer *tracer, Cell *cell) {
  trace_value(tracer, ((HostObject *)cell)->value);
}

static void finalize_object(Engine *engine, Cell *cell) {
  const HostObject *object = (HostObject *)cell;
  if (object->class->finalize) object->class->finalize((GpEngine *)engine, object->data);
}

static const RecordType object_type = {"host object", trace_object, finalize_object};

GpValue gp_host_object(GpEngine *instance, const GpClass *host_class, GpValue prototype, void *data) {
  API_ENTER(instance);
  if (TRY(prototype) == VALUE_UNDEFINED)
    prototype = value_from_cell(intrinsic(engine, INTRINSIC_OBJECT_PROTOTYPE));
  if (prototype != VALUE_NULL && !value_is_object(prototype))
    return throw_type_error(engine, "Object prototype may only be an Object or null: %V", prototype);
  if (!data) return throw_type_error(engine, "A %s needs data", host_class->name);
  HostObject *object = instance_create(engine, &object_type, sizeof(HostObject),
                                       prototype == VALUE_NULL ? NULL : value_as_cell(prototype));
  object->class = host_class;
  object->data = data;
  object->value = VALUE_UNDEFINED;
  return value_from_cell(object);
}

// A NULL class stands for any.
static HostObject *host_object_of(GpEngine *instance, Value value, const GpClass *class) {
  HostObject *object = instance_of_type(value, &object_type);
  if (LIKELY(object && (!class || object->class == class))) return object;
  API_ENTER(instance);
  if (API_ACCEPTS(value))
    throw_type_error(engine, "%V is not a %s", value, class ? class->name : object_type.name);
  return NULL;
}

void *gp_host_data(GpEngine *instance, GpValue value, const GpClass *host_class) {
  const HostObject *object = host_object_of(instance, value, host_class);
  return object ? object->data : NULL;
}

GpValue gp_host_value(GpEngine *instance, GpValue object) {
  return TRY_OK(host_object_of(instance, object, NULL))->value;
}

bool gp_set_host_value(GpEngine *instance, GpValue owner, GpValue value) {
  HostObject *object = value == VALUE_EXCEPTION ? NULL : host_object_of(instance, owner, NULL);
  if (object) heap_store((Engine *)instance, object, &object->value, value);
  return object;
}

GpValue gp_array_buffer(GpEngine *instance, size_t size) {
  API_ENTER(instance);
  return value_from_result(array_buffer_create(engine, size, NULL));
}

GpValue gp_wrap_array_buffer(GpEngine *instance, void *bytes, size_t size,
                             void (*release)(void *bytes, void *data), void *data) {
  API_ENTER(instance);
  if (size > ARRAY_BUFFER_MAX_LENGTH || (size && !bytes))
    return throw_range_error(engine, "Invalid array buffer length");
  return value_from_result(array_buffer_wrap(engine, bytes, size, release, data));
}

bool gp_detach_array_buffer(GpEngine *instance, GpValue buffer) {
  API_ENTER(instance);
  if (value_is(buffer, CELL_ARRAY_BUFFER))
    array_buffer_detach(value_as_cell(buffer));
  else if (API_ACCEPTS(buffer))
    throw_type_error(engine, "%V is not an ArrayBuffer", buffer);
  return value_is(buffer, CELL_ARRAY_BUFFER);
}

bool gp_bytes(GpEngine *instance, GpValue value, void **bytes, size_t *size) {
  GpType type = gp_type(value);
  if (type == GP_IS_ARRAY_BUFFER) {
    const ArrayBuffer *buffer = value_as_cell(value);
    *bytes = buffer->data;
    *size = buffer->length;
    return true;
  }
  if (type == GP_IS_VIEW) {
    const TypedArray *view = value_as_cell(value);
    *bytes = view->data;
    *size = view_byte_length(view);
    return true;
  }
  API_ENTER(instance);
  if (API_ACCEPTS(value))
    throw_type_error(engine, "%V is not an ArrayBuffer, a typed array or a DataView", value);
  return false;
}
