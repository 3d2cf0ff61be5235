// Dates as text. The locale is always en-US.
#include "runtime/builtins/date/date.h"

#include <math.h>
#include <time.h>

const char date_month_names[12][4] = {"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                      "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
static const char weekday_names[7][4] = {"Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"};

// Each pattern letter stands for one field. Anything else stands for itself.
static const char *const patterns[] = {
    [DATE_FORMAT_FULL] = "a b d y h:i:s GMTo (z)", [DATE_FORMAT_DATE] = "a b d y",
    [DATE_FORMAT_TIME] = "h:i:s GMTo (z)",         [DATE_FORMAT_UTC] = "a, d b y h:i:s GMT",
    [DATE_FORMAT_ISO] = "x-m-dTh:i:s.vZ",          [DATE_FORMAT_LOCALE] = "n/j/e, g:i:s pM",
    [DATE_FORMAT_LOCALE_DATE] = "n/j/e",           [DATE_FORMAT_LOCALE_TIME] = "g:i:s pM",
};

static void append_padded(StringBuilder *builder, int number, int width) {
  if (number >= 10 || width > 1) append_padded(builder, number / 10, width - 1);
  string_builder_append_unit(builder, (uint16_t)('0' + number % 10));
}

static void append_signed(StringBuilder *builder, int number, int width, bool plus) {
  if (number < 0 || plus) string_builder_append_unit(builder, number < 0 ? '-' : '+');
  append_padded(builder, abs(number), width);
}

// The standard leaves the name open, and libc knows only abbreviations.
static const char *zone_name(double time) {
  time_t seconds = (time_t)floor(time / 1000);
  struct tm local;
  if (!localtime_r(&seconds, &local) || strcmp(local.tm_zone, "UTC") == 0)
    return "Coordinated Universal Time";
  return local.tm_zone;
}

static void append_field(StringBuilder *builder, char letter, const int *fields, double time,
                         int offset_minutes) {
  int year = fields[DATE_YEAR];
  bool extended = year < 0 || year > 9999;
  switch (letter) {
  case 'a': string_builder_append_ascii(builder, weekday_names[fields[DATE_WEEKDAY]]); break;
  case 'b': string_builder_append_ascii(builder, date_month_names[fields[DATE_MONTH]]); break;
  case 'y': append_signed(builder, year, 4, false); break;
  case 'x': append_signed(builder, year, extended ? 6 : 4, extended); break;
  case 'e': append_padded(builder, year > 0 ? year : 1 - year, 1); break;
  case 'm':
  case 'n': append_padded(builder, fields[DATE_MONTH] + 1, letter == 'm' ? 2 : 1); break;
  case 'd':
  case 'j': append_padded(builder, fields[DATE_DAY], letter == 'd' ? 2 : 1); break;
  case 'h': append_padded(builder, fields[DATE_HOUR], 2); break;
  case 'g': append_padded(builder, (fields[DATE_HOUR] + 11) % 12 + 1, 1); break;
  case 'p': string_builder_append_unit(builder, fields[DATE_HOUR] < 12 ? 'A' : 'P'); break;
  case 'i': append_padded(builder, fields[DATE_MINUTE], 2); break;
  case 's': append_padded(builder, fields[DATE_SECOND], 2); break;
  case 'v': append_padded(builder, fields[DATE_MILLISECOND], 3); break;
  case 'o': append_signed(builder, offset_minutes / 60 * 100 + offset_minutes % 60, 4, true); break;
  case 'z': string_builder_append_ascii(builder, zone_name(time)); break;
  default: string_builder_append_unit(builder, (uint8_t)letter);
  }
}

String *date_format(Engine *engine, double time, DateFormat format) {
  if (isnan(time)) return string_from_ascii(engine, "Invalid Date");
  double offset =
      format == DATE_FORMAT_UTC || format == DATE_FORMAT_ISO ? 0 : date_local_offset(engine, time);
  int fields[DATE_FIELD_COUNT];
  date_split(time + offset, fields);
  StringBuilder builder = {engine};
  for (const char *letter = patterns[format]; *letter; letter++)
    append_field(&builder, *letter, fields, time, (int)(offset / MINUTE_MILLISECONDS));
  return string_builder_finish(&builder);
}
