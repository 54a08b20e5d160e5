/* Closest points. Of two parts equally near, the one with the lower id wins. */
#include "queries/gather.h"
#include "tables.h"

/* m: a search starts this far out, or at its shape's size, and widens until it meets something. So
 * its cost follows the distance that it finds, and not the reach that it was allowed. */
#define FIRST_REACH 0.25f
#define WIDENING 4.0f

typedef struct search {
    const dynamics *dynamics;
    question question;
    dvec3 position;
    float reach;
    cairn_id part, other;
    cairn_closest found;
} search;

/* Keeps the two's closest points, if those are within reach and the nearest so far. */
static void offer(cairn_closest *best, const placed_part *part, const placed_shape *other,
                  float reach) {
    bool flips = !shape_is_convex(other->shape);
    const placed_shape *a = flips ? other : &part->placed, *b = flips ? &part->placed : other;
    closest_points found;
    if (!shape_is_convex(b->shape) || !find_closest(a, b, reach, &found) ||
        (best->part && (found.distance > best->distance ||
                        (found.distance == best->distance && part->id > best->part))))
        return;
    dvec3 on_b = dvec3_offset(b->pose.position, found.on_b);
    dvec3 on_a = dvec3_offset(on_b, vec3_scale(found.normal, -found.distance));
    dvec3 own = flips ? on_b : on_a, far = flips ? on_a : on_b;
    vec3 normal = flips ? vec3_negate(found.normal) : found.normal;
    *best = (cairn_closest){part->id,
                            found.distance,
                            {own.x, own.y, own.z},
                            {far.x, far.y, far.z},
                            {normal.x, normal.y, normal.z}};
}

static float first_reach(const shape *shape) {
    return maximum(FIRST_REACH, shape->outer_radius);
}

static void find_nearest(void *context, heap *scratch) {
    search *search = context;
    question *question = &search->question;
    if (!question_begin(question, scratch))
        return;
    placed_shape asked = {question->shape, {search->position, question->rotation}};
    placed_parts near = {0};
    for (float reach = 0; !search->found.part && reach < search->reach;) {
        reach = minimum(maximum(WIDENING * reach, first_reach(asked.shape)), search->reach);
        gather_parts(search->dynamics, question, scratch, search->position, reach, &near);
        FOR_EACH (part, near)
            offer(&search->found, part, &asked, reach);
    }
}

static void find_between(void *context, heap *scratch) {
    (void)scratch;
    search *search = context;
    const dynamics *dynamics = search->dynamics;
    placed_part both[2];
    for (int i = 0; i < 2; i++) {
        membership held = membership_of(
            dynamics, world_slot(dynamics->world, CAIRN_PART, i ? search->other : search->part));
        if (held.body == NONE)
            return;
        both[i] = place_member(dynamics, body_at(dynamics, held.body), held.member);
    }
    float least = minimum(first_reach(both[0].placed.shape), first_reach(both[1].placed.shape));
    for (float reach = 0; !search->found.part && reach < search->reach;) {
        reach = minimum(maximum(WIDENING * reach, least), search->reach);
        offer(&search->found, &both[0], &both[1].placed, reach);
    }
}

static bool answer(cairn_world *world, void (*work)(void *context, heap *scratch), search *search,
                   cairn_closest *closest) {
    if (!world_share(world, work, search) || !search->found.part)
        return false;
    *closest = search->found;
    return true;
}

static bool nearest(cairn_world *world, const cairn_query_shape *shape, const double position[3],
                    double reach, const cairn_query_filter *filter, cairn_closest *closest) {
    static const cairn_query_shape point = {.type = CAIRN_SHAPE_POINT};
    search search = {
        .dynamics = world->dynamics,
        .question = {.model = &world->model, .filter = filter, .asked = shape ? shape : &point},
        .position = dvec3_load(position),
        .reach = reach > 0 && reach < LONGEST_LINK ? (float)reach : LONGEST_LINK};
    return isfinite(position[0] + position[1] + position[2]) && reach >= 0 &&
           answer(world, find_nearest, &search, closest);
}

static bool between(cairn_world *world, cairn_id part, cairn_id other, cairn_closest *closest) {
    search search = {
        .dynamics = world->dynamics, .reach = LONGEST_LINK, .part = part, .other = other};
    return answer(world, find_between, &search, closest);
}

const cairn_physics_closest physics_closest = {sizeof physics_closest, nearest, between};
