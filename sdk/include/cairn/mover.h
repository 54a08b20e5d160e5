/* A character mover: an upright capsule that walks, climbs steps and slopes, rides platforms, jumps
 * and falls. It is no part of the world, which it sees by queries and affects only by impulses.
 * Move it once after each step of the world. The same world, mover and input give the same bits.
 *
 *   cairn_mover hero = {.feet = {0, 1, 0}};
 *   cairn_mover_input walk = {sizeof walk, .velocity = {3, 0, 0}};
 */
#ifndef CAIRN_MOVER_H
#define CAIRN_MOVER_H

#include "physics_queries.h"

/* The most parts that the filter of a move may ignore. */
#define CAIRN_MOVER_MOST_IGNORED 48

/* The caller keeps it. It holds no pointer, so a copy is a snapshot for a rollback. */
typedef struct cairn_mover {
    /* Settings, which may change between moves. Zero is the default that each one gives. Where it
     * says "or none", a negative number is none. */
    double radius;         /* 0.3 m. A surface may come a fiftieth of this into the capsule. */
    double height;         /* 1.8 m, from the feet to the top; at least twice the radius */
    double step_height;    /* 0.4 m, or none: the tallest step that it walks up or down */
    double steepest_slope; /* 50° in rad, and under π/2: it slides down anything steeper */
    double gravity;        /* 9.81 m/s² along -y, or none. The world's gravity plays no part. */
    double mass;           /* 80 kg, or none: it weighs on the dynamic part that it stands on */
    double strength;       /* 8000 N, or none: the most with which it pushes a dynamic part */

    /* State. To place a mover, set `feet` and zero the rest. To throw it, clear `grounded`, and set
     * velocity[1] and the level part of `ground_velocity`. */
    double feet[3]; /* m: the capsule's lowest point */
    /* m/s. x and z are what the last move achieved; y is what the next starts with. */
    double velocity[3];
    bool grounded;
    bool stuck;      /* it is inside something and found no way out, as when it is crushed */
    cairn_id ground; /* the part that it stands on, or zero */
    double ground_normal[3];
    /* m/s of the ground under the feet. In the air it keeps that of the ground that it left. */
    double ground_velocity[3];
    double
        ground_turn; /* rad about y that the ground turned in the last move: add it to a heading */

    /* The mover's own note of where it stood. */
    struct {
        double feet[3], local_feet[3]; /* m, in the world's frame and the ground's */
        double local_x[3];             /* the world's x axis in the ground's frame */
        double height;                 /* m above the feet at which the capsule touched */
        double time;                   /* s, on the world's clock */
    } anchor;
    double reserved[16]; /* zero */
} cairn_mover;

typedef struct cairn_mover_input {
    uint32_t size;
    double velocity[3]; /* m/s that it wants, relative to the ground; y is passed over */
    double jump_speed;  /* m/s upward, if it is on the ground; zero for no jump */
    double seconds;     /* zero means one step of the world */
    /* What it collides with. NULL means every part but sensors. */
    const cairn_query_filter *filter;
} cairn_mover_input;

#endif
