// The proleptic Gregorian calendar, and the local time zone.
#include "runtime/builtins/date/date.h"

#include <math.h>
#include <time.h>

// Years are counted from March, so that a leap day comes last, in eras of 400 years.
enum { ERA_DAYS = 146097, DAYS_BEFORE_1970 = 719468, LARGEST_YEAR = 1000000 };

static const double largest_time = 8.64e15;

static int64_t floor_divide(int64_t dividend, int64_t divisor) {
  return dividend / divisor - (dividend % divisor < 0);
}

static int64_t days_before_year(int64_t year_of_era) {
  return year_of_era * 365 + year_of_era / 4 - year_of_era / 100 + year_of_era / 400;
}

static int64_t days_before_month(int64_t months_since_march) {
  return (months_since_march * 153 + 2) / 5;
}

void date_split(double time, int fields[DATE_FIELD_COUNT]) {
  int64_t days = floor_divide((int64_t)time, DAY_MILLISECONDS);
  int within_day = (int)((int64_t)time - days * DAY_MILLISECONDS);
  int64_t era = floor_divide(days + DAYS_BEFORE_1970, ERA_DAYS);
  int64_t day = days + DAYS_BEFORE_1970 - era * ERA_DAYS;
  int64_t year = day / 365;
  year -= days_before_year(year) > day;
  day -= days_before_year(year);
  int64_t month = (day * 5 + 2) / 153;
  fields[DATE_YEAR] = (int)(era * 400 + year + (month >= 10));
  fields[DATE_MONTH] = (int)(month + 2) % 12;
  fields[DATE_DAY] = (int)(day - days_before_month(month) + 1);
  fields[DATE_HOUR] = within_day / MINUTE_MILLISECONDS / 60;
  fields[DATE_MINUTE] = within_day / MINUTE_MILLISECONDS % 60;
  fields[DATE_SECOND] = within_day / 1000 % 60;
  fields[DATE_MILLISECOND] = within_day % 1000;
  fields[DATE_WEEKDAY] = (int)(days + 4 - floor_divide(days + 4, 7) * 7);
}

// MakeDate of MakeDay and MakeTime, whose order of rounding the specification fixes.
double date_join(const double fields[DATE_FIELD_COUNT]) {
  double months = trunc(fields[DATE_YEAR]) * 12 + trunc(fields[DATE_MONTH]) - 2;
  if (!(fabs(months) < LARGEST_YEAR * 12.0)) return NAN;
  int64_t era = floor_divide((int64_t)months, INT64_C(400) * 12);
  int64_t month = (int64_t)months - era * 400 * 12;
  int64_t first =
      era * ERA_DAYS + days_before_year(month / 12) + days_before_month(month % 12) - DAYS_BEFORE_1970;
  double within_day = trunc(fields[DATE_HOUR]) * 3600000 + trunc(fields[DATE_MINUTE]) * MINUTE_MILLISECONDS +
                      trunc(fields[DATE_SECOND]) * 1000 + trunc(fields[DATE_MILLISECOND]);
  double time = ((double)first + trunc(fields[DATE_DAY]) - 1) * DAY_MILLISECONDS + within_day;
  return isfinite(time) ? time : NAN;
}

double date_clip(double time) {
  return fabs(time) <= largest_time ? trunc(time) + 0.0 : NAN;
}

typedef struct ZoneDay {
  bool known;
  int32_t day;
  int32_t first_offset; // In seconds, at its start and at its end.
  int32_t last_offset;
} ZoneDay;

typedef struct ZoneCache {
  Record record;
  ZoneDay days[64];
} ZoneCache;

static int32_t system_offset(time_t seconds) {
  struct tm local = {};
  localtime_r(&seconds, &local);
  return (int32_t)local.tm_gmtoff;
}

// No zone changes its offset and changes it back within a day.
double date_local_offset(Engine *engine, double time) {
  static const RecordType type = {"time zone"};
  enum { DAY_SECONDS = DAY_MILLISECONDS / 1000 };
  ZoneCache *cache = engine_part(engine, PART_DATE, &type, sizeof(ZoneCache));
  int64_t day = floor_divide((int64_t)time, DAY_MILLISECONDS);
  ZoneDay *entry = &cache->days[(uint64_t)day % COUNT_OF(cache->days)];
  if (!entry->known || entry->day != day)
    *entry = (ZoneDay){true, (int32_t)day, system_offset(day * DAY_SECONDS),
                       system_offset((day + 1) * DAY_SECONDS)};
  return 1000.0 * (entry->first_offset == entry->last_offset
                       ? entry->first_offset
                       : system_offset(floor_divide((int64_t)time, 1000)));
}

// A local time that a transition skips or repeats is read with the offset from before the transition.
double date_from_local(Engine *engine, double local) {
  if (!(fabs(local) <= largest_time + DAY_MILLISECONDS)) return NAN;
  double before = date_local_offset(engine, local - DAY_MILLISECONDS);
  double actual = date_local_offset(engine, local - before);
  return actual == before || date_local_offset(engine, local - actual) != actual ? local - before
                                                                                 : local - actual;
}
