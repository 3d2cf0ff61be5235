#include "runtime/builtins/options_object.h"

#include "runtime/objects/error.h"

Value options_object_get(Engine *engine, Value options, const char *name) {
  if (options == VALUE_UNDEFINED) return VALUE_UNDEFINED;
  if (!value_is_object(options))
    return throw_type_error(engine, "The options must be an object, not %V", options);
  return value_get(engine, options, key_from_ascii(engine, name));
}

bool value_choose(Engine *engine, Value value, const char *name, const char *const *choices,
                  uint8_t *chosen) {
  *chosen = 0;
  if (value == VALUE_UNDEFINED) return true;
  for (; value_is_string(value) && choices[*chosen]; ++*chosen)
    if (text_equals(string_text(engine, value_as_cell(value)), text_from_ascii(choices[*chosen])))
      return true;
  throw_type_error(engine, "%V is not a valid value for %s", value, name);
  return false;
}

bool options_object_choose(Engine *engine, Value options, const char *name, const char *const *choices,
                           uint8_t *chosen) {
  Value value = options_object_get(engine, options, name);
  return value != VALUE_EXCEPTION && value_choose(engine, value, name, choices, chosen);
}
