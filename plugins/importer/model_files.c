#include "model_files.h"

#include <formats/path.h>
#include <formats/text.h>
#include <stdlib.h>

#define MAX_MODEL_FILE_BYTES (1u << 30)

typedef struct open_file {
    struct aiFile calls; /* first, so that assimp's pointer to it points to the whole */
    byte_buffer stored, decoded;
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
    free(opened);
}

/* XML states its own encoding, and a binary buffer may start with any bytes. */
static bool is_plain_text(const char *path) {
    return path_has_extension(path, ".obj .mtl .gltf .stl .ply .off");
}

static struct aiFile *open_for_reading(struct aiFileIO *system, const char *path,
                                       const char *mode) {
    const cairn_files *files = (const cairn_files *)system->UserData;
    cairn_file_status status;
    /* A pipe or a device has no size, and might never end. */
    if (mode[0] != 'r' || !files->status(path, &status) || !status.size)
        return NULL;
    open_file *opened = calloc(1, sizeof *opened);
    if (!opened)
        return NULL;
    opened->calls = (struct aiFile){
        .ReadProc = read_items, .TellProc = tell, .FileSizeProc = measure, .SeekProc = seek};
    cairn_sink sink = buffer_sink(&opened->stored);
    cairn_error error;
    if (!files->read(path, MAX_MODEL_FILE_BYTES, &sink, &error)) {
        close_file(system, &opened->calls);
        return NULL;
    }
    cairn_bytes whole = buffer_bytes(&opened->stored);
    if (!is_plain_text(path) || !text_decode(whole, &opened->decoded, &opened->content, &error))
        opened->content = whole;
    return &opened->calls;
}

struct aiFileIO model_files(const cairn_files *files) {
    return (struct aiFileIO){open_for_reading, close_file, (aiUserData)files};
}
