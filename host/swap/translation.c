/* Chunks as text, by way of the installed plugin. It stands apart from handover.c, which libcairn
 * links, since it loads a library. */
#include "services/installed.h"
#include "swap/handover.h"
#include "swap/library.h"

bool handover_translate(const cairn_host *host, uint64_t refuser, chunk_list *chunks) {
    char path[CAIRN_PATH_CAPACITY];
    library_file file;
    if (!chunks->count || handover_is_text(chunks) || !installed_path(CAIRN_PHYSICS, path, NULL) ||
        !library_read(&file, path, false, NULL) || file.hash == refuser)
        return false;
    cairn_error error;
    cairn_library *installed = library_open(&file, &error);
    cairn_world *world = installed ? handover_open(host, installed->physics, (cairn_bytes){0},
                                                   chunks, CAIRN_SIMD_AUTO, &error)
                                   : NULL;
    bool done = false;
    if (world) {
        chunk_list_release(chunks);
        done = handover_save(installed->physics, world, HANDOVER_TEXT, chunks, &error);
        installed->physics->close(world);
    }
    library_drop(installed);
    return done;
}
