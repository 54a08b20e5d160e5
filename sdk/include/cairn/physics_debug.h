/* What a physics plugin shows of its insides. Optional. Threads: as for the world. */
#ifndef CAIRN_PHYSICS_DEBUG_H
#define CAIRN_PHYSICS_DEBUG_H

#include "physics.h"

#define CAIRN_PHYSICS_DEBUG "cairn.physics.debug/1"

typedef struct cairn_counter {
    char name[32];
    char unit[8]; /* "ms" marks a stage of the last step; "J" an energy; empty a count */
    double value;
} cairn_counter;

/* Changed by the command {"op": "set", "tunable": NAME, "value": NUMBER}, and saved with the
 * solver's caches. */
typedef struct cairn_tunable {
    char name[32];
    char unit[8];
    double value, standard, low, high;
} cairn_tunable;

enum {
    CAIRN_OVERLAY_CONTACTS = 1u << 0,
    CAIRN_OVERLAY_FORCES = 1u << 1,
    CAIRN_OVERLAY_VELOCITIES = 1u << 2,
    CAIRN_OVERLAY_CENTRES = 1u << 3,
    CAIRN_OVERLAY_TREES = 1u << 4,
    CAIRN_OVERLAY_ISLANDS = 1u << 5,
    CAIRN_OVERLAY_SLEEP = 1u << 6,
    CAIRN_OVERLAY_JOINTS = 1u << 7,
    CAIRN_OVERLAY_CUSTOM = 1u << 8 /* whatever the plugin's author wants to see */
};

typedef struct cairn_debug_line {
    double from[3], to[3];
    uint8_t color[4]; /* sRGB and alpha */
} cairn_debug_line;

/* Each fills at most `capacity` entries and returns how many there are. */
typedef struct cairn_physics_debug {
    uint32_t size;
    size_t (*read_counters)(cairn_world *world, cairn_counter *counters, size_t capacity);
    size_t (*read_tunables)(cairn_world *world, cairn_tunable *tunables, size_t capacity);
    size_t (*read_lines)(cairn_world *world, uint32_t overlays, cairn_debug_line *lines,
                         size_t capacity);
} cairn_physics_debug;

#endif
