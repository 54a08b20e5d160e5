#include "formats/path.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

bool path_format(char *result, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    bool fits = vsnprintf(result, CAIRN_PATH_CAPACITY, format, arguments) < CAIRN_PATH_CAPACITY;
    va_end(arguments);
    if (!fits)
        errno = ENAMETOOLONG;
    return fits;
}

void path_folder(char *result, const char *path) {
    const char *slash = strrchr(path, '/');
    size_t size = slash && slash > path ? (size_t)(slash - path) : 1;
    if (size >= CAIRN_PATH_CAPACITY)
        size = CAIRN_PATH_CAPACITY - 1;
    memmove(result, slash ? path : ".", size);
    result[size] = 0;
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path) {
    const char *name = path_name(path), *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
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

path_text path_join(const char *folder, const char *path) {
    path_text result = {""};
    if ((*path != '/' && !append_steps(&result, folder)) || !append_steps(&result, path))
        return (path_text){""};
    return *result.text ? result : (path_text){"/"};
}
