#include "runtime/native/labels.h"

const char *const intrinsic_labels[INTRINSIC_COUNT] = {
    "",
#define INTRINSIC(CONSTANT, name, label) label,
#define GLOBAL INTRINSIC
#include "runtime/objects/intrinsics.def"
#undef GLOBAL
#undef INTRINSIC
};

static const char *const symbol_labels[] = {
#define SYMBOL(name) #name,
#define NAME(name)
#include "runtime/objects/known_keys.def"
#undef NAME
#undef SYMBOL
};

static bool label_is(Text label, const char *name) {
  return label.length && *name == *(const char *)label.units && text_equals(label, text_from_ascii(name));
}

const char *known_symbol_label(KnownKey symbol) {
  return symbol_labels[symbol];
}

Intrinsic intrinsic_by_label(Text label) {
  for (int which = 1; which < INTRINSIC_COUNT; which++)
    if (label_is(label, intrinsic_labels[which])) return (Intrinsic)which;
  return INTRINSIC_NONE;
}

KnownKey known_symbol_by_label(Text label) {
  for (size_t symbol = 0; symbol < COUNT_OF(symbol_labels); symbol++)
    if (label_is(label, symbol_labels[symbol])) return (KnownKey)symbol;
  return KNOWN_KEY_COUNT;
}

static const char *prefix_of(MemberKind kind) {
  return kind == MEMBER_GETTER ? "get " : kind == MEMBER_SETTER ? "set " : "";
}

bool builtin_label(const FunctionInfo *info, Buffer *label) {
  for (int which = 1; which < INTRINSIC_COUNT; which++) {
    const IntrinsicSpec *spec = intrinsic_specs[which];
    if (&spec->function.info == info) buffer_append_string(label, intrinsic_labels[which]);
    for (const Member *member = spec->members; member && member->kind && !label->size; member++)
      if (&member->info == info)
        buffer_format(label, "%s%s.%s", prefix_of(member->kind), intrinsic_labels[which], member->name);
    if (label->size) return true;
  }
  return false;
}

const FunctionInfo *builtin_by_label(Text label) {
  Intrinsic which = intrinsic_by_label(label);
  if (which) return &intrinsic_specs[which]->function.info;
  MemberKind kind = label.length < 4 || text_at(label, 3) != ' ' ? MEMBER_METHOD
                    : text_at(label, 0) == 'g'                   ? MEMBER_GETTER
                                                                 : MEMBER_SETTER;
  uint32_t start = (uint32_t)strlen(prefix_of(kind)), name = label.length;
  while (name > start && text_at(label, name - 1) != '.') name--;
  which = name > start ? intrinsic_by_label(text_slice(label, start, name - 1)) : INTRINSIC_NONE;
  for (const Member *member = which ? intrinsic_specs[which]->members : NULL; member && member->kind;
       member++)
    if (member->kind == kind && label_is(text_slice(label, name, label.length), member->name))
      return &member->info;
  return NULL;
}
