#include "simulation/sections.h"

#include "formats/error.h"
#include "formats/text.h"

/* The place of that name, or of the first one after it. */
static size_t find_place(const chunk_list *sections, const char *name, bool *found) {
    size_t low = 0, high = sections->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcmp(sections->chunks[middle].owner, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    *found = low < sections->count && !strcmp(sections->chunks[low].owner, name);
    return low;
}

cairn_bytes section_get(const chunk_list *sections, const char *name) {
    bool found;
    size_t place = find_place(sections, name, &found);
    return found ? sections->chunks[place].content : (cairn_bytes){0};
}

static bool is_same(cairn_bytes a, cairn_bytes b) {
    return a.size == b.size && !memcmp(a.data, b.data, a.size);
}

bool section_set(chunk_list *sections, const char *name, cairn_bytes content, cairn_error *error) {
    bool found;
    size_t place = find_place(sections, name, &found);
    if (found && content.data && is_same(sections->chunks[place].content, content))
        return true;
    if (content.data) {
        if (!name[0] || !strcmp(name, FOREIGN_SECTION))
            return error_set(error, "a section cannot be called \"%s\"", name);
        if (!found && sections->count >= SECTION_LIMIT)
            return error_set(error, "the world is past the limit of %u sections", SECTION_LIMIT);
        cairn_chunk chunk = {SECTION_TYPE, SECTION_SCHEMA, CAIRN_CHUNK_SAFE_TO_COPY, name, content};
        if (!chunk_list_insert(sections, place + found, &chunk))
            return error_out_of_memory(error);
    }
    if (found)
        chunk_list_remove(sections, place);
    return true;
}

bool section_check_name(const char *name, cairn_error *error) {
    if (!name || strlen(name) > CONTAINER_OWNER_LIMIT)
        return error_set(error, "a section's name must be text of at most %u bytes",
                         CONTAINER_OWNER_LIMIT);
    return text_is_utf8(text_bytes(name)) || error_set(error, "a section's name must be UTF-8");
}
