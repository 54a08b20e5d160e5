/* What the writer and the reader of a replay agree on. docs/replay-format.md gives the layout. */
#ifndef HOST_REPLAY_LAYOUT_H
#define HOST_REPLAY_LAYOUT_H

#include <stdint.h>

#define REPLAY_VERSION 1u
#define REPLAY_OWNER "cairn.replay"

/* The chunks of a replay, which has one of each. */
typedef enum replay_chunk {
    REPLAY_HEADER,
    REPLAY_RECORDS,
    REPLAY_MOTION,
    REPLAY_COMMANDS,
    REPLAY_CHECKPOINTS,
    REPLAY_CHUNK_COUNT
} replay_chunk;

static const char REPLAY_CHUNK_TYPES[REPLAY_CHUNK_COUNT][5] = {"RPLY", "RECS", "MOTN", "CMDS",
                                                               "CKPT"};

/* What a record holds. The first six are numbered as cairn_kind is. */
typedef enum record_kind {
    RECORD_PART,
    RECORD_CONSTRAINT,
    RECORD_FORCE,
    RECORD_SETTINGS,
    RECORD_LAYERS,
    RECORD_SHAPES,
    RECORD_ENTITY,
    RECORD_RESOURCE,
    RECORD_SCENE,   /* the members of the scene's section but for those two lists */
    RECORD_SECTION, /* any other section: its name, a zero byte and its content */
    RECORD_KIND_COUNT
} record_kind;

/* About 77 hours at 60 steps a second. */
#define REPLAY_MOMENT_LIMIT (UINT64_C(1) << 24)
/* Bytes of one block of motion, decompressed. */
#define REPLAY_BLOCK_LIMIT (UINT64_C(1) << 30)
/* Steps from one checkpoint to the next, which bounds the work of taking over. */
#define REPLAY_CHECKPOINT_GAP_LIMIT 18000u

#endif
