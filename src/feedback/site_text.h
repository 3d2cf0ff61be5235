// A site's feedback in words, for dumps and reports.
#pragma once

#include "feedback/vector.h"

typedef enum SiteRole : uint8_t {
  SITE_ROLE_OPERATION,
  SITE_ROLE_CALL,
  SITE_ROLE_PROPERTY, // Also instanceof, which chooses by shape in the same way.
  SITE_ROLE_GLOBAL,
  SITE_ROLE_BRANCH,
  SITE_ROLE_LOOP,
  SITE_ROLE_SWITCH,
  SITE_ROLE_COUNT,
} SiteRole;

typedef enum Polymorphism : uint8_t { MONOMORPHIC, POLYMORPHIC, MEGAMORPHIC } Polymorphism;

extern const char *const site_role_names[SITE_ROLE_COUNT];
extern const char *const polymorphism_names[];

SiteRole site_role(const FunctionBody *body, const FeedbackVector *feedback, const Instruction *instruction);
// By a call's distinct targets, or a property access's shapes and keys. More than four are megamorphic, and
// so is a site whose cases cover less than half of its count.
Polymorphism site_polymorphism(const Site *site, SiteRole role);
void case_describe(Buffer *buffer, const Case *seen, SiteRole role);
// "Point {x, y} 90%, other 10%".
void site_describe_cases(Buffer *buffer, const Site *site, SiteRole role);
// All of it: counts, types, flags and cases.
void site_describe(Buffer *buffer, const FeedbackVector *feedback, const Site *site, SiteRole role);
