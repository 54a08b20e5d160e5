/* Text as people save it. */
#ifndef FORMATS_TEXT_H
#define FORMATS_TEXT_H

#include "buffer.h"

#include <string.h>

/* Gives `input` as UTF-8 with no byte order mark. `text` points into `input`, or into `storage` if
 * the input was UTF-16. UTF-8 is passed on unchecked. */
bool text_decode(cairn_bytes input, byte_buffer *storage, cairn_bytes *text, cairn_error *error);

/* How many bytes the character at the start of `text` takes; zero if it is not valid UTF-8. */
size_t text_character_size(cairn_bytes text);
bool text_is_utf8(cairn_bytes text);

/* Someone else's text, made safe for a message. */
typedef struct quotation {
    char text[80];
} quotation;

/* In double quotes, with quotes, backslashes and control characters escaped as JSON does, so that
 * it stays on its line and cannot drive a terminal. Text that does not fit ends in "...". */
quotation text_quote(const char *text);

/* Both count from 1, and a column is a character. */
typedef struct text_place {
    size_t line, column;
} text_place;

text_place text_locate(cairn_bytes text, size_t offset);

static inline cairn_bytes text_bytes(const char *text) {
    return (cairn_bytes){text, strlen(text)};
}

/* For searching lists of keys: most differ at once, and a match is often the very same literal. */
static inline bool text_is_same(const char *a, const char *b) {
    return a[0] == b[0] && (a == b || !strcmp(a, b));
}

static inline bool text_equals(cairn_bytes text, const char *other) {
    return text.size == strlen(other) && (!text.size || !memcmp(text.data, other, text.size));
}

#endif
