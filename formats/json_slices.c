#include "formats/json_slices.h"

#include "formats/json_reader.h"
#include "formats/text.h"

static bool is_space(char character) {
    return character == ' ' || character == '\t' || character == '\n' || character == '\r';
}

static void skip_space(json_slicer *slicer) {
    while (slicer->at < slicer->end && is_space(*slicer->at))
        slicer->at++;
}

static bool accept(json_slicer *slicer, char character) {
    skip_space(slicer);
    bool found = slicer->at < slicer->end && *slicer->at == character;
    slicer->at += found;
    return found;
}

/* From an opening quote to its closing one, or to the last character. */
static const char *skip_string(const char *at, const char *end) {
    for (at++; at < end && *at != '"'; at++)
        at += *at == '\\' && at + 1 < end;
    return at < end ? at : end - 1;
}

static cairn_bytes take_value(json_slicer *slicer) {
    skip_space(slicer);
    const char *start = slicer->at, *at = start;
    size_t depth = 0;
    for (slicer->depth = 0; at < slicer->end; at++) {
        bool closes = *at == '}' || *at == ']';
        if (!depth && (closes || *at == ',' || *at == ':' || is_space(*at)))
            break;
        depth -= closes;
        if (*at == '"')
            at = skip_string(at, slicer->end);
        else if ((*at == '{' || *at == '[') && ++depth > slicer->depth)
            slicer->depth = depth;
    }
    slicer->at = at;
    return (cairn_bytes){start, (size_t)(at - start)};
}

static json_slicer slicer_over(cairn_bytes text) {
    const char *start = text.size ? text.data : "";
    return (json_slicer){.at = start, .end = start + text.size};
}

static json_slicer slice_container(cairn_bytes text, char bracket) {
    json_slicer slicer = slicer_over(text);
    slicer.is_object = bracket == '{';
    if (!accept(&slicer, bracket))
        slicer.at = slicer.end;
    return slicer;
}

json_slicer json_slice_object(cairn_bytes text) {
    return slice_container(text, '{');
}

json_slicer json_slice_array(cairn_bytes text) {
    return slice_container(text, '[');
}

bool json_slice_next(json_slicer *slicer) {
    if (slicer->is_object) {
        slicer->key = take_value(slicer);
        if (!accept(slicer, ':'))
            return false;
    }
    slicer->value = take_value(slicer);
    if (!accept(slicer, ','))
        slicer->at = slicer->end;
    return slicer->value.size > 0;
}

cairn_bytes json_slice_value(cairn_bytes text, size_t *depth) {
    json_slicer slicer = slicer_over(text);
    cairn_bytes value = take_value(&slicer);
    if (depth)
        *depth = slicer.depth;
    return value;
}

cairn_bytes json_slice_member(cairn_bytes object, const char *key) {
    for (json_slicer member = json_slice_object(object); json_slice_next(&member);)
        if (json_slice_equals(member.key, key))
            return member.value;
    return (cairn_bytes){0};
}

bool json_slice_equals(cairn_bytes slice, const char *string) {
    const char *characters = slice.data;
    if (slice.size < 2 || characters[0] != '"')
        return false;
    if (!memchr(characters, '\\', slice.size))
        return text_equals((cairn_bytes){characters + 1, slice.size - 2}, string);
    json_t *parsed = json_parse(slice, NULL);
    bool equal = json_is_string(parsed) && !strcmp(json_string_value(parsed), string);
    json_decref(parsed);
    return equal;
}

bool json_slice_string(cairn_bytes slice, char *string, size_t capacity) {
    json_t *parsed = json_parse(slice, NULL);
    bool fits = json_is_string(parsed) && json_string_length(parsed) < capacity;
    if (fits)
        memcpy(string, json_string_value(parsed), json_string_length(parsed) + 1);
    json_decref(parsed);
    return fits;
}
