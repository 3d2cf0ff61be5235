// Copies feedback from one profile into another, with the descriptions that it uses and no others. Writing,
// merging and matching are each such a copy. A case that needs a function or a name that is left out is
// itself left out, and its count stays in the site's.
#pragma once

#include "feedback/storage/names.h"

typedef struct Transfer {
  Profile *into;
  // The function's counterpart in `into`, or NULL to leave it out. Asked once for each.
  ProfileFunction *(*find_function)(struct Transfer *transfer, const ProfileFunction *function);
  bool (*keeps_name)(struct Transfer *transfer, Text name); // NULL keeps all.
  void *data;
  bool adds_only_what_is_new; // With a count of 1.
  Map copies;
  Map stored_functions;
} Transfer;

ProfileFunction *transfer_function(Transfer *transfer, const ProfileFunction *function);
// Adds the function's feedback to its counterpart's.
void transfer_feedback(Transfer *transfer, const ProfileFunction *function);
// Copies only the shapes and other descriptions that the function's feedback uses.
void transfer_descriptions(Transfer *transfer, const ProfileFunction *function);
// A `find_function` for a stored `into`: the record with the same file, path and hash, added if need be.
ProfileFunction *transfer_find_stored(Transfer *transfer, const ProfileFunction *function);
void transfer_free(Transfer *transfer);

// Puts a stored profile in an order that depends only on its contents, keeps the most frequent cases of each
// site, and numbers origins and shapes afresh.
void profile_put_in_order(Profile *profile);
bool site_is_empty(const Site *site);
// Whether its cases are plain numbers, as the entries of a jump table are.
bool site_has_only_numbers(const Site *site);
