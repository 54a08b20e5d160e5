/* Reading strict JSON in UTF-8. Every error starts with "line L, column C: ". */
#ifndef FORMATS_JSON_READER_H
#define FORMATS_JSON_READER_H

#include "arena.h"

#include <cairn/value.h>

#define JSON_NESTING_LIMIT 256

/* Any one value, which then lies wholly in `memory`. Refuses duplicate keys, \u0000 and nesting
 * past the limit. An integer that is too large for 64 bits becomes a number. */
bool json_read(arena *memory, cairn_bytes text, cairn_value *value, cairn_error *error);
/* Whether the text is JSON that another program may have meant: as json_read, but duplicate keys
 * and \u0000 in a value pass. */
bool json_check(cairn_bytes text, cairn_error *error);

#endif
