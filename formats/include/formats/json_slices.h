/* The members of a JSON object or array as slices of its text, found without parsing them. It is
 * how a section keeps its bytes and a command is routed cheaply. It is safe on any input, but
 * proves nothing about it: json_check does. */
#ifndef FORMATS_JSON_SLICES_H
#define FORMATS_JSON_SLICES_H

#include <cairn/base.h>

typedef struct json_slicer {
    const char *at, *end;
    bool is_object;
    cairn_bytes key; /* with its quotes; empty in an array */
    cairn_bytes value;
    size_t depth; /* how deep the value nests: zero for a scalar */
} json_slicer;

/* Each gives no members if the text is something else. */
json_slicer json_slice_object(cairn_bytes text);
json_slicer json_slice_array(cairn_bytes text);
/* Moves to the next member. */
bool json_slice_next(json_slicer *slicer);

/* The value of an object's member, or bytes whose `data` is NULL. */
cairn_bytes json_slice_member(cairn_bytes object, const char *key);
/* Whether a slice is that string, however it is escaped. */
bool json_slice_equals(cairn_bytes slice, const char *string);
/* Unescapes a string. False if the slice is not one, or does not fit. */
bool json_slice_string(cairn_bytes slice, char *string, size_t capacity);
/* The first value in the text, without the white space round it. `depth` may be NULL. */
cairn_bytes json_slice_value(cairn_bytes text, size_t *depth);

#endif
