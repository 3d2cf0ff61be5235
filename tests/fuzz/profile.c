// Reads a profile, merges it with itself, and matches it with a program that has none of its functions.
#include "feedback/storage.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Profile profile = {}, merged = {};
  Buffer error = {};
  if (profile_parse(&profile, (const char *)data, size, "input.yaml", &error)) {
    MatchReport report = {};
    profile_merge(&merged, (Profile[]){profile, profile}, 2);
    profile_match(&merged, NULL, 0, "/", &report);
    match_report_describe_stale(&error, &report);
  }
  buffer_free(&error);
  profile_free(&merged);
  profile_free(&profile);
  return 0;
}
