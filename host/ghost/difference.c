#include "ghost/difference.h"

#include "formats/dvector.h"
#include "formats/list.h"

static double infinite_for_nan(double size) {
    return isnan(size) ? INFINITY : size;
}

/* From the chord between the two quaternions, which unlike their dot product is exact for small
 * angles. A quaternion and its negative are one rotation. */
static double angle_between(const float a[4], const float b[4]) {
    double apart = 0, together = 0;
    for (int i = 0; i < 4; i++) {
        apart += ((double)a[i] - b[i]) * ((double)a[i] - b[i]);
        together += ((double)a[i] + b[i]) * ((double)a[i] + b[i]);
    }
    if (!isfinite(apart + together))
        return INFINITY;
    return 4 * cairn_atan2(sqrt(fmin(apart, together)), sqrt(fmax(apart, together)));
}

/* Returns their distance. */
static double add_pair(cairn_difference *whole, const cairn_part_state *a,
                       const cairn_part_state *b) {
    double distance =
        infinite_for_nan(dvec3_distance(dvec3_load(a->position), dvec3_load(b->position)));
    double speed = infinite_for_nan(
        dvec3_distance(dvec3_load_floats(a->velocity), dvec3_load_floats(b->velocity)));
    if (distance > whole->distance) {
        whole->distance = distance;
        whole->part = a->id;
    }
    whole->angle = fmax(whole->angle, angle_between(a->rotation, b->rotation));
    whole->speed = fmax(whole->speed, speed);
    return distance;
}

/* The first at or after `*index` that is not static, or NULL. */
static const cairn_part_state *next_moving(const byte_buffer *parts, size_t *index) {
    for (; *index < LIST_COUNT(parts, cairn_part_state); ++*index) {
        const cairn_part_state *part = &LIST_ITEMS(parts, cairn_part_state)[*index];
        if (!(part->flags & CAIRN_PART_STATIC))
            return part;
    }
    return NULL;
}

cairn_difference difference_between(const byte_buffer *first, const byte_buffer *second) {
    cairn_difference whole = {0};
    double squares = 0;
    size_t pairs = 0;
    for (size_t i = 0, k = 0;;) {
        const cairn_part_state *a = next_moving(first, &i), *b = next_moving(second, &k);
        if (!a && !b)
            break;
        bool takes_a = a && (!b || a->id <= b->id), takes_b = b && (!a || b->id <= a->id);
        if (takes_a && takes_b) {
            double distance = add_pair(&whole, a, b);
            squares += distance * distance;
            pairs++;
        } else {
            whole.unmatched++;
        }
        i += takes_a;
        k += takes_b;
    }
    whole.rms_distance = pairs ? sqrt(squares / (double)pairs) : 0;
    return whole;
}
