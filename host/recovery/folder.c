#include "recovery/folder.h"

#include "system/files.h"
#include "system/folders.h"
#include "system/paths.h"

#include <inttypes.h>
#include <stdlib.h>

bool journal_folder_root(char path[CAIRN_PATH_CAPACITY], cairn_error *error) {
    return folder_find_within(CAIRN_FOLDER_STATE, "recovery", path, error);
}

const char *journal_file(char path[CAIRN_PATH_CAPACITY], const char *folder, const char *name) {
    if (!path_format(path, "%s/%s", folder, name))
        path[0] = 0;
    return path;
}

const char *generation_file(char path[CAIRN_PATH_CAPACITY], const char *folder, uint64_t generation,
                            const char *extension) {
    if (!path_format(path, "%s/%" PRIu64 "%s", folder, generation, extension))
        path[0] = 0;
    return path;
}

typedef struct search {
    uint64_t limit, highest;
} search;

static bool consider(void *context, const char *name, const cairn_file_status *status) {
    search *found = context;
    uint64_t number = strtoull(name, NULL, 10);
    if (!status->is_folder && path_has_extension(name, CHECKPOINT_EXTENSION) &&
        number < found->limit && number > found->highest)
        found->highest = number;
    return true;
}

uint64_t generation_before(const char *folder, uint64_t limit) {
    search found = {.limit = limit};
    folder_list(folder, consider, &found, NULL);
    return found.highest;
}

void generation_remove(const char *folder, uint64_t generation) {
    char path[CAIRN_PATH_CAPACITY];
    file_remove(generation_file(path, folder, generation, CHECKPOINT_EXTENSION), NULL);
    file_remove(generation_file(path, folder, generation, STREAM_EXTENSION), NULL);
}
