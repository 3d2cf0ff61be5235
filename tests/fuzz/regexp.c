// The input is flags, a pattern and a subject, a line each. A search must find what trying each place in turn
// does, which checks the scanning that skips places.
#include "script_target.h"

static const char check[] =
    "(text) => {"
    "  const [flags, pattern = '', ...rest] = text.split('\\n'), subject = rest.join('\\n').slice(0, 64);"
    "  let searching, sticky;"
    "  try {"
    "    searching = new RegExp(pattern, flags.replace(/[gy]/g, ''));"
    "    sticky = new RegExp(pattern, searching.flags + 'y');"
    "  } catch (error) { if (error instanceof SyntaxError) return; throw error; }"
    "  try {"
    "    let found = null;"
    "    for (let index = 0; index <= subject.length && !found; index++) {"
    "      sticky.lastIndex = index;"
    "      found = sticky.exec(subject);"
    "      if (/[uv]/.test(flags) && subject.codePointAt(index) > 0xffff) index++;"
    "    }"
    "    const show = (match) => JSON.stringify([match, match?.index]);"
    "    if (show(found) !== show(searching.exec(subject))) throw new Error('expected ' + show(found));"
    "    subject.replace(new RegExp(pattern, searching.flags + 'g'), '$1$<a>$`');"
    "    subject.split(searching);"
    "  } catch (error) { if (!(error instanceof RangeError)) throw error; }"
    "}";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  return run_script_target(check, data, size);
}
