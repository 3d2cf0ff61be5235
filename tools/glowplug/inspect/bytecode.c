// The bytecode and feedback stages.
#include "bytecode/listing.h"
#include "feedback/storage/names.h"
#include "inspect.h"
#include "json.h"

#include <inttypes.h>

enum { INSTRUCTION_WIDTH = 44 };

Steps bytecode_steps(Inspector *inspector, const Subject *subject) {
  const FunctionBody *body = subject->function->body;
  const FeedbackVector *feedback = subject->feedback;
  Steps steps = {};
  for (uint32_t offset = 0; offset < body->code_size;) {
    Step step = {instruction_decode(body->code, offset), position_create(inspector, subject, offset),
                 feedback ? feedback_site(feedback, offset) : NULL};
    if (step.site) step.role = site_role(body, feedback, &step.instruction);
    VECTOR_PUSH_IN(&inspector->arena, &steps, step);
    offset += step.instruction.size;
  }
  // A profile that has been read has its exits in order.
  for (uint32_t index = 0; feedback && index < feedback->exits.count; index++) {
    const RecordedExit *exit = &feedback->exits.items[index];
    Step *step = exit->instruction < steps.count ? &steps.items[exit->instruction] : NULL;
    if (step && !step->exit_count++) step->exits = exit;
  }
  return steps;
}

static Buffer *describe_instruction(Inspector *inspector, const Subject *subject, const Step *step) {
  Buffer *text = inspector_text(inspector);
  buffer_format(text, "%6u  ", step->instruction.offset);
  listing_append_instruction(text, subject->function->body, &step->instruction);
  return text;
}

Rows bytecode_rows(Inspector *inspector, const Subject *subject) {
  const FunctionBody *body = subject->function->body;
  Steps steps = bytecode_steps(inspector, subject);
  Rows rows = {};
  VECTOR_FOR_EACH (step, &steps) {
    describe_instruction(inspector, subject, step);
    rows_add(inspector, &rows, step->position);
  }
  for (const Handler *handler = body->handlers; handler < body->handlers + body->handler_count; handler++) {
    buffer_format(inspector_text(inspector), "  try %u to %u -> %u", handler->start, handler->end,
                  handler->target);
    rows_add(inspector, &rows, NULL);
  }
  return rows;
}

static void open_step(Inspector *inspector, Buffer *json, const Step *step) {
  json_open(json, NULL, '{');
  json_integer(json, "offset", step->instruction.offset);
  json_string(json, "op", opcode_info[step->instruction.opcode].name);
  json_location(inspector, json, step->position);
}

void bytecode_json(Inspector *inspector, Buffer *json, const Subject *subject) {
  Steps steps = bytecode_steps(inspector, subject);
  json_integer(json, "registers", subject->function->body->register_count);
  json_open(json, "instructions", '[');
  VECTOR_FOR_EACH (step, &steps) {
    open_step(inspector, json, step);
    listing_append_instruction(inspector_text(inspector), subject->function->body, &step->instruction);
    json_string(json, "text", inspector_take_text(inspector));
    json_close(json, '}');
  }
  json_close(json, ']');
}

Rows feedback_rows(Inspector *inspector, const Subject *subject) {
  Steps steps = subject->feedback ? bytecode_steps(inspector, subject) : (Steps){};
  Rows rows = {};
  VECTOR_FOR_EACH (step, &steps) {
    if (step->site || step->exit_count) {
      Buffer *text = describe_instruction(inspector, subject, step);
      if (step->site) {
        buffer_format(text, "%*s", MAX(INSTRUCTION_WIDTH - (int)text->size, 2), "");
        site_describe(text, subject->feedback, step->site, step->role);
      }
      rows_add(inspector, &rows, step->position);
    }
    for (uint32_t index = 0; index < step->exit_count; index++) {
      const RecordedExit *exit = &step->exits[index];
      buffer_format(inspector_text(inspector), "%*sdeoptimized %" PRIu64 " time%s: %s", INSTRUCTION_WIDTH, "",
                    exit->count, exit->count == 1 ? "" : "s", exit_reason_descriptions[exit->reason]);
      rows_add(inspector, &rows, step->position);
    }
  }
  return rows;
}

static void json_set(Buffer *json, const char *name, const Vocabulary *vocabulary, uint32_t bits) {
  if (!bits) return;
  json_open(json, name, '[');
  for (uint32_t bit = 0; bit < vocabulary->count; bit++)
    if (bits >> bit & 1) json_string(json, NULL, vocabulary->words[bit]);
  json_close(json, ']');
}

static void site_json(Inspector *inspector, Buffer *json, const Subject *subject, const Step *step) {
  const Site *site = step->site;
  open_step(inspector, json, step);
  json_integer(json, "site", (uint64_t)(site - subject->feedback->sites));
  json_string(json, "role", site_role_names[step->role]);
  json_integer(json, "count", site->count);
  json_real(json, "frequency", feedback_frequency(subject->feedback, site->count));
  if (step->role == SITE_ROLE_BRANCH) json_integer(json, "taken", site->taken);
  json_set(json, "left", &type_words, site->left);
  json_set(json, "right", &type_words, site->right);
  json_set(json, "value", &type_words, site->stored);
  json_set(json, "flags", &site_flag_words, site->flags);
  json_string(json, "polymorphism", polymorphism_names[site_polymorphism(site, step->role)]);
  json_open(json, "cases", '[');
  VECTOR_FOR_EACH (seen, &site->cases) {
    json_open(json, NULL, '{');
    case_describe(inspector_text(inspector), seen, step->role);
    json_string(json, "seen", inspector_take_text(inspector));
    json_integer(json, "count", seen->count);
    json_close(json, '}');
  }
  json_close(json, ']');
  json_close(json, '}');
}

void feedback_json(Inspector *inspector, Buffer *json, const Subject *subject) {
  Steps steps = subject->feedback ? bytecode_steps(inspector, subject) : (Steps){};
  json_open(json, "sites", '[');
  VECTOR_FOR_EACH (step, &steps)
    if (step->site) site_json(inspector, json, subject, step);
  json_close(json, ']');
  json_open(json, "deoptimizations", '[');
  VECTOR_FOR_EACH (step, &steps) {
    for (uint32_t index = 0; index < step->exit_count; index++) {
      open_step(inspector, json, step);
      json_integer(json, "count", step->exits[index].count);
      json_string(json, "reason", exit_reason_descriptions[step->exits[index].reason]);
      json_close(json, '}');
    }
  }
  json_close(json, ']');
}
