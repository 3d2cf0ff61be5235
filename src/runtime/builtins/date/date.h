// Dates. A time is milliseconds since 1970, or NaN.
#pragma once

#include "runtime/objects/object.h"

typedef struct Date {
  Object object;
  double time;
} Date;

typedef enum DateField : uint8_t {
  DATE_YEAR,
  DATE_MONTH, // From 0.
  DATE_DAY,
  DATE_HOUR,
  DATE_MINUTE,
  DATE_SECOND,
  DATE_MILLISECOND,
  DATE_WEEKDAY, // Given by date_split, and ignored by date_join.
  DATE_FIELD_COUNT,
} DateField;

typedef enum DateFormat : uint8_t {
  DATE_FORMAT_FULL,
  DATE_FORMAT_DATE,
  DATE_FORMAT_TIME,
  DATE_FORMAT_UTC,
  DATE_FORMAT_ISO,
  DATE_FORMAT_LOCALE,
  DATE_FORMAT_LOCALE_DATE,
  DATE_FORMAT_LOCALE_TIME,
} DateFormat;

enum { MINUTE_MILLISECONDS = 60 * 1000, DAY_MILLISECONDS = 24 * 60 * MINUTE_MILLISECONDS };

extern const char date_month_names[12][4];

void date_split(double time, int fields[DATE_FIELD_COUNT]); // The time must not be NaN.
double date_join(const double fields[DATE_FIELD_COUNT]);
double date_clip(double time);
// What to add to a time that is not NaN to make it local.
double date_local_offset(Engine *engine, double time);
double date_from_local(Engine *engine, double local);

double date_parse(Engine *engine, Text text);
String *date_format(Engine *engine, double time, DateFormat format);
