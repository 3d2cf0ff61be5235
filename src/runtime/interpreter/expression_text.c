// This reads only names, dots and brackets, and gives up on the rest. A call's position is at its callee's
// last name or at its parenthesis, and a construction's is at `new`.
#include "runtime/interpreter/expression_text.h"

#include "bytecode/runtime_function.h"
#include "runtime/interpreter/interpreter.h"

#include <ctype.h>

enum { LONGEST_EXPRESSION = 4096 };

// A part of the source. `cursor` may be anywhere from `start` to `end`.
typedef struct Window {
  const char *start;
  const char *end;
} Window;

static bool is_name_byte(char byte) {
  return (unsigned char)byte >= 0x80 || isalnum((unsigned char)byte) || byte == '_' || byte == '$' ||
         byte == '#';
}

static bool is_space(char byte) {
  return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static const char *skip_forward(Window window, const char *cursor, bool (*matches)(char)) {
  while (cursor < window.end && matches(*cursor)) cursor++;
  return cursor;
}

static const char *skip_back(Window window, const char *cursor, bool (*matches)(char)) {
  while (cursor > window.start && matches(cursor[-1])) cursor--;
  return cursor;
}

static bool is_one_of(char byte, const char *bytes) {
  return byte && strchr(bytes, byte);
}

// The bracket or quote that pairs with the one at `cursor`, looking in a direction. NULL if there is none.
static const char *find_partner(Window window, const char *cursor, int direction) {
  int depth = 0;
  char quote = 0;
  for (; cursor >= window.start && cursor < window.end; cursor += direction) {
    if (quote) {
      if (*cursor == quote && (cursor == window.start || cursor[-1] != '\\')) quote = 0;
    } else if (is_one_of(*cursor, "'\"`")) {
      quote = *cursor;
    } else {
      depth += is_one_of(*cursor, "([{") - is_one_of(*cursor, ")]}");
    }
    if (!depth && !quote) return cursor;
  }
  return NULL;
}

static bool is_word(const char *start, const char *end, const char *word) {
  return (size_t)(end - start) == strlen(word) && memcmp(start, word, strlen(word)) == 0;
}

// Whether the text before a bracket is the expression that it indexes or calls.
static bool ends_with_operand(Window window, const char *end) {
  static const char *const keywords[] = {"return", "typeof",     "void",  "throw", "new",    "in",
                                         "of",     "await",      "yield", "else",  "delete", "case",
                                         "do",     "instanceof", "if",    "while", "for",    "with"};
  const char *word = skip_back(window, end, is_name_byte);
  if (word == end) return end > window.start && is_one_of(end[-1], ")]\"'.");
  if (word > window.start && word[-1] == '.') return true;
  for (size_t index = 0; index < COUNT_OF(keywords); index++)
    if (is_word(word, end, keywords[index])) return false;
  return true;
}

// The start of the chain of members and calls that ends at `cursor`.
static const char *find_chain_start(Window window, const char *cursor) {
  for (;;) {
    const char *end = skip_back(window, cursor, is_space);
    if (end == window.start) return cursor;
    if (end[-1] == '.') {
      cursor = end - 1 - (end - 1 > window.start && end[-2] == '?');
      continue;
    }
    const char *start = is_one_of(end[-1], ")]}'\"`") ? find_partner(window, end - 1, -1)
                                                      : skip_back(window, end, is_name_byte);
    if (!start || start == end) return cursor;
    const char *before = skip_back(window, start, is_space);
    bool follows_dot = before > window.start && before[-1] == '.';
    if (follows_dot && before - 1 > window.start && before[-2] == '.') return start;
    if (is_one_of(*start, "([") ? !ends_with_operand(window, before) : !follows_dot) return start;
    cursor = start;
  }
}

// The end of the chain of members that starts at `cursor`.
static const char *find_chain_end(Window window, const char *cursor) {
  for (bool is_first = true;; is_first = false) {
    const char *start = skip_forward(window, cursor, is_space);
    if (start == window.end) return cursor;
    if (*start == '[' || (is_first && is_one_of(*start, "({'\"`"))) {
      const char *partner = find_partner(window, start, 1);
      if (!partner) return cursor;
      cursor = partner + 1;
    } else if (is_first || *start == '.') {
      cursor = skip_forward(window, skip_forward(window, start + !is_first, is_space), is_name_byte);
    } else {
      return cursor;
    }
  }
}

static bool is_plain_byte(char byte) {
  return is_name_byte(byte) || byte == '.';
}

static void append_group(Buffer *text, Window group) {
  const char *inner = group.start + 1;
  size_t size = (size_t)(group.end - group.start);
  bool is_plain = size > 2 && skip_forward(group, inner, is_plain_byte) == group.end - 1;
  bool is_quoted_name =
      size > 4 && is_one_of(*inner, "'\"") && skip_forward(group, inner + 1, is_name_byte) == group.end - 2;
  if (*group.start == '(' && text->size)
    buffer_append_string(text, "(...)");
  else if (*group.start == '(' && is_plain)
    buffer_append(text, inner, size - 2);
  else if (size > 4 && memcmp(group.start, "(0,", 3) == 0) // How compilers call an imported function.
    buffer_format(text, "(0 , %.*s", (int)size - 3 - is_space(inner[2]), inner + 2 + is_space(inner[2]));
  else if (is_one_of(*group.start, "({`"))
    buffer_append_string(text, "(intermediate value)");
  else if (*group.start != '[')
    buffer_format(text, "\"%.*s\"", (int)size - 2, inner);
  else if (is_quoted_name && text->size)
    buffer_format(text, "%s%.*s", text->data[text->size - 1] == '.' ? "" : ".", (int)size - 4, inner + 1);
  else
    buffer_append(text, group.start, size);
}

static String *print_chain(Engine *engine, Window chain) {
  Buffer text = {};
  if (chain.start < chain.end && *chain.start == '.') buffer_append_string(&text, "(intermediate value)");
  for (const char *cursor = chain.start; cursor < chain.end; cursor++) {
    const char *partner = is_one_of(*cursor, "([{'\"`") ? find_partner(chain, cursor, 1) : NULL;
    if (partner) {
      append_group(&text, (Window){cursor, partner + 1});
      cursor = partner;
    } else if (!is_space(*cursor)) {
      buffer_append_byte(&text, (uint8_t)*cursor);
    }
  }
  if (text.size >= 2 && text.data[text.size - 1] == '.') text.size -= 2; // The `?.` of an optional call.
  String *string = text.size ? string_from_wtf8(engine, text.data, text.size) : NULL;
  buffer_free(&text);
  return string;
}

// The running instruction, and the source around its position.
typedef struct Site {
  Instruction instruction;
  const char *position;
  Window window;
} Site;

static bool find_site(Engine *engine, Site *site) {
  Activation top;
  if (!stack_capture(engine, &top, 1)) return false;
  const Script *script = top.template->function->script;
  const FunctionBody *body = script_load_body(top.template->function);
  if (!body || !script->source) return false;
  uint32_t offset = MIN(body_source_offset(body, top.offset), script->source_size);
  site->instruction = instruction_decode(body->code, top.offset);
  site->position = script->source + offset;
  site->window = (Window){site->position - MIN(offset, (uint32_t)LONGEST_EXPRESSION),
                          site->position + MIN(script->source_size - offset, (uint32_t)LONGEST_EXPRESSION)};
  return true;
}

String *expression_text_of_iterable(Engine *engine, bool *is_call) {
  Site site;
  if (!find_site(engine, &site)) return NULL;
  Opcode opcode = site.instruction.opcode;
  int32_t function = opcode == OP_CallRuntime ? site.instruction.operands[0] : -1;
  if (opcode != OP_IteratorOpen && function != RUNTIME_AppendSpread && function != RUNTIME_GetAsyncIterator)
    return NULL;
  const char *end = skip_forward(site.window, site.position, is_plain_byte);
  if (end == site.position || !ends_with_operand(site.window, end)) return NULL;
  *is_call = end < site.window.end && *end == '(';
  return print_chain(engine, (Window){find_chain_start(site.window, end), end});
}

String *expression_text_of_callee(Engine *engine) {
  Site site;
  if (!find_site(engine, &site)) return NULL;
  Window window = site.window;
  const char *position = site.position;
  const char *end = skip_forward(window, position, is_plain_byte);
  Opcode opcode = site.instruction.opcode;
  if (opcode >= OP_Construct && opcode <= OP_ConstructForwardingArguments) {
    const char *word_end = skip_forward(window, position, is_name_byte);
    if (!is_word(position, word_end, "new")) return string_from_ascii(engine, "super");
    return print_chain(engine, (Window){word_end, find_chain_end(window, word_end)});
  }
  // The calls that `yield*`, `using` and the like make have no callee in the source.
  const char *following = skip_forward(window, end, is_space);
  if (following == window.end || !is_one_of(*following, "(`?")) return NULL;
  return print_chain(engine, (Window){find_chain_start(window, end), end});
}
