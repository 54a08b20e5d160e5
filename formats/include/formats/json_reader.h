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

typedef struct json_extent {
    size_t end;   /* the offset just past the value; zero if the text does not start with one */
    size_t depth; /* how deep it nests: zero for a scalar */
    size_t count; /* of its own members or items */
} json_extent;

/* Of the first value in the text. It checks the grammar alone, and stores nothing. */
json_extent json_measure(cairn_bytes text);

#endif
