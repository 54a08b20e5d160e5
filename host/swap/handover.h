/* Getting a world from one physics plugin into another. A plugin's own chunks keep every bit. World
 * text loses the solver's caches, but every plugin reads it. */
#ifndef HOST_SWAP_HANDOVER_H
#define HOST_SWAP_HANDOVER_H

#include "formats/chunk_list.h"
#include "formats/plugin.h"

typedef enum handover_form { HANDOVER_CHUNKS, HANDOVER_TEXT } handover_form;

/* Appends the world's chunks, or one CAIRN_TEXT_CHUNK. */
bool handover_save(const cairn_physics *physics, cairn_world *world, handover_form form,
                   chunk_list *chunks, cairn_error *error);

bool handover_is_text(const chunk_list *chunks);

/* Opens `text` unless that is empty, and else either form of chunks. */
cairn_world *handover_open(const cairn_host *host, const cairn_physics *physics, cairn_bytes text,
                           const chunk_list *chunks, cairn_simd simd, cairn_error *error);

/* Has the installed plugin turn chunks into text. False if it cannot, or if its hash is
 * `refuser`: that of the library which has just refused them. */
bool handover_translate(const cairn_host *host, uint64_t refuser, chunk_list *chunks);

#endif
