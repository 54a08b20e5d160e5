/* Van den Bergen's expanding polytope: grows a polyhedron inside the difference, always at the side
 * nearest to the origin, until that side is the difference's own. */
#include "narrowphase/separation.h"

/* Of the pair's size: growth below this ends the search; the walk that follows does the rest. */
#define LEAST_GROWTH 1e-3f

enum { MOST_CORNERS = 64, MOST_SIDES = 2 * MOST_CORNERS - 4 };

typedef struct side {
    dvec3 normal; /* outward */
    double offset;
    uint8_t corners[3];
} side;

typedef struct polytope {
    uint32_t corner_count, side_count;
    dvec3 corners[MOST_CORNERS];
    side sides[MOST_SIDES];
} polytope;

static dvec3 furthest(const convex_pair *pair, dvec3 direction) {
    return difference_lowest(pair, dvec3_narrow(dvec3_negate(direction))).point;
}

static bool add_side(polytope *polytope, uint8_t a, uint8_t b, uint8_t c) {
    const dvec3 *corners = polytope->corners;
    dvec3 area = dvec3_area(corners[a], corners[b], corners[c]);
    if (polytope->side_count == MOST_SIDES || !(dvec3_dot(area, area) > 0))
        return false;
    dvec3 normal = dvec3_unit(area);
    polytope->sides[polytope->side_count++] =
        (side){normal, dvec3_dot(normal, corners[a]), {a, b, c}};
    return true;
}

/* Adds whichever end of the difference along `direction` is further from the first corner. */
static bool add_extreme(const convex_pair *pair, polytope *polytope, dvec3 direction) {
    dvec3 high = furthest(pair, direction), low = furthest(pair, dvec3_negate(direction));
    double above = dvec3_dot(dvec3_sub(high, polytope->corners[0]), direction);
    double below = dvec3_dot(dvec3_sub(polytope->corners[0], low), direction);
    polytope->corners[polytope->corner_count++] = above > below ? high : low;
    return dmaximum(above, below) > pair->noise;
}

/* A tetrahedron. It need not hold the origin: a side that faces it is the first to grow. */
static bool seed(const convex_pair *pair, polytope *polytope) {
    dvec3 *corners = polytope->corners;
    polytope->side_count = 0;
    polytope->corner_count = 1;
    corners[0] = furthest(pair, (dvec3){0, 1, 0});
    if (!add_extreme(pair, polytope, (dvec3){0, 1, 0}))
        return false;
    vec3 along = dvec3_narrow(dvec3_unit(dvec3_sub(corners[1], corners[0])));
    if (!add_extreme(pair, polytope, vec3_widen(vec3_perpendicular(along))))
        return false;
    dvec3 normal = dvec3_unit(dvec3_area(corners[0], corners[1], corners[2]));
    if (!add_extreme(pair, polytope, normal))
        return false;
    uint8_t left = dvec3_dot(normal, dvec3_sub(corners[3], corners[0])) > 0 ? 2 : 1;
    uint8_t right = 3 - left;
    return add_side(polytope, 0, left, right) && add_side(polytope, 0, 3, left) &&
           add_side(polytope, left, 3, right) && add_side(polytope, right, 3, 0);
}

/* Replaces the sides that see `corner` by a cone from it to their rim. */
static bool grow(polytope *polytope, dvec3 corner, double noise) {
    uint64_t edges[MOST_CORNERS] = {0}; /* bit `to` of edges[from], for each side removed */
    for (uint32_t i = polytope->side_count; i-- > 0;) {
        side *seen = &polytope->sides[i];
        if (dvec3_dot(seen->normal, corner) <= seen->offset + noise)
            continue;
        for (int k = 0; k < 3; k++)
            edges[seen->corners[k]] |= UINT64_C(1) << seen->corners[(k + 1) % 3];
        *seen = polytope->sides[--polytope->side_count];
    }
    uint8_t apex = (uint8_t)polytope->corner_count++;
    polytope->corners[apex] = corner;
    for (uint8_t from = 0; from < apex; from++) {
        for (uint64_t bits = edges[from]; bits; bits &= bits - 1) {
            uint8_t to = (uint8_t)__builtin_ctzll(bits);
            if (!(edges[to] >> from & 1) && !add_side(polytope, from, to, apex))
                return false;
        }
    }
    return polytope->side_count > 0;
}

bool find_least_overlap(const convex_pair *pair, vec3 *axis) {
    polytope polytope;
    if (!seed(pair, &polytope))
        return false;
    double least_growth = LEAST_GROWTH * pair->size + pair->noise, least_overlap = INFINITY;
    for (;;) {
        const side *nearest = polytope.sides;
        for (uint32_t i = 1; i < polytope.side_count; i++)
            if (polytope.sides[i].offset < nearest->offset)
                nearest = &polytope.sides[i];
        dvec3 corner = furthest(pair, nearest->normal);
        double overlap = dvec3_dot(corner, nearest->normal);
        if (overlap < least_overlap) {
            least_overlap = overlap;
            *axis = dvec3_narrow(dvec3_negate(nearest->normal));
        }
        if (!(least_overlap - nearest->offset > least_growth) ||
            polytope.corner_count == MOST_CORNERS || !grow(&polytope, corner, 1e-6 * pair->noise))
            return true;
    }
}
