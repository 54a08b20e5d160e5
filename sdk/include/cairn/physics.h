/* A physics world: made, changed, stepped, read and saved. Every physics plugin has this table.
 *
 * Threads: any thread may use a world, one at a time. Worlds share nothing.
 * Reading in bulk: a function that takes `capacity` fills at most that many entries and returns
 * how many there are.
 */
#ifndef CAIRN_PHYSICS_H
#define CAIRN_PHYSICS_H

#include "chunk.h"
#include "host.h"

#define CAIRN_PHYSICS "cairn.physics/1"

typedef struct cairn_world cairn_world;

typedef enum cairn_simd {
    CAIRN_SIMD_AUTO,
    CAIRN_SIMD_SCALAR,
    CAIRN_SIMD_AVX2,
    CAIRN_SIMD_AVX512,
    CAIRN_SIMD_PORTABLE /* four lanes, on any processor */
} cairn_simd;

/* With neither text nor chunks, the world is empty. */
typedef struct cairn_world_source {
    uint32_t size;
    cairn_simd simd;
    cairn_bytes text;          /* world text in UTF-8, whose "app" is passed over */
    const cairn_chunk *chunks; /* those owned by CAIRN_PHYSICS_OWNER */
    size_t chunk_count;
} cairn_world_source;

typedef enum cairn_kind {
    CAIRN_PART,
    CAIRN_CONSTRAINT,
    CAIRN_FORCE,
    CAIRN_SETTINGS, /* these three are whole tables and take no id */
    CAIRN_LAYERS,
    CAIRN_SHAPES
} cairn_kind;

/* How a step's result was wrong, gravest first. */
typedef enum cairn_failure {
    CAIRN_FAILURE_NONE,
    CAIRN_FAILURE_NOT_FINITE, /* the part's motion was not a number, and it was stopped */
    CAIRN_FAILURE_RUNAWAY,    /* the part gained a speed that nothing in the world accounts for */
    CAIRN_FAILURE_OPEN_JOINT  /* a joint of the part is far from closed */
} cairn_failure;

/* A plugin fills only the members that it knows, so the caller zeroes the rest. */
typedef struct cairn_world_status {
    uint32_t size; /* set by the caller */
    uint64_t step; /* since the world was made */
    double time;   /* s */
    double rate;   /* steps a second */
    uint64_t part_count, constraint_count, force_count;
    uint64_t awake_bodies;
    cairn_id next_id; /* the next object added without an id gets this one */
    /* These count changes since this cairn_world was opened, so that a reader can skip work. */
    uint64_t revision;        /* any object added, removed or set */
    uint64_t static_revision; /* any static part added, removed or set */

    /* These too count from the opening, and are not saved. See `step`. */
    uint64_t refused_steps;
    uint64_t failed_steps;
    /* The latest of those failures; all zero if there was none. */
    uint64_t failed_step; /* `step` just after it, so the world was last good at one less */
    cairn_id failed_part;
    cairn_id failed_constraint; /* the open joint, or zero */
    cairn_failure failure;
} cairn_world_status;

enum {
    CAIRN_PART_STATIC = 1u << 0,
    CAIRN_PART_KINEMATIC = 1u << 1,
    CAIRN_PART_DYNAMIC = 1u << 2,
    CAIRN_PART_ANY_MOTION = CAIRN_PART_STATIC | CAIRN_PART_KINEMATIC | CAIRN_PART_DYNAMIC,
    CAIRN_PART_ASLEEP = 1u << 3,
    CAIRN_PART_SENSOR = 1u << 4
};

typedef struct cairn_part_state {
    cairn_id id;
    uint64_t shape; /* equal for equal geometry, in any world: a key for read_shape and caches */
    double position[3]; /* of the part's origin */
    float rotation[4];
    float velocity[3]; /* of the part's centre of mass */
    float spin[3];
    float mass;
    uint32_t flags;
} cairn_part_state;

typedef enum cairn_shape_type {
    CAIRN_SHAPE_POINT,
    CAIRN_SHAPE_SPHERE,
    CAIRN_SHAPE_CAPSULE,
    CAIRN_SHAPE_CYLINDER,
    CAIRN_SHAPE_BOX,
    CAIRN_SHAPE_WEDGE,
    CAIRN_SHAPE_HULL,
    CAIRN_SHAPE_PLANE,
    CAIRN_SHAPE_MESH,
    CAIRN_SHAPE_HEIGHTFIELD
} cairn_shape_type;

/* A shape in its part's frame. The arrays last until the world next changes. */
typedef struct cairn_shape_view {
    cairn_shape_type type;
    float size[3]; /* box, wedge */
    float radius, length;
    float low[3], high[3]; /* bounds; zero for a plane */
    /* Wedges, hulls, meshes and heightfields, counter-clockwise seen from outside. */
    uint32_t vertex_count, triangle_count;
    const float *vertices;     /* three a vertex */
    const uint32_t *triangles; /* three a triangle */
} cairn_shape_view;

enum {
    CAIRN_CONSTRAINT_BROKEN = 1u << 0,
    CAIRN_CONSTRAINT_HAS_COORDINATE = 1u << 1,
    CAIRN_CONSTRAINT_STALLED = 1u << 2 /* in the last step: see CAIRN_EVENT_STALL */
};

typedef struct cairn_constraint_state {
    cairn_id id;
    cairn_id a, b; /* a is zero for the world; a gear's are constraints */
    char type[16]; /* as in world text */
    double at_a[3], at_b[3];
    double coordinate; /* rad or m */
    float axis[3];
    float length; /* of a rod, rope, spring or bungee at rest */
    float force;  /* N, in the last step */
    uint32_t flags;
} cairn_constraint_state;

/* More of a constraint's state. A plugin fills only the members that it knows, so the caller
 * zeroes the rest. */
typedef struct cairn_constraint_detail {
    uint32_t size; /* set by the caller */
    /* rad/s or m/s: the rate of its coordinate, or else of its length. A ball's, or a general
     * joint's that has no coordinate, is how fast b spins relative to a. */
    float speed;
    float torque; /* N·m about b's anchor, in the last step, with that of its motor and limits */
} cairn_constraint_detail;

typedef enum cairn_event_type {
    CAIRN_EVENT_CONTACT_BEGIN,
    CAIRN_EVENT_CONTACT_END,
    CAIRN_EVENT_HIT,
    CAIRN_EVENT_SENSOR_BEGIN, /* a is the sensor */
    CAIRN_EVENT_SENSOR_END,
    CAIRN_EVENT_BREAK, /* a is the constraint */
    /* The step's result is wrong. a is the part and `point` its place; b is the open joint, or
     * zero. The status has the cause. A step has at most one: its gravest. */
    CAIRN_EVENT_FAILURE,
    /* A motor or a piston has jammed, and stands still for as long as that lasts. a is the
     * constraint. */
    CAIRN_EVENT_STALL
} cairn_event_type;

typedef struct cairn_event {
    cairn_event_type type;
    float impulse; /* N·s */
    cairn_id a, b;
    double point[3];
    float normal[3]; /* from a to b */
    float speed;     /* of approach, m/s */
} cairn_event;

typedef struct cairn_physics {
    uint32_t size;

    /* The properties of settings, parts, shapes, constraints and forces, as JSON. Editors and
     * scripts build themselves from it. [any thread] */
    bool (*describe)(const cairn_sink *json);

    /* `host` outlives the world. A plugin refuses a world that it cannot hold whole. */
    cairn_world *(*open)(const cairn_host *host, const cairn_world_source *source,
                         cairn_error *error);
    void (*close)(cairn_world *world);

    /* Chunks from which `open` resumes bit for bit, unless physics_traits.h declares otherwise. */
    bool (*save)(cairn_world *world, const cairn_chunk_sink *chunks, cairn_error *error);
    /* World text with no "app": everything but the solver's caches. */
    bool (*write_text)(cairn_world *world, const cairn_sink *text, cairn_error *error);

    /* Applies one line of a command stream, whose "step" is passed over: wholly, or not at all.
     * `inverse`, unless NULL, takes the command that undoes it. */
    bool (*apply)(cairn_world *world, cairn_bytes command, const cairn_sink *inverse,
                  cairn_error *error);

    /* Returns false for one of two reasons:
     *  - A limit refuses the step. The error has the word "limit", and the status's refused_steps
     *    grows. The world is as it was before: it can be read, saved, changed and stepped again.
     *  - Memory runs out. After that the world can only be closed.
     * A step whose result is wrong is still taken, and returns true. It gives CAIRN_EVENT_FAILURE,
     * the status's failed_steps grows, and the log names the part, the step and the cause as an
     * error. Such a world can be stepped and saved, and what is saved opens. */
    bool (*step)(cairn_world *world, cairn_error *error);

    void (*status)(const cairn_world *world, cairn_world_status *status);
    /* Covers every part's pose and velocities. */
    uint64_t (*hash)(cairn_world *world);

    /* Ids, ascending. */
    size_t (*list)(cairn_world *world, cairn_kind kind, cairn_id *ids, size_t capacity);
    /* Zero when nothing of that kind has the name. */
    cairn_id (*find)(const cairn_world *world, cairn_kind kind, const char *name);
    /* NULL for an object that has none. Lasts until the world next changes. */
    const char *(*name)(const cairn_world *world, cairn_id id);
    /* The object as world text, in the form that an "add" command takes back. */
    bool (*inspect)(cairn_world *world, cairn_kind kind, cairn_id id, const cairn_sink *json,
                    cairn_error *error);

    /* The parts that have any of the CAIRN_PART_* motion flags in `motions`, by ascending id. */
    size_t (*read_parts)(cairn_world *world, uint32_t motions, cairn_part_state *states,
                         size_t capacity);
    bool (*read_part)(const cairn_world *world, cairn_id id, cairn_part_state *state);
    bool (*read_shape)(cairn_world *world, uint64_t shape, cairn_shape_view *view);
    /* By ascending id. */
    size_t (*read_constraints)(cairn_world *world, cairn_constraint_state *states, size_t capacity);
    bool (*read_constraint)(const cairn_world *world, cairn_id id, cairn_constraint_state *state);

    /* What happened in the last step, ordered by type, a and b. Lasts until the next step. */
    const cairn_event *(*events)(cairn_world *world, size_t *count);

    /* A plugin may lack this: check CAIRN_HAS, and for NULL. */
    bool (*read_constraint_detail)(const cairn_world *world, cairn_id id,
                                   cairn_constraint_detail *detail);
} cairn_physics;

#endif
