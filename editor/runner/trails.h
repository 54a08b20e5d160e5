/* The paths that chosen parts have taken, step by step. They change no world. A trail outlasts the
 * end of its run, so that a throw can be looked at while the catapult is tuned.
 * [the simulation's thread] */
#ifndef EDITOR_RUNNER_TRAILS_H
#define EDITOR_RUNNER_TRAILS_H

#include <cairn/base.h>
#include <formats/buffer.h>

typedef struct simulation_context simulation_context;

enum { MOST_TRAILS = 32, TRAIL_POINTS = 900 };

typedef struct trail_point {
    uint64_t step;
    double position[3];
    bool follows_gap; /* the steps before it were skipped by a seek */
} trail_point;

/* It has the latest steps in which the part moved. */
typedef struct trail {
    cairn_id part;
    uint64_t last_step; /* that was looked at */
    size_t count;
    trail_point points[TRAIL_POINTS];
} trail;

/* Zero has none. */
typedef struct trail_set {
    uint64_t opened;  /* the world that they are of */
    byte_buffer list; /* of trail */
} trail_set;

/* Does nothing for a part that is static, or that has one. False past the limit. */
bool trails_start(simulation_context *sim, cairn_id id, cairn_error *error);
/* Ends that part's trail, and those of parts that are gone. */
void trails_end(simulation_context *sim, cairn_id id);

/* Call it before and after each step. */
void trails_record(simulation_context *sim);
/* A shared piece for a snapshot, or NULL. */
const trail *trails_capture(simulation_context *sim, size_t *count);

#endif
