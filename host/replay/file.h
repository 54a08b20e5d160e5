/* A replay's file, checked and indexed. It never changes, so any number of threads may read it. */
#ifndef HOST_REPLAY_FILE_H
#define HOST_REPLAY_FILE_H

#include "formats/buffer.h"
#include "formats/chunk_list.h"
#include "replay/layout.h"

/* One text of a record, which holds from its moment until the record's next change. */
typedef struct record_change {
    uint64_t moment;
    record_kind kind;
    cairn_id id;
    cairn_bytes text;                   /* empty for a removal */
    size_t record;                      /* its index among the file's records */
    const struct record_change *before; /* of the same record, or NULL */
    const char *name;                   /* of a part, constraint or force; or NULL */
    uint64_t shape;                     /* of a part: a hash of the text of its shape */
    bool has_named_shape;
} record_change;

/* A block of motion, a command or a checkpoint. */
typedef struct timed_bytes {
    uint64_t moment;
    cairn_bytes bytes;
} timed_bytes;

/* Finds a change by a hash of something in it. */
typedef struct change_key {
    uint64_t hash;
    const record_change *change;
} change_key;

typedef struct replay_file {
    byte_buffer bytes; /* all of it, as it was read */
    chunk_list chunks;
    arena memory;
    uint64_t last; /* moment */

    byte_buffer changes; /* record_change, in order of time */
    /* Each record has an index. Those of a kind lie together, by ascending id. */
    byte_buffer record_ids;
    size_t first_record[RECORD_KIND_COUNT + 1];
    size_t most_records;       /* that have a text at once */
    byte_buffer names, shapes; /* change_key, by hash */

    byte_buffer blocks, commands, checkpoints; /* timed_bytes, in order of time */
} replay_file;

/* Takes over `bytes`. The result is `shared`. */
const replay_file *replay_file_open(byte_buffer *bytes, cairn_error *error);
/* Errors name the path. */
const replay_file *replay_file_read(const char *path, cairn_error *error);

/* The last of a list of timed_bytes that is not after `moment`, or NULL. */
const timed_bytes *replay_file_latest(const byte_buffer *list, uint64_t moment);
/* The index of a record, or SIZE_MAX. */
size_t replay_file_find_record(const replay_file *file, record_kind kind, cairn_id id);
/* The first key with that hash, or else the one after it, or NULL. */
const change_key *replay_file_find_key(const byte_buffer *keys, uint64_t hash);
uint64_t replay_file_hash_name(record_kind kind, const char *name);

#endif
