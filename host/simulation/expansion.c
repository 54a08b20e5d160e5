/* A bound on the memory that a world file may take to open, in proportion to its size. Compression
 * lets a few kilobytes stand for gigabytes, and parsed JSON is tens of times larger again. */
#include "simulation/stored_world.h"

#include "formats/array.h"
#include "formats/container.h"
#include "formats/error.h"
#include "formats/json_reader.h"
#include "simulation/sections.h"
#include "system/memory.h"

#include <inttypes.h>
#include <string.h>

/* Bytes that any file may take, and bytes more for each of its own. A scene of entities that differ
 * only in their parts, which is as regular as real ones get, takes about 2,300 for each. */
#define BASE_ALLOWANCE (UINT64_C(1) << 30)
#define ALLOWANCE_PER_BYTE 4096
/* Content is held twice for a while: as it was unpacked, and by whoever reads it. */
enum { CONTENT_COPIES = 2 };
/* Bytes that the JSON parser and then the scene take for each of these, as measured. */
enum { OBJECT_COST = 400, ARRAY_COST = 150, MEMBER_COST = 80, VALUE_COST = 50 };

/* It counts as far as a parser might get, so bytes that are not JSON cost next to nothing. */
uint64_t expansion_estimate_parsing(cairn_bytes json) {
    const char *text = json.data;
    uint64_t cost = 0;
    int depth = 0;
    for (size_t i = 0; i < json.size && depth <= JSON_NESTING_LIMIT; i++) {
        char character = text[i];
        if (character == '{' || character == '[') {
            cost += character == '{' ? OBJECT_COST : ARRAY_COST;
            depth++;
        } else if (!depth && (uint8_t)character > ' ') {
            break;
        } else if (character == '}' || character == ']') {
            depth--;
        } else if (character == ':' || character == ',') {
            cost += character == ':' ? MEMBER_COST : VALUE_COST;
        } else if (character == '"') {
            for (i++; i < json.size && text[i] != '"'; i++)
                i += text[i] == '\\';
        }
    }
    return cost;
}

bool expansion_check_cost(uint64_t cost, cairn_bytes file, cairn_error *error) {
    uint64_t allowance = BASE_ALLOWANCE + ALLOWANCE_PER_BYTE * (uint64_t)file.size;
    if (cost > allowance)
        return error_set(error,
                         "it would take %" PRIu64 " MiB to open, past the limit of %" PRIu64
                         " MiB for a file of %zu bytes; world text has no such limit",
                         cost >> 20, allowance >> 20, file.size);
    return memory_is_available(cost) || error_out_of_memory(error);
}

/* Any section may be parsed, if only to write it as world text. */
bool expansion_read_container(cairn_bytes file, chunk_list *chunks, cairn_error *error) {
    uint64_t cost = CONTENT_COPIES * container_content_size(file);
    if (!expansion_check_cost(cost, file, error) || !container_read(file, chunks, error))
        return false;
    FOR_EACH_OF (chunk, chunks->chunks, chunks->count)
        if (!memcmp(chunk->type, SECTION_TYPE, sizeof chunk->type) ||
            !memcmp(chunk->type, CAIRN_TEXT_CHUNK, sizeof chunk->type))
            cost += expansion_estimate_parsing(chunk->content);
    return expansion_check_cost(cost, file, error);
}
