#include "recovery/folder.h"

#include "system/files.h"
#include "system/folders.h"

#include <inttypes.h>
#include <stdlib.h>

bool journal_folder_root(char path[CAIRN_PATH_CAPACITY], cairn_error *error) {
    return folder_find_within(CAIRN_FOLDER_STATE, "recovery", path, error);
}

path_text journal_file(const char *folder, const char *name) {
    path_text path;
    return path_format(path.text, "%s/%s", folder, name) ? path : (path_text){""};
}

path_text generation_file(const char *folder, uint64_t generation, const char *extension) {
    path_text path;
    bool fits = path_format(path.text, "%s/%" PRIu64 "%s", folder, generation, extension);
    return fits ? path : (path_text){""};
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
    file_remove(generation_file(folder, generation, CHECKPOINT_EXTENSION).text, NULL);
    file_remove(generation_file(folder, generation, STREAM_EXTENSION).text, NULL);
}
