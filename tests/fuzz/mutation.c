#include "mutation.h"

#include "inventor.h"

#include <float.h>
#include <formats/json_slices.h>
#include <formats/text.h>
#include <math.h>

#define CHOOSE(seed, array) (array)[random_below(seed, sizeof(array) / sizeof *(array))]

enum { LONGEST_RUN = 16 /* bytes */, DONOR_TRIES = 32 };

void splice(byte_buffer *input, size_t offset, size_t size, cairn_bytes added) {
    const char *old = input->size ? (const char *)input->data : "";
    byte_buffer result = {0};
    buffer_append(&result, old, offset);
    buffer_append(&result, added.data, added.size);
    buffer_append(&result, old + offset + size, input->size - offset - size);
    buffer_release(input);
    *input = result;
}

static void overwrite(byte_buffer *input, size_t offset, const void *value, size_t size) {
    if (size <= input->size - offset)
        memmove(input->data + offset, value, size);
}

void mutate_bytes(uint64_t *seed, byte_buffer *input) {
    static const uint8_t bytes[] = {0, 0, 1, 2, 0x7F, 0x80, 0xFF, '"', '\\', '\n', '[', '}'};
    static const float floats[] = {0, -1, 1e9f, -1e20f, FLT_MAX, FLT_TRUE_MIN, INFINITY, NAN};
    static const double doubles[] = {0, 1e12, -1e30, DBL_MAX, INFINITY, NAN};
    if (!input->size) {
        buffer_append(input, &CHOOSE(seed, bytes), 1);
        return;
    }
    size_t at = random_below(seed, input->size), from = random_below(seed, input->size);
    size_t left = input->size - (at > from ? at : from);
    size_t run = 1 + random_below(seed, left < LONGEST_RUN ? left : LONGEST_RUN);
    switch (random_below(seed, 12)) {
    case 0:
        splice(input, at, run, text_bytes(""));
        break;
    case 1:
        splice(input, at, 0, (cairn_bytes){input->data + from, run});
        break;
    case 2:
        overwrite(input, at, input->data + from, run);
        break;
    case 3:
        overwrite(input, at, &CHOOSE(seed, floats), sizeof(float));
        break;
    case 4:
        overwrite(input, at, &CHOOSE(seed, doubles), sizeof(double));
        break;
    case 5:
    case 6:
        input->data[at] = CHOOSE(seed, bytes);
        break;
    case 7:
    case 8:
        input->data[at] += random_below(seed, 9) - 4;
        break;
    default:
        input->data[at] ^= 1u << random_below(seed, 8);
    }
}

static json_slicer slice(cairn_bytes container) {
    json_slicer members = json_slice_object(container);
    return members.at < members.end ? members : json_slice_array(container);
}

/* A member at any depth, and most often a scalar. It has no value if the text has no members. */
static json_slicer choose_member(uint64_t *seed, cairn_bytes text) {
    json_slicer chosen = {0};
    size_t weight = 0;
    for (json_slicer member = slice(text); json_slice_next(&member);) {
        weight += member.value.size;
        if (random_below(seed, weight) < member.value.size)
            chosen = member;
    }
    if (!chosen.depth || !random_below(seed, 6))
        return chosen;
    json_slicer inner = choose_member(seed, chosen.value);
    return inner.value.size ? inner : chosen;
}

/* Another value under the same key, if one is found soon. */
static cairn_bytes choose_donor(uint64_t *seed, cairn_bytes text, const json_slicer *member) {
    json_slicer donor = {0};
    for (int tries = 0; tries < DONOR_TRIES; tries++) {
        donor = choose_member(seed, text);
        if (donor.value.data != member->value.data && donor.key.size == member->key.size &&
            (!donor.key.size || !memcmp(donor.key.data, member->key.data, donor.key.size)))
            break;
    }
    return donor.value;
}

void mutate_json(uint64_t *seed, byte_buffer *input) {
    static const char *const numbers[] = {"0",
                                          "0",
                                          "-0",
                                          "1",
                                          "-1",
                                          "2",
                                          "0.5",
                                          "1e-4",
                                          "1e-6",
                                          "1e-12",
                                          "1e-45",
                                          "1000",
                                          "1e6",
                                          "-1e6",
                                          "1e9",
                                          "-1e9",
                                          "1e12",
                                          "1e18",
                                          "3e38",
                                          "1e308",
                                          "65536",
                                          "4294967295",
                                          "9007199254740990"};
    static const char *const others[] = {"null", "true", "false", "[]", "{}", "\"\"", "[[]]", "1"};
    json_slicer member = choose_member(seed, buffer_bytes(input));
    uint32_t percent = random_below(seed, 100);
    if (!member.value.size || percent < 10) {
        mutate_bytes(seed, input);
        return;
    }
    const char *text = (const char *)input->data, *value = member.value.data;
    const char *start = member.key.size ? member.key.data : value;
    size_t offset = (size_t)(value - text);
    bool is_number = *value == '-' || (*value >= '0' && *value <= '9');
    if (percent < 20 && member.at < member.end)
        splice(input, (size_t)(start - text), (size_t)(member.at - start), text_bytes(""));
    else if (percent < 25 && member.at < member.end)
        splice(input, (size_t)(start - text), 0, (cairn_bytes){start, (size_t)(member.at - start)});
    else if (percent < 35)
        splice(input, offset, member.value.size, text_bytes(CHOOSE(seed, others)));
    else if (percent < 50 || !is_number)
        splice(input, offset, member.value.size, choose_donor(seed, buffer_bytes(input), &member));
    else
        splice(input, offset, member.value.size, text_bytes(CHOOSE(seed, numbers)));
}

void mutate_json_lines(uint64_t *seed, byte_buffer *input) {
    size_t start = random_below(seed, input->size + 1), end = start;
    while (start && input->data[start - 1] != '\n')
        start--;
    while (end < input->size && input->data[end] != '\n')
        end++;
    byte_buffer line = {0};
    buffer_append(&line, buffer_text(input) + start, end - start);
    mutate_json(seed, &line);
    splice(input, start, end - start, buffer_bytes(&line));
    buffer_release(&line);
}
