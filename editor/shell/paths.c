#include "shell/paths.h"

path_text path_within(const cairn_files *files, cairn_folder folder, const char *path) {
    path_text found;
    cairn_error error;
    return files->find_folder(folder, found.text, &error) ? path_join(found.text, path)
                                                          : (path_text){""};
}

path_text path_parent(const char *path) {
    return path_join(path, "..");
}

phrase path_stem(const char *path) {
    const char *name = path_name(path);
    return phrase_of("%.*s", (int)(path_extension(name) - name), name);
}
