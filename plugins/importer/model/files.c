#include "model/files.h"

#include "model/gltf_dialect.h"
#include "model/mtl_dialect.h"

#include <formats/path.h>
#include <formats/text.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* Allowed for each byte of a file. A compressed one that unpacks to text needs about a tenth. */
#define SECONDS_A_BYTE 1e-5
#define BYTES_A_BYTE 1000.0

#define PLY_LINE_CAPACITY 256

typedef struct open_file {
    struct aiFile calls; /* first, so that assimp's pointer to it points to the whole */
    byte_buffer stored, decoded, rewritten;
    cairn_bytes content;
    size_t offset;
} open_file;

static size_t read_items(struct aiFile *file, char *items, size_t size, size_t count) {
    open_file *opened = (open_file *)file;
    size_t available = size ? (opened->content.size - opened->offset) / size : 0;
    count = count < available ? count : available;
    if (count)
        memcpy(items, (const char *)opened->content.data + opened->offset, size * count);
    opened->offset += size * count;
    return count;
}

static size_t tell(struct aiFile *file) {
    return ((open_file *)file)->offset;
}

static size_t measure(struct aiFile *file) {
    return ((open_file *)file)->content.size;
}

/* A step backward comes as an offset that wraps round. */
static enum aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    offset += origin == aiOrigin_CUR ? tell(file) : origin == aiOrigin_END ? measure(file) : 0;
    if (offset > measure(file))
        return aiReturn_FAILURE;
    ((open_file *)file)->offset = offset;
    return aiReturn_SUCCESS;
}

static void close_file(struct aiFileIO *system, struct aiFile *file) {
    (void)system;
    open_file *opened = (open_file *)file;
    buffer_release(&opened->stored);
    buffer_release(&opened->decoded);
    buffer_release(&opened->rewritten);
    free(opened);
}

/* By the name as it is, or else with its own part unescaped. The model's folder is no URI. */
static bool find_file(const model_reader *reader, const char *given, char path[CAIRN_PATH_CAPACITY],
                      cairn_file_status *status) {
    if (!path_format(path, "%s", given))
        return false;
    if (reader->tools->files->status(path, status))
        return true;
    size_t folder_length = (size_t)(path_name(reader->path) - reader->path);
    size_t kept = strncmp(given, reader->path, folder_length) ? 0 : folder_length;
    uri_unescape(given + kept, path + kept);
    return reader->tools->files->status(path, status);
}

/* A binary buffer may start with any bytes. */
static bool is_text(const char *path) {
    return path_has_extension(
        path, ".obj .mtl .gltf .stl .ply .off .dxf .ac .ase .dae .amf .x3d .xml .irr .irrmesh");
}

/* If a PLY file is cut short, assimp looks for the end of its header for ever, or reads its last
 * line again for each that is missing. */
static bool check_ply(cairn_bytes file, cairn_error *error) {
    uint64_t declared = 0, lines = 0;
    bool is_ascii = false, in_header = true;
    for (size_t at = 0, length; at < file.size && (in_header || is_ascii); at += length + 1) {
        const char *start = (const char *)file.data + at;
        for (length = 0; at + length < file.size && start[length] != '\n' && start[length] != '\r';)
            length++;
        lines += !in_header && length;
        if (!in_header)
            continue;
        char line[PLY_LINE_CAPACITY], count[PLY_LINE_CAPACITY];
        snprintf(line, sizeof line, "%.*s", (int)length, start);
        is_ascii |= strstr(line, "format") && strstr(line, "ascii");
        in_header = !strstr(line, "end_header");
        if (sscanf(line, " element %*s %s", count) == 1)
            declared += strtoull(count, NULL, 10);
    }
    if (in_header)
        return error_set(error, "the model is damaged: its header has no \"end_header\"");
    return !is_ascii || lines >= declared ||
           error_set(error,
                     "the model is cut short: it declares %" PRIu64 " elements and has %" PRIu64,
                     declared, lines);
}

static bool load(model_files *files, const char *path, open_file *opened) {
    cairn_sink sink = buffer_sink(&opened->stored);
    if (!files->reader->tools->files->read(path, MAX_MODEL_FILE_BYTES, &sink,
                                           &files->reader->damage))
        return false;
    cairn_bytes whole = buffer_bytes(&opened->stored);
    cairn_error error;
    if (!is_text(path) || !text_decode(whole, &opened->decoded, &opened->content, &error))
        opened->content = whole;
    if (path_has_extension(path, ".ply") && !check_ply(opened->content, &files->reader->damage))
        return false;
    if (path_has_extension(path, ".gltf .glb"))
        gltf_dialect_rewrite(files->reader, opened->content, &opened->rewritten);
    if (path_has_extension(path, ".mtl"))
        mtl_dialect_rewrite(files->reader, opened->content, &opened->rewritten);
    if (opened->rewritten.size && !opened->rewritten.failed)
        opened->content = buffer_bytes(&opened->rewritten);
    return true;
}

static struct aiFile *open_for_reading(struct aiFileIO *system, const char *name,
                                       const char *mode) {
    model_files *files = (model_files *)system;
    cairn_file_status status;
    char path[CAIRN_PATH_CAPACITY] = "";
    bool is_there = find_file(files->reader, name, path, &status);
    /* A pipe or a device has no size, and might never end. */
    if (mode[0] != 'r' || !is_there || status.is_folder || !status.size)
        return NULL;
    if (status.size != files->last_size)
        reader_allow(files->reader, SECONDS_A_BYTE * (double)status.size,
                     BYTES_A_BYTE * (double)status.size);
    files->last_size = status.size;
    open_file *opened = calloc(1, sizeof *opened);
    if (!opened)
        return NULL;
    opened->calls = (struct aiFile){
        .ReadProc = read_items, .TellProc = tell, .FileSizeProc = measure, .SeekProc = seek};
    if (load(files, path, opened))
        return &opened->calls;
    close_file(system, &opened->calls);
    return NULL;
}

model_files model_files_for(model_reader *reader) {
    return (model_files){{open_for_reading, close_file, NULL}, .reader = reader};
}
