/* The mover's capsule during one move, and the questions that it asks of the world.
 *
 * What is cast is the capsule's core, which is thinner by a skin. Each sweep stops a skin short of
 * the surface that it meets, so that the next one starts clear of it. */
#ifndef HOST_MOVER_CAPSULE_H
#define HOST_MOVER_CAPSULE_H

#include <cairn/mover.h>
#include <formats/dvector.h>

enum { MOST_PASSED = 16, MOST_PUSHED = 8 };

/* What a sweep goes through, besides what the filter hides. */
typedef enum passage {
    PASS_NOTHING,
    PASS_OVERLAPPED, /* parts that it starts inside */
    PASS_COMOVING    /* those, and parts that go its way at over half of `carried_speed` */
} passage;

typedef struct capsule {
    cairn_world *world;
    const cairn_physics *physics;
    const cairn_physics_queries *queries;
    cairn_query_filter filter; /* its list is `ignored` */
    cairn_id ignored[CAIRN_MOVER_MOST_IGNORED + MOST_PASSED];
    passage passes;
    double carried_speed; /* m/s */

    double radius, height, skin, step_height; /* m */
    double walkable; /* the least y of the normal of a surface that can be stood on */
    dvec3 feet;

    struct pushed_part {
        cairn_id id;
        dvec3 direction;
    } pushed[MOST_PUSHED];
    size_t pushed_count;
} capsule;

typedef struct touch {
    cairn_id part;
    dvec3 point;
    dvec3 normal; /* towards the capsule */
} touch;

/* Moves the feet by `motion`, or as far as the first surface. If it meets one it returns true, and
 * leaves in `motion` what is still to go. */
bool capsule_sweep(capsule *self, dvec3 *motion, touch *met);
/* The same, but it goes on along the surfaces that it meets. True if it met any. */
bool capsule_slide(capsule *self, dvec3 motion);

/* Whether a part is more than `inset` inside. `depth` is then how far to go along the normal to
 * be clear of it, in m. */
bool capsule_overlaps(capsule *self, double inset, touch *met, double *depth);
/* A ray straight down that starts outside everything. */
bool capsule_look_down(capsule *self, dvec3 from, double reach, touch *met);

/* Notes that the capsule presses on a part, once for each part. */
void capsule_press(capsule *self, cairn_id part, dvec3 direction);

/* The surfaces that one slide has met. */
enum { MOST_PLANES = 6 };
typedef struct planes {
    dvec3 normals[MOST_PLANES];
    size_t count;
} planes;

/* Adds a plane, for which there must be room. Gives what is left of `motion` along it, or along its
 * crease with an earlier one, that enters none of them; or else zero. */
dvec3 planes_clip(planes *met, dvec3 normal, dvec3 motion);

static inline dvec3 level_part(dvec3 v) {
    return DVEC3(v.x, 0, v.z);
}

/* Exact for a part whose centre of mass is its origin. */
static inline dvec3 part_velocity_at(const cairn_part_state *part, dvec3 point) {
    dvec3 arm = dvec3_sub(point, dvec3_load(part->position));
    return dvec3_add(dvec3_load_floats(part->velocity),
                     dvec3_cross(dvec3_load_floats(part->spin), arm));
}

#endif
