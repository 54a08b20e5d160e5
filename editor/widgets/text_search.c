#include "widgets/text_search.h"

#include <formats/buffer.h>
#include <string.h>

static int lower_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

const char *search_next(const char *text, const char *query) {
    for (; *query && *text; text++) {
        size_t same = 0;
        while (query[same] && lower_case(text[same]) == lower_case(query[same]))
            same++;
        if (!query[same])
            return text;
    }
    return NULL;
}

size_t search_count(const char *text, const char *query) {
    size_t count = 0;
    for (; (text = search_next(text, query)); text += strlen(query))
        count++;
    return count;
}

const char *search_match(const char *text, const char *query, size_t number) {
    text = search_next(text, query);
    for (; text && number; number--)
        text = search_next(text + strlen(query), query);
    return text;
}

const char *search_replace(arena *memory, const char *text, const char *query,
                           const char *replacement, size_t first, size_t count) {
    byte_buffer result = {.memory = memory};
    for (const char *match = search_match(text, query, first); match && count; count--) {
        buffer_append(&result, text, (size_t)(match - text));
        buffer_append_text(&result, replacement);
        text = match + strlen(query);
        match = search_next(text, query);
    }
    buffer_append_text(&result, text);
    return buffer_text(&result);
}
