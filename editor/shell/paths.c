#include "shell/paths.h"

#include <string.h>
#include <strings.h>

static bool append_steps(path_text *result, const char *path) {
    size_t used = strlen(result->text);
    for (path += strspn(path, "/"); *path; path += strspn(path, "/")) {
        size_t length = strcspn(path, "/");
        if (length == 2 && !strncmp(path, "..", 2)) {
            while (used > 0 && result->text[--used] != '/')
                continue;
        } else if (length != 1 || *path != '.') {
            if (used + length + 2 > sizeof result->text)
                return false;
            result->text[used++] = '/';
            memcpy(result->text + used, path, length);
            used += length;
        }
        result->text[used] = '\0';
        path += length;
    }
    return true;
}

path_text path_resolve(const char *folder, const char *path) {
    path_text result = {""};
    if ((*path != '/' && !append_steps(&result, folder)) || !append_steps(&result, path))
        return (path_text){""};
    return *result.text ? result : (path_text){"/"};
}

path_text path_within(const cairn_files *files, cairn_folder folder, const char *path) {
    path_text found;
    cairn_error error;
    return files->find_folder(folder, found.text, &error) ? path_resolve(found.text, path)
                                                          : (path_text){""};
}

path_text path_folder(const char *path) {
    return path_resolve(path, "..");
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

phrase path_stem(const char *path) {
    phrase stem = phrase_of("%s", path_name(path));
    char *dot = strrchr(stem.text, '.');
    if (dot && dot != stem.text)
        *dot = '\0';
    return stem;
}

bool path_has_extension(const char *path, const char *extensions) {
    size_t path_length = strlen(path);
    for (; *extensions; extensions += strspn(extensions, " ")) {
        size_t length = strcspn(extensions, " ");
        if (length <= path_length && !strncasecmp(path + path_length - length, extensions, length))
            return true;
        extensions += length;
    }
    return false;
}
