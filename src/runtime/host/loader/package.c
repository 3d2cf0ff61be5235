// package.json, and its `exports` and `imports`.
#include "runtime/host/loader/loader.h"
#include "runtime/objects/array.h"

#include <strings.h>

bool package_read(Engine *engine, const char *folder, Package *package) {
  Object *packages = host_table(engine, &host_of(engine)->packages);
  const char *path = path_join(engine, folder, "package.json");
  Key key = host_key(engine, path);
  Value config = object_peek_value(engine, packages, key);
  if (config == VALUE_UNDEFINED) {
    config = source_probe(engine, path) == FILE_REGULAR ? source_read_json(engine, path) : VALUE_NULL;
    if (config == VALUE_EXCEPTION) {
      if (exception_catch(engine) != VALUE_EXCEPTION)
        throw_coded_error(engine, "ERR_INVALID_PACKAGE_CONFIG", "Invalid package config %s.", path);
      return false;
    }
    if (!object_set(engine, packages, key, config)) return false;
  }
  *package = (Package){folder, value_is_object(config) ? value_as_cell(config) : NULL};
  return true;
}

bool package_enclosing(Engine *engine, const char *folder, Package *package) {
  *package = (Package){};
  for (; folder && !ends_with(folder, "/node_modules"); folder = path_parent(engine, folder)) {
    if (!package_read(engine, folder, package)) return false;
    if (package->config) break;
  }
  return true;
}

static Value own_value(Engine *engine, Object *object, Key key) {
  Descriptor descriptor;
  return object_get_own(engine, object, key, &descriptor) == OUTCOME_TRUE ? descriptor.value
                                                                          : VALUE_UNDEFINED;
}

Value package_field(Engine *engine, const Package *package, const char *name) {
  return package->config ? own_value(engine, package->config, host_key(engine, name)) : VALUE_UNDEFINED;
}

typedef struct Mapping {
  Engine *engine;
  const Package *package;
  const char *key;
  const char *field;
  RequestKind kind;
  const char *match; // What the `*` of a pattern stood for, or NULL.
} Mapping;

static const char *key_name(Engine *engine, Value bits) {
  return host_c_string(engine, value_as_cell(key_to_value(engine, (Key){bits})));
}

static bool has_forbidden_segment(Engine *engine, const char *path) {
  for (path = path_unescape(engine, path); *path; path += strspn(path, "/\\")) {
    size_t length = strcspn(path, "/\\");
    if ((length && length <= 2 && !strncmp(path, "..", length)) ||
        (length == strlen("node_modules") && !strncasecmp(path, "node_modules", length)))
      return true;
    path += length;
  }
  return false;
}

static Value throw_invalid_target(const Mapping *mapping, Value target) {
  return throw_coded_error(mapping->engine, "ERR_INVALID_PACKAGE_TARGET",
                           "Invalid \"%s\" target %V defined for '%s' in the package config %s/package.json",
                           mapping->field, target, mapping->key, mapping->package->folder);
}

static Value map_string(const Mapping *mapping, Value target) {
  Engine *engine = mapping->engine;
  const char *text = TRY_OK(host_c_string(engine, value_as_cell(target)));
  const char *relative = after_prefix(text, "./");
  if (relative ? has_forbidden_segment(engine, relative)
               : *mapping->key != '#' || *text == '/' || after_prefix(text, "../") ||
                     (strchr(text, ':') && !after_prefix(text, "node:")))
    return throw_invalid_target(mapping, target);
  if (mapping->match && has_forbidden_segment(engine, mapping->match)) {
    throw_type_error(engine,
                     "Invalid module \"%s\": it is not a valid match in the \"%s\" of %s/package.json",
                     mapping->key, mapping->field, mapping->package->folder);
    return exception_add_code(engine, "ERR_INVALID_MODULE_SPECIFIER");
  }
  Buffer result = {};
  if (relative) {
    path_append_escaped(&result, mapping->package->folder);
    text++;
  }
  for (; *text; text++) {
    if (*text == '*' && mapping->match)
      buffer_append_string(&result, mapping->match);
    else
      buffer_append_byte(&result, (uint8_t)*text);
  }
  return host_string(engine, host_take_string(engine, &result));
}

static bool condition_holds(const char *name, RequestKind kind) {
  return !strcmp(name, "default") || !strcmp(name, "node") || !strcmp(name, "module-sync") ||
         !strcmp(name, kind == REQUEST_IMPORT ? "import" : "require");
}

// A string; null for what is excluded; or undefined if no condition holds.
static Value map_target(const Mapping *mapping, Value target) {
  Engine *engine = mapping->engine;
  TRY_OK(engine_check_stack(engine));
  if (value_is_string(target)) return map_string(mapping, target);
  if (target == VALUE_NULL) return target;
  if (!value_is_object(target)) return throw_invalid_target(mapping, target);
  bool is_list = value_is(target, CELL_ARRAY);
  ValueList keys = {};
  TRY_OK(object_own_keys(engine, value_as_cell(target), KEYS_STRINGS | KEYS_ENUMERABLE_ONLY, &keys));
  Value result = is_list && !keys.count ? VALUE_NULL : VALUE_UNDEFINED;
  for (uint32_t i = 0; i < keys.count; i++) {
    if (!is_list && !condition_holds(TRY_OK(key_name(engine, keys.items[i])), mapping->kind)) continue;
    // A list passes over what is invalid or excluded, and the last of those is the answer.
    Value error = result == VALUE_EXCEPTION ? TRY(exception_catch(engine)) : 0;
    Value next = map_target(mapping, own_value(engine, value_as_cell(target), (Key){keys.items[i]}));
    if (next == VALUE_UNDEFINED) {
      if (error) throw_value(engine, error);
      continue;
    }
    result = next;
    if (!is_list || value_is_string(next)) break;
  }
  return result;
}

// The exact key, or else the pattern with the longest part before its `*`, and then the longest in all.
static Value map_key(Mapping *mapping, Object *table, const ValueList *keys) {
  Engine *engine = mapping->engine;
  const char *key = mapping->key;
  Value target = strchr(key, '*') ? VALUE_UNDEFINED : own_value(engine, table, host_key(engine, key));
  if (target != VALUE_UNDEFINED) return map_target(mapping, target);
  size_t best_prefix = 0, best_length = 0;
  for (uint32_t i = 0; i < keys->count; i++) {
    const char *pattern = TRY_OK(key_name(engine, keys->items[i])), *star = strchr(pattern, '*');
    if (!star || star != strrchr(pattern, '*')) continue;
    size_t prefix = (size_t)(star - pattern), length = strlen(pattern);
    if (strlen(key) < length || strncmp(key, pattern, prefix) != 0 || !ends_with(key, star + 1) ||
        prefix < best_prefix || (prefix == best_prefix && length <= best_length))
      continue;
    best_prefix = prefix;
    best_length = length;
    mapping->match = host_format(engine, "%.*s", (int)(strlen(key) - length + 1), key + prefix);
    target = own_value(engine, table, (Key){keys->items[i]});
  }
  return target == VALUE_UNDEFINED ? target : map_target(mapping, target);
}

static Value map_field(Mapping *mapping) {
  Engine *engine = mapping->engine;
  Value table = package_field(engine, mapping->package, mapping->field);
  ValueList keys = {};
  if (value_is(table, CELL_OBJECT))
    TRY_OK(object_own_keys(engine, value_as_cell(table), KEYS_STRINGS, &keys));
  uint32_t subpaths = 0;
  for (uint32_t i = 0; i < keys.count; i++) subpaths += *TRY_OK(key_name(engine, keys.items[i])) == '.';
  if (subpaths && subpaths < keys.count)
    return throw_coded_error(engine, "ERR_INVALID_PACKAGE_CONFIG",
                             "Invalid package config %s/package.json. \"exports\" cannot contain some keys "
                             "starting with '.' and some not.",
                             mapping->package->folder);
  if (*mapping->key == '#' ? keys.count : subpaths) return map_key(mapping, value_as_cell(table), &keys);
  return strcmp(mapping->key, ".") ? VALUE_UNDEFINED : map_target(mapping, table);
}

const char *package_map(Engine *engine, const Package *package, const char *key, RequestKind kind) {
  Value target = map_field(&(Mapping){engine, package, key, *key == '#' ? "imports" : "exports", kind});
  if (target == VALUE_EXCEPTION) return NULL;
  if (value_is_string(target)) return host_c_string(engine, value_as_cell(target));
  if (*key == '#') {
    throw_type_error(engine, "Package import specifier \"%s\" is not defined in package %s/package.json", key,
                     package->folder);
    exception_add_code(engine, "ERR_PACKAGE_IMPORT_NOT_DEFINED");
  } else if (strcmp(key, ".") != 0) {
    throw_coded_error(engine, "ERR_PACKAGE_PATH_NOT_EXPORTED",
                      "Package subpath '%s' is not defined by \"exports\" in %s/package.json", key,
                      package->folder);
  } else {
    throw_coded_error(engine, "ERR_PACKAGE_PATH_NOT_EXPORTED",
                      "No \"exports\" main defined in %s/package.json", package->folder);
  }
  return NULL;
}
