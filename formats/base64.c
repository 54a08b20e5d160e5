#include "formats/base64.h"

#include "formats/error.h"

#include <string.h>

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

enum { ALPHABET_SIZE = 64, SPACE, PADDING, INVALID };

bool base64_encode(cairn_bytes bytes, byte_buffer *output) {
    const uint8_t *input = bytes.data;
    char *text = buffer_extend(output, (bytes.size + 2) / 3 * 4);
    if (!text)
        return false;
    for (size_t i = 0; i < bytes.size; i += 3) {
        size_t left = bytes.size - i;
        uint32_t group = (uint32_t)input[i] << 16 | (left > 1 ? input[i + 1] << 8 : 0) |
                         (left > 2 ? input[i + 2] : 0);
        for (size_t j = 0; j < 4; j++)
            *text++ = j <= left ? alphabet[group >> (18 - 6 * j) & 0x3F] : '=';
    }
    return true;
}

bool base64_decode(cairn_bytes text, byte_buffer *output, cairn_error *error) {
    uint8_t meanings[256];
    memset(meanings, INVALID, sizeof meanings);
    for (size_t i = 0; i < ALPHABET_SIZE; i++)
        meanings[(uint8_t)alphabet[i]] = (uint8_t)i;
    meanings[' '] = meanings['\t'] = meanings['\r'] = meanings['\n'] = SPACE;
    meanings['='] = PADDING;

    size_t room = text.size / 4 * 3 + 2, size = 0;
    uint8_t *bytes = buffer_extend(output, room);
    if (!bytes)
        return error_out_of_memory(error);
    uint32_t bits = 0, bit_count = 0;
    bool padded = false;
    size_t i = 0;
    for (; i < text.size; i++) {
        uint8_t meaning = meanings[((const uint8_t *)text.data)[i]];
        padded |= meaning == PADDING;
        if (meaning == SPACE || meaning == PADDING)
            continue;
        if (meaning == INVALID || padded)
            break;
        bits = bits << 6 | meaning;
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes[size++] = (uint8_t)(bits >> bit_count);
        }
    }
    output->size -= room - size;
    if (i < text.size)
        return error_set(error, "character %zu is not base64", i + 1);
    return bit_count != 6 || error_set(error, "the base64 is cut short");
}
