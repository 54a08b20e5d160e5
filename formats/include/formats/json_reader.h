/* Strict JSON, parsed by jansson. */
#ifndef FORMATS_JSON_READER_H
#define FORMATS_JSON_READER_H

#include <cairn/base.h>
#include <jansson.h>

#define JSON_NESTING_LIMIT 256

/* Any one value, from UTF-8; the caller gives it to json_decref. Refuses duplicate keys and nesting
 * past the limit. An integer too large for 64 bits becomes a real. An error starts with
 * "line L, column C: ". */
json_t *json_parse(cairn_bytes text, cairn_error *error);

/* Whether the text is JSON that another program may have meant: as json_parse, but duplicate keys
 * and \u0000 in a value pass. */
bool json_check(cairn_bytes text, cairn_error *error);

#endif
