#include "gltf/read/storage.h"

#include <formats/base64.h>
#include <formats/binary.h>
#include <formats/error.h>
#include <formats/path.h>
#include <formats/text.h>

#define MOST_BYTES (1u << 30) /* of the file and all that it names, together */

static bool load(document *file, const char *path, cairn_bytes *content, cairn_error *error) {
    const cairn_files *files = file->tools->files;
    cairn_file_status status;
    if (!files->status(path, &status) || status.is_folder)
        return error_set(error, "there is no such file");
    /* A pipe or a device has no size, and might never end. */
    if (!status.size)
        return error_set(error, "the file is empty");
    if (status.size > MOST_BYTES - file->loaded_bytes)
        return error_set(error, "it is past the limit of %u bytes, with the files that it names",
                         MOST_BYTES);
    file->loaded_bytes += status.size;
    byte_buffer bytes = {.memory = &file->memory};
    /* In one piece, since an arena keeps every size that a buffer has grown through. */
    buffer_extend(&bytes, status.size);
    buffer_clear(&bytes);
    cairn_sink sink = buffer_sink(&bytes);
    bool done = files->read(path, status.size, &sink, error);
    *content = buffer_bytes(&bytes);
    return done;
}

/* Leaves `content` as it is unless it is a GLB file, and as the JSON chunk if it is. */
static bool unwrap(document *file, cairn_bytes *content) {
    byte_reader input = reader_over(*content);
    if (take_u32(&input) != GLB_MAGIC)
        return true;
    uint32_t version = take_u32(&input), length = take_u32(&input);
    if (!input.failed && version != GLB_VERSION)
        return refuse(file, NULL, "byte 4: this is GLB version %u, and only 2 is read", version);
    if (length > content->size || length < GLB_HEADER_SIZE + GLB_CHUNK_HEADER_SIZE)
        return refuse(file, NULL, "byte 8: the file has %zu bytes, and its header says %u",
                      content->size, length);
    input.size = length;
    for (int chunk = 0; chunk < 2 && reader_remaining(&input); chunk++) {
        size_t start = input.offset;
        uint32_t size = take_u32(&input), type = take_u32(&input);
        cairn_bytes bytes = take_bytes(&input, size);
        if (input.failed)
            return refuse(file, NULL, "byte %zu: the chunk runs past the end of the file", start);
        if (chunk == 0 && type != GLB_JSON_CHUNK)
            return refuse(file, NULL, "byte %zu: the first chunk must be JSON", start);
        if (chunk == 0)
            *content = bytes;
        else if (type == GLB_BINARY_CHUNK)
            file->binary_chunk = bytes;
    }
    return true;
}

static bool check_version(document *file) {
    const cairn_value *asset = get_record(file, &file->root, "asset");
    const char *version = get_text(file, asset, "version", NULL);
    if (!version)
        return refuse(file, NULL, "this is not glTF: it has no asset.version");
    const char *least = get_text(file, asset, "minVersion", "2.0");
    if (strncmp(version, "2.", 2) != 0 || strcmp(least, "2.0") != 0)
        return refuse(file, asset, "this is glTF %s, and only 2.0 is read",
                      text_quote(version).text);
    return true;
}

bool storage_open(document *file) {
    cairn_bytes content = {0};
    cairn_error cause;
    byte_buffer decoded = {.memory = &file->memory};
    if (!load(file, file->path, &content, &cause) ||
        (unwrap(file, &content) && !(text_decode(content, &decoded, &content, &cause) &&
                                     json_read(&file->memory, content, &file->root, &cause))))
        return refuse(file, NULL, "%s", cause.message);
    if (document_is_good(file) && check_version(file))
        document_index(file);
    return document_is_good(file);
}

static bool decode_data(document *file, const cairn_value *uri, cairn_bytes *content) {
    static const char marker[] = ";base64,";
    const char *data = strstr(uri->text, marker);
    if (!data)
        return refuse(file, uri, "a data URI must be in base64");
    byte_buffer bytes = {.memory = &file->memory};
    cairn_error cause;
    bool done = base64_decode(text_bytes(data + strlen(marker)), &bytes, &cause);
    *content = buffer_bytes(&bytes);
    return done || refuse(file, uri, "%s", cause.message);
}

/* Undoes percent-encoding. A backslash is taken for the slash that its writer meant. */
static const char *relative_path(document *file, const char *uri) {
    char *path = arena_allocate(&file->memory, strlen(uri) + 1);
    if (!path)
        return "";
    uri_unescape(uri, path);
    for (char *at = path; (at = strchr(at, '\\'));)
        *at = '/';
    return path;
}

static bool stays_in_folder(const char *path) {
    if (*path == '/' || path[strcspn(path, ":/")] == ':')
        return false;
    for (; *path; path += strcspn(path, "/"), path += strspn(path, "/"))
        if (!strncmp(path, "..", 2) && (path[2] == '/' || !path[2]))
            return false;
    return true;
}

bool storage_fetch(document *file, const cairn_value *record, cairn_bytes *content,
                   cairn_error *missing) {
    error_set(missing, "it has no uri");
    if (!get_text(file, record, "uri", NULL))
        return false;
    const cairn_value *uri = value_get(record, "uri");
    if (!strncmp(uri->text, "data:", strlen("data:")))
        return decode_data(file, uri, content);
    const char *relative = relative_path(file, uri->text);
    if (!stays_in_folder(relative))
        return refuse(file, uri, "%s is not in the file's folder, and nothing else is read",
                      text_quote(uri->text).text);
    char path[CAIRN_PATH_CAPACITY];
    int folder_length = (int)(path_name(file->path) - file->path);
    bool fits = path_format(path, "%.*s%s", folder_length, file->path, relative) ||
                error_set(missing, "the path is too long");
    return (fits && load(file, path, content, missing)) ||
           error_prefix(missing, "%s", text_quote(relative).text);
}

static cairn_bytes buffer_content(document *file, const cairn_value *buffer) {
    size_t index = index_of(file, buffer, BUFFERS);
    cairn_bytes *kept = &file->buffers[index], content = file->binary_chunk;
    if (kept->data || !require(file, buffer, "byteLength"))
        return *kept;
    cairn_error missing;
    bool is_chunk = index == 0 && content.data && !value_find(buffer, "uri");
    uint32_t length = get_whole(file, buffer, "byteLength", 0);
    if (!is_chunk && !storage_fetch(file, buffer, &content, &missing))
        refuse(file, buffer, "%s", missing.message);
    else if (length > content.size)
        refuse(file, buffer, "its byteLength is %u, but it has only %zu bytes", length,
               content.size);
    else
        *kept = (cairn_bytes){content.data, length};
    return *kept;
}

cairn_bytes storage_view(document *file, const cairn_value *view) {
    const cairn_value *buffer = get_item(file, view, "buffer", BUFFERS);
    uint64_t offset = get_whole(file, view, "byteOffset", 0);
    uint64_t length = get_whole(file, view, "byteLength", 0);
    if (!require(file, view, "buffer") || !require(file, view, "byteLength") || !buffer ||
        !document_is_good(file))
        return (cairn_bytes){0};
    cairn_bytes whole = buffer_content(file, buffer);
    if (length && offset + length <= whole.size)
        return (cairn_bytes){(const uint8_t *)whole.data + offset, length};
    refuse(file, view, "%zu bytes from byte %zu do not lie in a buffer of %zu", (size_t)length,
           (size_t)offset, whole.size);
    return (cairn_bytes){0};
}
