#include "runner/smoothing.h"

#include <formats/dvector.h>
#include <formats/list.h>

/* s in which a correction falls to 1/e: a few frames, which the eye takes for motion. */
static const double FADING_TIME = 0.1;
/* A correction is over once this share of it is left. */
static const double FADED = 1e-3;
/* m. A part that is further from where it was expected has been put elsewhere, and jumps. */
static const double LONGEST_SLIDE = 3;
/* In metres, and in the sine of half an angle. Less than this cannot be seen. */
static const double UNSEEN = 1e-5;

typedef struct correction {
    cairn_id id;
    dvec3 shift; /* these two lead from the true pose to the one drawn, in world axes */
    dquat turn;
} correction;

static double share_left(const smoothing *self, double time) {
    double share = exp((self->time - time) / FADING_TIME);
    return self->corrections.size && share > FADED && share <= 1 ? share : 0;
}

static const correction *find_correction(const smoothing *self, cairn_id part) {
    return find_id(self->corrections.data, LIST_COUNT(&self->corrections, correction),
                   sizeof(correction), part);
}

static void shift_point(double point[3], const correction *by, double share) {
    if (by)
        dvec3_store(point, dvec3_add_scaled(dvec3_load(point), by->shift, share));
}

void smoothing_move_parts(const smoothing *self, double time, cairn_part_state *parts,
                          size_t count) {
    double share = share_left(self, time);
    for (cairn_part_state *part = parts; share > 0 && part < parts + count; part++) {
        const correction *by = find_correction(self, part->id);
        if (!by)
            continue;
        shift_point(part->position, by, share);
        double toward = copysign(share, by->turn.w);
        dquat turn = dquat_normalize(dquat_from_parts(dvec3_scale(dquat_vector(by->turn), toward),
                                                      1 - share + toward * by->turn.w));
        dquat_store_floats(part->rotation, dquat_multiply(turn, dquat_load_floats(part->rotation)));
    }
}

void smoothing_move_constraints(const smoothing *self, double time,
                                cairn_constraint_state *constraints, size_t count) {
    double share = share_left(self, time);
    for (size_t i = 0; share > 0 && i < count; i++) {
        shift_point(constraints[i].at_a, find_correction(self, constraints[i].a), share);
        shift_point(constraints[i].at_b, find_correction(self, constraints[i].b), share);
    }
}

void smoothing_correct(smoothing *self, double time, byte_buffer *expected,
                       const byte_buffer *actual) {
    size_t count = LIST_COUNT(expected, cairn_part_state);
    smoothing_move_parts(self, time, LIST_ITEMS(expected, cairn_part_state), count);
    buffer_clear(&self->corrections);
    self->time = time;
    FOR_EACH_IN (cairn_part_state, part, actual) {
        const cairn_part_state *drawn = find_id(expected->data, count, sizeof *drawn, part->id);
        if (!drawn)
            continue;
        correction made = {part->id,
                           dvec3_sub(dvec3_load(drawn->position), dvec3_load(part->position)),
                           dquat_multiply(dquat_load_floats(drawn->rotation),
                                          dquat_conjugate(dquat_load_floats(part->rotation)))};
        double distance = dvec3_length(made.shift);
        if (distance < LONGEST_SLIDE && distance + dvec3_length(dquat_vector(made.turn)) > UNSEEN)
            LIST_ADD(&self->corrections, made);
    }
}

void smoothing_release(smoothing *self) {
    buffer_release(&self->corrections);
}
