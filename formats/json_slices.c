#include "formats/json_slices.h"

#include "formats/text.h"

static bool is_space(char character) {
    return character == ' ' || character == '\t' || character == '\n' || character == '\r';
}

json_extent json_measure(cairn_bytes text) {
    const char *characters = text.data;
    json_extent extent = {0};
    bool awaits_item = true;
    size_t at = 0;
    for (size_t depth = 0; at < text.size; at++) {
        char character = characters[at];
        bool closes = character == '}' || character == ']';
        if (!depth && (closes || character == ',' || character == ':' || is_space(character)))
            break;
        if (depth == 1 && !closes && !is_space(character)) {
            extent.count += awaits_item;
            awaits_item = character == ',';
        }
        depth -= closes;
        if (character == '"')
            for (at++; at < text.size && characters[at] != '"'; at++)
                at += characters[at] == '\\';
        else if ((character == '{' || character == '[') && ++depth > extent.depth)
            extent.depth = depth;
    }
    extent.end = at < text.size ? at : text.size;
    return extent;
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

static cairn_bytes take_value(json_slicer *slicer) {
    skip_space(slicer);
    const char *start = slicer->at;
    json_extent extent = json_measure((cairn_bytes){start, (size_t)(slicer->end - start)});
    slicer->at += extent.end;
    slicer->depth = extent.depth;
    slicer->count = extent.count;
    return (cairn_bytes){start, extent.end};
}

static json_slicer slice_container(cairn_bytes text, char bracket) {
    const char *start = text.size ? text.data : "";
    json_slicer slicer = {.at = start, .end = start + text.size, .is_object = bracket == '{'};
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

cairn_bytes json_slice_member(cairn_bytes object, const char *key) {
    for (json_slicer member = json_slice_object(object); json_slice_next(&member);)
        if (json_slice_equals(member.key, key))
            return member.value;
    return (cairn_bytes){0};
}

const char *json_slice_text(arena *memory, cairn_bytes slice) {
    cairn_value value;
    return json_read(memory, slice, &value, NULL) && value.type == CAIRN_VALUE_TEXT ? value.text
                                                                                    : NULL;
}

bool json_slice_equals(cairn_bytes slice, const char *string) {
    const char *characters = slice.data;
    if (slice.size < 2 || characters[0] != '"')
        return false;
    if (!memchr(characters, '\\', slice.size))
        return text_equals((cairn_bytes){characters + 1, slice.size - 2}, string);
    arena memory = {0};
    const char *text = json_slice_text(&memory, slice);
    bool equal = text && !strcmp(text, string);
    arena_release(&memory);
    return equal;
}
