#include "model/string_pool.h"

#include <formats/error.h>
#include <formats/text.h>

enum { STRING_BLOCK_SIZE = 32 * 1024 };

bool string_check_name(cairn_bytes text, cairn_error *error) {
    if (!text.size)
        return error_set(error, "a name cannot be empty");
    if (text.size > LONGEST_NAME)
        return error_set(error, "a name is at most %d bytes long", LONGEST_NAME);
    if (memchr(text.data, 0, text.size) || !text_is_utf8(text))
        return error_set(error, "a name must be UTF-8 text");
    return true;
}

const char *string_keep(heap *heap, string_pool *pool, const char *text) {
    if (!text)
        return NULL;
    size_t length = strlen(text), grade = length / STRING_GRAIN, size = (grade + 1) * STRING_GRAIN;
    char *kept = pool->released[grade];
    if (kept) {
        memcpy(&pool->released[grade], kept, sizeof(void *));
    } else {
        if (pool->unused_size < size) {
            pool->unused = heap_allocate(heap, STRING_BLOCK_SIZE);
            pool->unused_size = STRING_BLOCK_SIZE;
        }
        kept = pool->unused;
        pool->unused += size;
        pool->unused_size -= size;
    }
    return memcpy(kept, text, length + 1);
}

void string_release(string_pool *pool, const char *kept) {
    if (!kept)
        return;
    char **list = &pool->released[strlen(kept) / STRING_GRAIN];
    *list = memcpy((char *)kept, list, sizeof *list);
}
