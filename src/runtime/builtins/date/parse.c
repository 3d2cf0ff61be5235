// Date.parse: the standard's format, and failing that the loose ones that Node accepts, such as
// "Jan 5 2020 10:30 PM EST", "1/5/2020" and "2020-01-05 10:30:00 +0100".
#include "runtime/builtins/date/date.h"
#include "support/unicode.h"

#include <math.h>
#include <strings.h>

typedef struct DateReader {
  Text text;
  uint32_t position;
  int day[3]; // The numbers of the date, in the order written.
  int day_count;
  int named_month; // From 1, or 0.
  int clock[4];
  int clock_count;
  char meridiem; // 'a', 'p' or 0.
  int zone_sign; // 0 for local time.
  int zone_hour;
  int zone_minute; // -1 while it is awaited.
  bool seen_number;
} DateReader;

static uint32_t peek(const DateReader *reader) {
  return reader->position < reader->text.length ? text_at(reader->text, reader->position) : 0;
}

static bool skip(DateReader *reader, char unit) {
  bool found = peek(reader) == (uint8_t)unit;
  reader->position += found;
  return found;
}

static bool at_digit(const DateReader *reader) {
  return peek(reader) - '0' < 10;
}

static int read_sign(DateReader *reader) {
  return skip(reader, '+') ? 1 : skip(reader, '-') ? -1 : 0;
}

// Returns how many digits there were. A long number saturates.
static uint32_t read_number(DateReader *reader, int *number) {
  uint32_t start = reader->position;
  for (*number = 0; at_digit(reader); reader->position++)
    *number = MIN(*number, 99999999) * 10 + (int)(peek(reader) - '0');
  return reader->position - start;
}

static bool read_fraction(DateReader *reader) {
  if (!at_digit(reader)) return false;
  for (int scale = 100; at_digit(reader); reader->position++, scale /= 10)
    reader->clock[3] += scale * (int)(peek(reader) - '0');
  reader->clock_count = 4;
  return true;
}

static double compose(Engine *engine, const DateReader *reader, int year, int month, int day) {
  const int *clock = reader->clock;
  if (month < 1 || month > 12 || day < 1 || day > 31 || clock[0] > 24 || clock[1] > 59 || clock[2] > 59)
    return NAN;
  if ((clock[0] == 24 && (clock[1] || clock[2] || clock[3])) || (reader->meridiem && clock[0] > 12))
    return NAN;
  int hour = reader->meridiem ? clock[0] % 12 + (reader->meridiem == 'p' ? 12 : 0) : clock[0];
  double time =
      date_join((double[DATE_FIELD_COUNT]){year, month - 1, day, hour, clock[1], clock[2], clock[3]});
  if (!reader->zone_sign) return date_clip(date_from_local(engine, time));
  return date_clip(time - reader->zone_sign * (reader->zone_hour * 60.0 + MAX(reader->zone_minute, 0)) *
                              MINUTE_MILLISECONDS);
}

static bool read_standard_date(DateReader *reader) {
  int sign = read_sign(reader);
  if (read_number(reader, &reader->day[0]) != (sign ? 6 : 4)) return false;
  if (sign < 0) reader->day[0] = -reader->day[0];
  if (sign < 0 && !reader->day[0])
    reader->day[1] = 0; // There is no year minus zero.
  else if (skip(reader, '-') && (read_number(reader, &reader->day[1]) != 2 || reader->day[1] > 12))
    return false;
  return !skip(reader, '-') || read_number(reader, &reader->day[2]) == 2;
}

static bool read_standard_time(DateReader *reader) {
  if (read_number(reader, &reader->clock[0]) != 2 || !skip(reader, ':') ||
      read_number(reader, &reader->clock[1]) != 2)
    return false;
  if (skip(reader, ':') &&
      (read_number(reader, &reader->clock[2]) != 2 || (skip(reader, '.') && !read_fraction(reader))))
    return false;
  reader->zone_sign = read_sign(reader);
  if (!reader->zone_sign) {
    reader->zone_sign = skip(reader, 'Z') || skip(reader, 'z');
    return true;
  }
  uint32_t length = read_number(reader, &reader->zone_hour);
  if (length == 4) {
    reader->zone_minute = reader->zone_hour % 100;
    reader->zone_hour /= 100;
  } else if (length != 2 || !skip(reader, ':') || read_number(reader, &reader->zone_minute) != 2) {
    return false;
  }
  return reader->zone_hour < 24 && reader->zone_minute < 60;
}

static bool read_loose_number(DateReader *reader) {
  int number;
  read_number(reader, &number);
  reader->seen_number = true;
  bool continues_clock =
      reader->clock_count > 0 && reader->clock_count < 4 && number < (reader->clock_count < 3 ? 60 : 1000);
  if (skip(reader, ':')) {
    if (reader->clock_count == 4) return false;
    reader->clock[reader->clock_count++] = number;
    if (skip(reader, ':')) return ++reader->clock_count == 2;
    return true;
  }
  bool has_fraction = skip(reader, '.');
  if (reader->zone_minute < 0 && number < 60) {
    reader->zone_minute = number;
  } else if (continues_clock) {
    reader->clock[reader->clock_count] = number;
    reader->clock_count = 4;
    if (has_fraction) return read_fraction(reader);
    uint32_t next = peek(reader);
    return !next || unicode_is_space(next) || (next | 0x20) == 'z' || next == '+' || next == '-';
  } else {
    if (reader->day_count == 3) return false;
    reader->day[reader->day_count++] = number;
    skip(reader, '-');
  }
  return true;
}

static bool at_letter(const DateReader *reader) {
  return peek(reader) >= 'A' && !unicode_is_space(peek(reader));
}

static bool read_word(DateReader *reader) {
  static const struct {
    char name[4];
    int8_t hour;
  } zones[] = {{"ut", 0},   {"utc", 0},  {"gmt", 0},  {"z", 0},    {"edt", -4}, {"est", -5},
               {"cdt", -5}, {"cst", -6}, {"mdt", -6}, {"mst", -7}, {"pdt", -7}, {"pst", -8}};
  char word[5] = {};
  for (size_t length = 0; at_letter(reader); reader->position++)
    if (length < 4) word[length++] = (char)(MIN(peek(reader), 0x7f) | 0x20);
  if (reader->clock_count && (strcmp(word, "am") == 0 || strcmp(word, "pm") == 0)) {
    reader->meridiem = word[0];
    return true;
  }
  for (int month = 0; month < 12; month++) {
    if (strncasecmp(word, date_month_names[month], 3) != 0) continue;
    reader->named_month = month + 1;
    skip(reader, '-');
    return true;
  }
  for (size_t zone = 0; reader->seen_number && zone < COUNT_OF(zones); zone++) {
    if (strcmp(word, zones[zone].name) != 0) continue;
    reader->zone_sign = zones[zone].hour ? -1 : 1;
    reader->zone_hour = -zones[zone].hour;
    reader->zone_minute = 0;
    return true;
  }
  // Other words, such as the day of the week, may only come first.
  return !reader->seen_number && !at_digit(reader);
}

static bool read_loose_offset(DateReader *reader) {
  reader->zone_sign = read_sign(reader);
  reader->seen_number = true;
  int number;
  uint32_t length = read_number(reader, &number);
  bool minute_follows = peek(reader) == ':';
  bool has_minute = !minute_follows && length > 2;
  reader->zone_hour = has_minute ? number / 100 : number;
  reader->zone_minute = minute_follows ? -1 : has_minute ? number % 100 : 0;
  return minute_follows || (length && length <= 4);
}

static void skip_comment(DateReader *reader) {
  int depth = 0;
  do {
    depth += (peek(reader) == '(') - (peek(reader) == ')');
    reader->position++;
  } while (depth && peek(reader));
}

static bool read_loose_token(DateReader *reader) {
  if (at_digit(reader)) return read_loose_number(reader);
  if (at_letter(reader)) return read_word(reader);
  uint32_t unit = peek(reader);
  bool is_sign = unit == '+' || unit == '-';
  bool after_utc = reader->zone_sign && !reader->zone_hour && !reader->zone_minute;
  if (is_sign && (after_utc || reader->clock_count)) return read_loose_offset(reader);
  if (unit == '(')
    skip_comment(reader);
  else
    reader->position++;
  return !reader->seen_number || !(is_sign || unit == ')');
}

static double parse_loose(Engine *engine, Text text) {
  DateReader reader = {text, .day = {1, 1, 1}};
  while (peek(&reader))
    if (!read_loose_token(&reader)) return NAN;
  if (!reader.day_count) return NAN;
  const int *numbers = reader.day;
  bool year_first = numbers[0] < 1 || numbers[0] > 31;
  int year = numbers[year_first ? 0 : reader.named_month ? 1 : 2];
  int month = reader.named_month ? reader.named_month : numbers[year_first];
  int day = numbers[year_first + !reader.named_month];
  return compose(engine, &reader, year + (year < 50 ? 2000 : year < 100 ? 1900 : 0), month, day);
}

double date_parse(Engine *engine, Text text) {
  DateReader reader = {text, .day = {0, 1, 1}, .zone_sign = 1};
  if (!read_standard_date(&reader)) return parse_loose(engine, text);
  if (skip(&reader, 'T') || skip(&reader, 't')) {
    if (!read_standard_time(&reader) || reader.position < text.length) return NAN;
  } else if (reader.position < text.length) {
    return parse_loose(engine, text);
  }
  return compose(engine, &reader, reader.day[0], reader.day[1], reader.day[2]);
}
