// The Date constructor and its prototype.
#include "runtime/builtins/date/date.h"

#include "runtime/objects/builtin.h"
#include "runtime/objects/convert.h"
#include "runtime/objects/error.h"

#include <math.h>
#include <time.h>

// An accessor's variant is a DateField with these.
enum { FIELD_MASK = 0xf, IN_UTC = 1 << 4, SINCE_1900 = 1 << 5 };

const CellClass date_class = {};

static double current_time(void) {
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  return (double)now.tv_sec * 1000 + floor((double)now.tv_nsec / 1e6);
}

static bool read_fields(Engine *engine, Arguments arguments, size_t most, double *fields) {
  for (size_t index = 0; index < MIN(MAX(arguments.count, 1), most); index++)
    if (!value_to_number(engine, argument(arguments, index), &fields[index])) return false;
  return true;
}

static double full_year(double year) {
  return year > -1 && year < 100 ? 1900 + trunc(year) : year;
}

static bool time_from_fields(Engine *engine, Arguments arguments, double *time) {
  double fields[DATE_FIELD_COUNT] = {[DATE_DAY] = 1};
  if (!read_fields(engine, arguments, DATE_WEEKDAY, fields)) return false;
  fields[DATE_YEAR] = full_year(fields[DATE_YEAR]);
  *time = date_join(fields);
  return true;
}

static Value time_from_value(Engine *engine, Value value) {
  if (value_is(value, CELL_DATE)) return value_from_double(((Date *)value_as_cell(value))->time);
  value = TRY(value_to_primitive(engine, value, HINT_DEFAULT));
  return value_is_string(value)
             ? value_from_double(date_parse(engine, string_text(engine, value_as_cell(value))))
             : value;
}

static BUILTIN(date_construct) {
  if (new_target == VALUE_UNDEFINED)
    return value_from_result(date_format(engine, current_time(), DATE_FORMAT_FULL));
  double time;
  if (arguments.count == 0) {
    time = current_time();
  } else if (arguments.count == 1) {
    TRY_OK(value_to_number(engine, TRY(time_from_value(engine, arguments.values[0])), &time));
  } else {
    TRY_OK(time_from_fields(engine, arguments, &time));
    time = date_from_local(engine, time);
  }
  Object *prototype = TRY_OK(prototype_from_constructor(engine, new_target, INTRINSIC_DATE_PROTOTYPE));
  Date *date = object_allocate(engine, CELL_DATE, sizeof(Date), prototype);
  date->time = date_clip(time);
  return value_from_cell(date);
}

static BUILTIN(date_now) {
  return value_from_number(current_time());
}

static BUILTIN(date_parse_builtin) {
  String *string = TRY_OK(value_to_string(engine, argument(arguments, 0)));
  return value_from_number(date_parse(engine, string_text(engine, string)));
}

static BUILTIN(date_utc) {
  double time;
  TRY_OK(time_from_fields(engine, arguments, &time));
  return value_from_number(date_clip(time));
}

static Date *this_date(Engine *engine, Value receiver) {
  if (value_is(receiver, CELL_DATE)) return value_as_cell(receiver);
  throw_type_error(engine, "this is not a Date object.");
  return NULL;
}

static BUILTIN(date_get_time) {
  return value_from_number(TRY_OK(this_date(engine, receiver))->time);
}

static BUILTIN(date_set_time) {
  Date *date = TRY_OK(this_date(engine, receiver));
  double time;
  TRY_OK(value_to_number(engine, argument(arguments, 0), &time));
  date->time = date_clip(time);
  return value_from_number(date->time);
}

static BUILTIN(date_get_offset) {
  double time = TRY_OK(this_date(engine, receiver))->time;
  return value_from_number(isnan(time) ? time : (0 - date_local_offset(engine, time)) / MINUTE_MILLISECONDS);
}

static BUILTIN(date_get_field) {
  uint8_t variant = builtin_variant(callee);
  double time = TRY_OK(this_date(engine, receiver))->time;
  if (isnan(time)) return value_from_double(time);
  int fields[DATE_FIELD_COUNT];
  date_split(variant & IN_UTC ? time : time + date_local_offset(engine, time), fields);
  return value_from_int32(fields[variant & FIELD_MASK] - (variant & SINCE_1900 ? 1900 : 0));
}

// It takes as many fields as its `length`.
static BUILTIN(date_set_fields) {
  uint8_t variant = builtin_variant(callee);
  DateField first = variant & FIELD_MASK;
  Date *date = TRY_OK(this_date(engine, receiver));
  bool valid = !isnan(date->time);
  int old[DATE_FIELD_COUNT];
  date_split(!valid             ? 0
             : variant & IN_UTC ? date->time
                                : date->time + date_local_offset(engine, date->time),
             old);
  double fields[DATE_FIELD_COUNT];
  for (size_t field = 0; field < DATE_FIELD_COUNT; field++) fields[field] = old[field];
  TRY_OK(read_fields(engine, arguments, ((const Member *)callee->info)->length, fields + first));
  if (!valid && first != DATE_YEAR) return value_from_double(NAN);
  if (variant & SINCE_1900) fields[DATE_YEAR] = full_year(fields[DATE_YEAR]);
  date->time = date_clip(variant & IN_UTC ? date_join(fields) : date_from_local(engine, date_join(fields)));
  return value_from_number(date->time);
}

// The variant is a DateFormat.
static BUILTIN(date_to_string) {
  double time = TRY_OK(this_date(engine, receiver))->time;
  if (isnan(time) && builtin_variant(callee) == DATE_FORMAT_ISO)
    return throw_range_error(engine, "Invalid time value");
  return value_from_result(date_format(engine, time, builtin_variant(callee)));
}

static BUILTIN(date_to_json) {
  Value object = value_from_cell(TRY_OK(value_to_object(engine, receiver)));
  Value time = TRY(value_to_primitive(engine, object, HINT_NUMBER));
  if (value_is_number(time) && !isfinite(value_as_number(time))) return VALUE_NULL;
  return value_invoke(engine, object, NAME_KEY(engine, toISOString), NO_ARGUMENTS);
}

static BUILTIN(date_to_primitive) {
  if (!value_is_object(receiver))
    return throw_type_error(engine, "Date.prototype[Symbol.toPrimitive] called on incompatible receiver %V",
                            receiver);
  Value hint = argument(arguments, 0);
  Text name = value_is_string(hint) ? string_text(engine, value_as_cell(hint)) : TEXT("");
  bool number = text_equals(name, TEXT("number"));
  if (!number && !text_equals(name, TEXT("string")) && !text_equals(name, TEXT("default")))
    return throw_type_error(engine, "Invalid hint: %V", hint);
  return ordinary_to_primitive(engine, value_as_cell(receiver), number ? HINT_NUMBER : HINT_STRING);
}

const IntrinsicSpec date_constructor_spec = {
    METHOD("Date", date_construct, 7),
    .is_constructor = true,
    .members = MEMBERS(PROTOTYPE_MEMBER(INTRINSIC_DATE_PROTOTYPE), METHOD("now", date_now, 0),
                       METHOD("parse", date_parse_builtin, 1), METHOD("UTC", date_utc, 7)),
};

#define FIELD_METHODS(name, field, length)                                \
  METHOD_VARIANT("get" name, date_get_field, 0, field),                   \
      METHOD_VARIANT("set" name, date_set_fields, length, field),         \
      METHOD_VARIANT("getUTC" name, date_get_field, 0, (field) | IN_UTC), \
      METHOD_VARIANT("setUTC" name, date_set_fields, length, (field) | IN_UTC)

static const Member date_members[] = {
    CONSTRUCTOR_MEMBER(INTRINSIC_DATE_CONSTRUCTOR),
    METHOD_VARIANT("toString", date_to_string, 0, DATE_FORMAT_FULL),
    METHOD_VARIANT("toDateString", date_to_string, 0, DATE_FORMAT_DATE),
    METHOD_VARIANT("toTimeString", date_to_string, 0, DATE_FORMAT_TIME),
    METHOD_VARIANT("toISOString", date_to_string, 0, DATE_FORMAT_ISO),
    METHOD_VARIANT("toUTCString", date_to_string, 0, DATE_FORMAT_UTC),
    ALIAS("toGMTString", "toUTCString"),
    FIELD_METHODS("FullYear", DATE_YEAR, 3),
    FIELD_METHODS("Month", DATE_MONTH, 2),
    FIELD_METHODS("Date", DATE_DAY, 1),
    FIELD_METHODS("Hours", DATE_HOUR, 4),
    FIELD_METHODS("Minutes", DATE_MINUTE, 3),
    FIELD_METHODS("Seconds", DATE_SECOND, 2),
    FIELD_METHODS("Milliseconds", DATE_MILLISECOND, 1),
    METHOD_VARIANT("getDay", date_get_field, 0, DATE_WEEKDAY),
    METHOD_VARIANT("getUTCDay", date_get_field, 0, DATE_WEEKDAY | IN_UTC),
    METHOD_VARIANT("getYear", date_get_field, 0, DATE_YEAR | SINCE_1900),
    METHOD_VARIANT("setYear", date_set_fields, 1, DATE_YEAR | SINCE_1900),
    METHOD("getTime", date_get_time, 0),
    METHOD("setTime", date_set_time, 1),
    METHOD("getTimezoneOffset", date_get_offset, 0),
    METHOD("valueOf", date_get_time, 0),
    METHOD("toJSON", date_to_json, 1),
    METHOD_VARIANT("toLocaleString", date_to_string, 0, DATE_FORMAT_LOCALE),
    METHOD_VARIANT("toLocaleDateString", date_to_string, 0, DATE_FORMAT_LOCALE_DATE),
    METHOD_VARIANT("toLocaleTimeString", date_to_string, 0, DATE_FORMAT_LOCALE_TIME),
    {{date_to_primitive}, "@toPrimitive", MEMBER_METHOD, PROPERTY_CONFIGURABLE, 1},
    {},
};

const IntrinsicSpec date_prototype_spec = {.members = date_members};
