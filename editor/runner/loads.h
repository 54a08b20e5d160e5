/* How hard each joint is working, for the view that colours joints by load. */
#ifndef EDITOR_RUNNER_LOADS_H
#define EDITOR_RUNNER_LOADS_H

#include <cairn/base.h>
#include <formats/buffer.h>

typedef struct simulation_context simulation_context;
struct snapshot;

typedef enum load_measure {
    LOAD_NONE,
    LOAD_FORCE,   /* N */
    LOAD_TORQUE,  /* N·m */
    LOAD_STRENGTH /* the share of its break force or break torque, whichever is greater */
} load_measure;

/* For a joint that is broken, or to which the measure does not apply. */
#define NO_LOAD (-1.0f)

typedef struct joint_loads {
    load_measure measure;
    double top; /* of the scale: a round number that no load is over; zero if nothing is loaded */
    float values[]; /* one for each of the snapshot's constraints */
} joint_loads;

/* Zero measures nothing. */
typedef struct load_gauge {
    load_measure measure;
    double peak, peak_time; /* the greatest load of late, as it has faded by that time */
    byte_buffer strengths;  /* read from the world's text, which is slow, and so kept */
    uint64_t edits, world_revision, read_at_step;
} load_gauge;

/* A shared piece for a snapshot that has its constraints, or NULL. [the simulation's thread] */
const joint_loads *loads_capture(simulation_context *sim, const struct snapshot *next);

#endif
