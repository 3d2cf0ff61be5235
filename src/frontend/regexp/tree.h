// A parsed pattern. Flags and modifiers are already applied: a character is the set of all that it matches.
#pragma once

#include "frontend/regexp/char_set.h"
#include "frontend/regexp/program.h"

typedef enum RegexpNodeKind : uint8_t {
  REGEXP_NODE_SET,
  REGEXP_NODE_SEQUENCE,
  REGEXP_NODE_CHOICE,
  REGEXP_NODE_GROUP,
  REGEXP_NODE_REPEAT,
  REGEXP_NODE_LOOK,
  REGEXP_NODE_ASSERTION,
  REGEXP_NODE_REFERENCE,
} RegexpNodeKind;

typedef struct RegexpNode RegexpNode;
typedef VECTOR(RegexpNode *) RegexpNodes;

struct RegexpNode {
  RegexpNodeKind kind;
  RegexpOpcode assertion;
  uint8_t options; // RegexpOption
  bool by_name;    // A reference that stands for the namesakes of its group too.
  // Bounds on the code units matched, which saturate at REGEXP_UNBOUNDED.
  uint32_t shortest;
  uint32_t longest;
  uint32_t weight; // How many nodes this is made of.
  union {
    CharSet set;
    RegexpNodes children;
    struct {
      RegexpNode *body;
      uint32_t group;     // Captured or referred to; for a repeat, the first group in its body.
      uint32_t group_end; // One past the last group in a repeat's body.
      uint32_t minimum;
      uint32_t maximum;
    };
  };
};

typedef struct RegexpGroup {
  Text name;         // UTF-16; empty for none.
  uint32_t namesake; // The previous group with the same name, or 0.
} RegexpGroup;

typedef struct RegexpTree {
  RegexpNode *root;
  VECTOR(RegexpGroup) groups; // The whole match is group 0.
  bool has_references;
} RegexpTree;

// Returns an error, or NULL.
const char *regexp_parse(Arena *arena, Text pattern, uint8_t flags, RegexpTree *tree);

RegexpNode *regexp_node_new(Arena *arena, RegexpNodeKind kind);
RegexpNode *regexp_node_set(Arena *arena, CharSet set, bool unicode);
RegexpNode *regexp_node_sequence(Arena *arena, RegexpNodes terms);
RegexpNode *regexp_node_choice(Arena *arena, RegexpNodes alternatives);
// A group or a lookaround.
RegexpNode *regexp_node_around(Arena *arena, RegexpNodeKind kind, RegexpNode *body);
RegexpNode *regexp_node_repeat(Arena *arena, RegexpNode *body, uint32_t minimum, uint32_t maximum);
