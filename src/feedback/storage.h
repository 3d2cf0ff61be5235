// Profiles in files: writing, reading, merging, and matching with a program. docs/profiles.md has the format.
//
// A *live* profile's functions have bytecode. A *stored* one's have only a file, a path and a hash, until
// profile_match makes it live. `root` is the absolute folder of the program's main file. Scripts with an
// absolute path are named relative to it, and others, such as "node:fs", by their path as it is.
#pragma once

#include "feedback/vector.h"

enum { PROFILE_VERSION = 1 };

// Replaces the file atomically. The profile may be live or stored, and is not changed. Of a live one it
// leaves out eval code, and property names that are neither built in nor in the source of one of its
// functions or `scripts`. `root` may be NULL for a stored profile.
bool profile_write(const Profile *profile, const char *path, const char *root, Buffer *error);
// The same text, appended to a buffer. Gives NULL, or why it failed.
const char *profile_format(const Profile *profile, const char *root, Buffer *text);
// Fills an empty profile. On failure it stays empty, and `error` is "PATH:LINE: cause".
bool profile_read(Profile *profile, const char *path, Buffer *error);
// The same for text that is already in memory. `path` is for messages.
bool profile_parse(Profile *profile, const char *text, size_t size, const char *path, Buffer *error);

// Fills the empty `result` from stored profiles. Counts are summed, and types and cases united. Beside a
// training profile, one from production only gives a count of 1 to whatever training never saw.
void profile_merge(Profile *result, const Profile *inputs, size_t input_count);

// The counts of all its sites together, which stand for the time that a function took.
uint64_t feedback_heat(const FeedbackVector *feedback);

// Recorded functions whose feedback no longer applies.
typedef struct StaleFunction {
  const char *file;
  const char *path;
  uint64_t count;  // Of all its sites.
  bool is_missing; // Otherwise it has changed.
} StaleFunction;

// It lives in the profile's arena.
typedef struct MatchReport {
  uint32_t matched_count;      // Functions that have their feedback.
  uint32_t moved_count;        // Those of them that were found by their hash alone.
  double matched_share;        // Of all recorded counts, from 0 to 1.
  VECTOR(StaleFunction) stale; // The most used first.
} MatchReport;

// Makes a stored profile live. Afterwards each of its functions has bytecode, with the body loaded; nothing
// in it refers to a function that the program lacks; and `profile->scripts` is `scripts`, in that order.
// Pointers into the profile from before are invalid.
void profile_match(Profile *profile, Script *const *scripts, uint32_t script_count, const char *root,
                   MatchReport *report);
// "3 functions changed since the profile was recorded: a, b, c", or nothing.
void match_report_describe_stale(Buffer *buffer, const MatchReport *report);

// The files of a stored profile's functions, each once, as they are written. They live in its arena.
typedef VECTOR(const char *) ProfileFiles;
ProfileFiles profile_files(Profile *profile);
