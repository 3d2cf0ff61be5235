// From a live profile to one that can be stored.
#pragma once

#include "feedback/storage.h"

// Fills the empty `stored`, in its final order. `profile` may itself be a stored one.
void profile_export(Profile *stored, const Profile *profile, const char *root);
