/* The members of a JSON object or array as slices of its text, which is how an application's
 * section keeps its very bytes. Slicing follows only brackets and quotes, so it needs no memory and
 * is safe on any input, but proves nothing about it: json_check does. */
#ifndef FORMATS_JSON_SLICES_H
#define FORMATS_JSON_SLICES_H

#include "json_reader.h"

typedef struct json_extent {
    size_t end;   /* the offset just past the value; zero if the text does not start with one */
    size_t depth; /* how deep it nests: zero for a scalar */
    size_t count; /* of its own members or items */
} json_extent;

/* Of the value that the text starts with. */
json_extent json_measure(cairn_bytes text);

typedef struct json_slicer {
    const char *at, *end;
    bool is_object;
    cairn_bytes key; /* with its quotes; empty in an array */
    cairn_bytes value;
    size_t depth, count; /* of the value, as in json_extent */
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
/* Unescapes a string into an arena; NULL if the slice is not one. */
const char *json_slice_text(arena *memory, cairn_bytes slice);

#endif
