#include "swap/handover.h"

#include "formats/buffer.h"
#include "formats/error.h"

#include <string.h>

bool handover_save(const cairn_physics *physics, cairn_world *world, handover_form form,
                   chunk_list *chunks, cairn_error *error) {
    if (form == HANDOVER_CHUNKS) {
        cairn_chunk_sink sink = chunk_list_sink(chunks);
        return physics->save(world, &sink, error);
    }
    byte_buffer text = {0};
    cairn_sink sink = buffer_sink(&text);
    bool done = physics->write_text(world, &sink, error);
    cairn_chunk chunk = {CAIRN_TEXT_CHUNK, 1, CAIRN_CHUNK_REQUIRED, CAIRN_PHYSICS_OWNER,
                         buffer_bytes(&text)};
    done = done && (chunk_list_append(chunks, &chunk) || error_out_of_memory(error));
    buffer_release(&text);
    return done;
}

bool handover_is_text(const chunk_list *chunks) {
    return chunks->count == 1 &&
           !memcmp(chunks->chunks->type, CAIRN_TEXT_CHUNK, sizeof chunks->chunks->type);
}

cairn_world *handover_open(const cairn_host *host, const cairn_physics *physics, cairn_bytes text,
                           const chunk_list *chunks, cairn_simd simd, cairn_error *error) {
    cairn_world_source source = {.size = sizeof source, .simd = simd, .text = text};
    if (handover_is_text(chunks)) {
        source.text = chunks->chunks->content;
    } else {
        source.chunks = chunks->chunks;
        source.chunk_count = chunks->count;
    }
    return physics->open(host, &source, error);
}
