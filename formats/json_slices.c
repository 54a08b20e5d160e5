#include "formats/json_slices.h"

#include "formats/text.h"

static void skip_space(json_slicer *slicer) {
    while (slicer->at < slicer->end && *slicer->at && strchr(" \t\n\r", *slicer->at))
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
    arena memory = {0};
    const char *text = json_slice_text(&memory, slice);
    bool equal = text && !strcmp(text, string);
    arena_release(&memory);
    return equal;
}
