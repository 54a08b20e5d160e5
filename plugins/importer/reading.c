#include "reading.h"

#include "image.h"

#include <formats/error.h>
#include <formats/import.h>
#include <formats/path.h>
#include <stdlib.h>

source_kind source_kind_of(const char *path) {
    static const char *const extensions[] = {[SOURCE_IMAGE] = IMPORT_IMAGE_EXTENSIONS,
                                             [SOURCE_FONT] = IMPORT_FONT_EXTENSIONS,
                                             [SOURCE_SHADER] = IMPORT_SHADER_EXTENSIONS};
    for (source_kind kind = SOURCE_IMAGE; kind <= SOURCE_SHADER; kind++)
        if (path_has_extension(path, extensions[kind]))
            return kind;
    return SOURCE_MODEL;
}

static bool read_whole(const services *tools, const char *path, const char *type, source *file,
                       cairn_error *error) {
    byte_buffer bytes = {0};
    cairn_sink sink = buffer_sink(&bytes);
    bool done = tools->files->read(path, MAX_FILE_BYTES, &sink, error) &&
                (bytes.size || error_set(error, "%s: the file is empty", path)) &&
                source_add(file, &(item){.type = type, .sizes = {{"bytes", (uint32_t)bytes.size}}},
                           bytes.data, file_layout(bytes.size), path, "", error);
    buffer_release(&bytes);
    return done;
}

bool source_read(const services *tools, const char *path, const read_options *options, source *file,
                 cairn_error *error) {
    source_kind kind = source_kind_of(path);
    if (kind == SOURCE_MODEL)
        return model_read_isolated(tools, path, options, file, error) ||
               error_prefix(error, "%s", path);
    if (kind != SOURCE_IMAGE)
        return read_whole(tools, path, kind == SOURCE_FONT ? "font" : "shader", file, error);
    image picture = {0};
    bool done = image_read(tools, path, PIXELS_UPRIGHT, &picture, error) &&
                source_add_image(tools, file, &picture, path, "", error);
    free(picture.pixels);
    return done;
}
