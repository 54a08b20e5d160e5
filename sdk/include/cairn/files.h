/* Files and folders. The host provides this table. Errors name the path. [any thread] */
#ifndef CAIRN_FILES_H
#define CAIRN_FILES_H

#include "base.h"

#define CAIRN_FILES "cairn.files/1"

/* Bytes in a path, its final zero included. */
#define CAIRN_PATH_CAPACITY 4096

typedef enum cairn_folder {
    CAIRN_FOLDER_DATA,     /* installed with the program: holds samples/ */
    CAIRN_FOLDER_SETTINGS, /* these three are Cairn's own, below the user's XDG folders, */
    CAIRN_FOLDER_STATE,    /* and are made when first asked for */
    CAIRN_FOLDER_CACHE,
    CAIRN_FOLDER_HOME,
    CAIRN_FOLDER_WORKING,
    CAIRN_FOLDER_USER_DATA /* Cairn's own too, for what the user has made; it may not be there */
} cairn_folder;

typedef struct cairn_file_status {
    bool is_folder;
    uint64_t size;
    int64_t modified; /* ns since 1970 */
} cairn_file_status;

/* Returns false to end the listing. */
typedef bool cairn_file_visitor(void *context, const char *name, const cairn_file_status *status);

typedef struct cairn_file_watch cairn_file_watch;

typedef struct cairn_files {
    uint32_t size;

    /* Refuses a file of more than `limit` bytes. Zero means 2 GiB. */
    bool (*read)(const char *path, uint64_t limit, const cairn_sink *content, cairn_error *error);
    /* Durable when it returns. A failure or a power cut leaves the old file whole. */
    bool (*write)(const char *path, cairn_bytes content, cairn_error *error);
    /* Durable when it returns. Makes the file if there is none. */
    bool (*append)(const char *path, cairn_bytes content, cairn_error *error);
    /* A file, or a folder that is empty. */
    bool (*remove)(const char *path, cairn_error *error);
    /* With its parents. One that is there already is no error. */
    bool (*make_folder)(const char *path, cairn_error *error);

    /* False when nothing is there. */
    bool (*status)(const char *path, cairn_file_status *status);
    /* In order of name, without "." and "..". */
    bool (*list)(const char *folder, cairn_file_visitor *visit, void *context, cairn_error *error);
    bool (*find_folder)(cairn_folder folder, char path[CAIRN_PATH_CAPACITY], cairn_error *error);

    /* Calls `changed`, on a thread of the watch's own, each time the file has been written or
     * replaced, closed by its writer, and left alone for a moment. The file need not exist yet. */
    cairn_file_watch *(*watch)(const char *path, void (*changed)(void *context), void *context,
                               cairn_error *error);
    /* No call to `changed` is under way once this returns. Accepts NULL. */
    void (*unwatch)(cairn_file_watch *watch);
} cairn_files;

#endif
