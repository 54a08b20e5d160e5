/* The contacts between two parts, for the whole of the coming step.
 *
 * Contacts are speculative: a point that is still apart lets the solver close the gap and no more.
 * Seen from afar its normal is only a guess, which could deflect what would have missed. So a pair
 * that moves far is swept first, and its contact is taken where it will touch.
 */
#include "broadphase/broadphase.h"
#include "contacts/contacts.h"
#include "contacts/hooks.h"
#include "contacts/side.h"
#include "solver/effort.h"

/* In inner radii of the thinner part: the travel that is always swept, and the sideways travel that
 * makes a guessed normal doubtful. */
#define FAST_TRAVEL 1.0f
#define DOUBTFUL_TRAVEL 0.15f
/* Of the margin: a near miss that closes by less than this is too slight to deflect anything. */
#define LEAST_GHOST 0.2f
/* Of a length: what rounding may have added to it. */
#define LENGTH_ROUNDING 2e-6f
/* m: a particle is held this far off, so that it cannot slip into the crack between two parts. */
#define PARTICLE_SKIN 2.5e-4f

/* Turning may make a contact wrong by this many times the solver's tolerance, since that error adds
 * up along no chain: if the contact bears a load, and if it is only passing. */
#define BEARING_TOLERANCE 1.5f
#define PASSING_TOLERANCE 6.0f
/* Of its speed: what a part may lose in a step by following a curve of terrain in straight lines.
 */
#define CORNERING_TOLERANCE 3e-4f
/* In inner radii: a part that travels less than this in a step meets the facets one by one. */
#define CORNERING_TRAVEL 0.5f

#define MOST_CORNERING_SLICES 16.0f

/* m: the most that a touching pair moves before its contacts are found again. */
#define LONGEST_REUSE 0.01f

float contact_reuse(const dynamics *dynamics, float inner_radius) {
    return minimum(dynamics->tuning.reuse * inner_radius, LONGEST_REUSE);
}

/* Member by member: a copy of the whole would wait on the stores that made it. */
static void describe(const dynamics *dynamics, const body *body, uint32_t member, float time,
                     side *side) {
    side->body = body;
    const part *part = side->part = member_part(dynamics, body, member);
    side->member = member;
    side->placed.shape = part->shape;
    side->velocity = body->velocity;
    side->spin = body->spin;
    if (!body->compound && !part->has_centre) {
        side->placed.pose.rotation = body->rotation;
        side->placed.pose.position = body_origin(body, part);
        return;
    }
    side->placed.pose =
        pose_compose(body_pose(body), body_member_local_at(body, member, part, time));
    twist whole = body_member_twist(body, member);
    dvec3 centre = pose_point(side->placed.pose, part->shape->centre);
    side->velocity = twist_at(whole, dvec3_between(body->position, centre));
    side->spin = whole.spin;
}

/* How a part's spin moves its surface. What is round may spin about its own axis freely. */
typedef struct turning {
    float reach;   /* m: how far that can bring it toward the other part in the slice */
    float curving; /* m/s²: how fast it leaves the straight paths that its contacts assume */
} turning;

static turning turning_of(const side *own, const side *other, float time) {
    const shape *shape = own->part->shape;
    if (own->body->turn_reach == 0)
        return (turning){0, 0};
    float spin = vec3_length(own->spin), radius = shape->sweep_radius, speed, curving;
    if (!shape_is_convex(shape)) {
        radius = vec3_length(dvec3_between(own->placed.pose.position, other->placed.pose.position));
        curving = spin * spin * radius;
        radius += other->part->shape->outer_radius;
        speed = spin * radius;
    } else if (has_axis(own)) {
        float swing = vec3_length(vec3_cross(own->spin, axis_of(own)));
        speed = swing * radius;
        curving = speed * (2 * spin - swing);
    } else {
        box3 about_centre = {vec3_sub(shape->bounds.low, shape->centre),
                             vec3_sub(shape->bounds.high, shape->centre)};
        speed = minimum(
            spin * radius,
            box3_spin_speed(about_centre, quat_unrotate(own->placed.pose.rotation, own->spin)));
        curving = speed * spin;
    }
    return (turning){minimum(speed * time, radius),
                     curving + spin * vec3_length(vec3_sub(own->velocity, own->body->velocity))};
}

static float slices_for_turning(const dynamics *dynamics, float curving, float tolerance) {
    return sqrtf(0.5f * curving * dynamics->step_time * dynamics->step_time / tolerance);
}

/* The contact that bore the most in the last step, if any bore. */
static const contact *bearing_contact(const pair *pair) {
    const contact *most = NULL;
    FOR_EACH_OF (each, pair->contacts, pair->count) {
        if (each->impulse > (most ? most->impulse : 0))
            most = each;
    }
    return most;
}

/* A part that is pressed round a hollow curve of terrain loses half the square of each turn that it
 * is given. The curve is measured by how far the normal has turned since it was last found. */
static float slices_for_cornering(const contact *bearing, const collision *found, vec3 travel,
                                  float travelled) {
    float least = INFINITY, length = vec3_length(travel);
    FOR_EACH_OF (each, found->manifolds, found->count) {
        vec3 turn = vec3_sub(each->normal, bearing->normal);
        least = minimum(least, maximum(-vec3_dot(turn, travel), 0));
    }
    float turn = least / maximum(travelled, length / MOST_SUBSTEPS);
    return minimum(0.5f * turn * turn / CORNERING_TOLERANCE, MOST_CORNERING_SLICES);
}

static bool is_doubtful(const manifold *manifold, vec3 travel, float radius, float margin) {
    float gap = deepest(manifold), closing = -vec3_dot(travel, manifold->normal);
    float allowed = DOUBTFUL_TRAVEL * radius;
    /* The last relaxing pass looks a substep past the step's end, so a gap that is left counts. */
    if (!(gap > 0 && 2 * closing > gap))
        return false;
    /* Edges that will just clear each other look, from afar, as if they met head on. */
    return (!manifold->on_face && closing > margin) ||
           vec3_dot(travel, travel) - closing * closing > allowed * allowed;
}

/* Collides where the two first touch, and returns how far `b` has to travel to be there. */
static vec3 collide_ahead(const placed_shape *a, placed_shape b, collide_reach reach,
                          collide_cache *cache, collision *result) {
    cast_hit hit;
    vec3 ahead = {0, 0, 0};
    if (cast_shape(a, &b, reach.travel, &hit)) {
        ahead = vec3_scale(reach.travel, hit.fraction);
        b.pose.position = dvec3_offset(b.pose.position, ahead);
        reach.travel = vec3_sub(reach.travel, ahead);
        collide(a, &b, reach, cache, result);
        return ahead;
    }
    /* It misses, so what it is near must not stop it, nor lend its axis to a later graze. */
    collide(a, &b, (collide_reach){.margin = reach.margin}, cache, result);
    *cache = (collide_cache){0};
    for (uint32_t i = result->count; i-- > 0;) {
        float gap = deepest(&result->manifolds[i]);
        float closing = -vec3_dot(reach.travel, result->manifolds[i].normal);
        if (gap > 0 && 2 * closing > gap + LEAST_GHOST * reach.margin)
            result->manifolds[i] = result->manifolds[--result->count];
    }
    return ahead;
}

static bool can_touch(const dynamics *dynamics, const side *a, const side *b) {
    const shape *first = a->part->shape, *second = b->part->shape;
    if ((!shape_is_convex(first) && !shape_is_convex(second)) ||
        (first->outer_radius == 0 && second->outer_radius == 0))
        return false;
    return (body_is_dynamic(b->body) || a->part->sensor || b->part->sensor) &&
           parts_collide(dynamics, body_part(a->body, a->member), body_part(b->body, b->member));
}

static float thinner_radius(const shape *a, const shape *b) {
    return shape_is_convex(a) ? minimum(a->inner_radius, b->inner_radius) : b->inner_radius;
}

/* Two thin things that fly together must see each other, in case the first is stopped. */
static float convoy_reach(vec3 first, vec3 second, float radius, float time) {
    float slower = minimum(vec3_dot(first, first), vec3_dot(second, second));
    return maximum(sqrtf(slower) * time - radius, 0);
}

/* How far the body reaches from its centre along a unit direction, at most. */
static float extent_along(const body *body, vec3 direction) {
    vec3 local = quat_unrotate(body->rotation, direction);
    vec3 reach = vec3_max(vec3_multiply(local, body->local_bounds.low),
                          vec3_multiply(local, body->local_bounds.high));
    return minimum(reach.x + reach.y + reach.z, body->outer_radius);
}

float bodies_clearance(const dynamics *dynamics, const encounter *met, vec3 offset) {
    const body *a = met->a, *b = met->b;
    float distance = vec3_length(offset), time = met->slice.duration;
    if (!(distance > a->inner_radius + b->inner_radius))
        return 0;
    vec3 axis = vec3_scale(offset, 1 / distance);
    float gap = distance * (1 - LENGTH_ROUNDING) - extent_along(a, axis) -
                extent_along(b, vec3_negate(axis));
    float inner = minimum(a->inner_radius, b->inner_radius),
          margin = contact_margin(dynamics, inner);
    float closing = vec3_dot(vec3_sub(a->velocity, b->velocity), axis) * time;
    float reach = margin + maximum(closing, 0) + met->turn_reach +
                  convoy_reach(a->velocity, b->velocity, maximum(inner, margin), time);
    return gap > reach ? gap - 0.5f * margin : 0;
}

float members_collide(const dynamics *dynamics, worker *worker, pair *pair, const encounter *met,
                      uint32_t member_a, uint32_t member_b, collide_cache *cache) {
    side a, b;
    float time = met->slice.duration;
    describe(dynamics, met->a, member_a, met->slice.start, &a);
    describe(dynamics, met->b, member_b, met->slice.start, &b);
    if (!pair->passed_filter && !can_touch(dynamics, &a, &b))
        return INFINITY;
    if (are_hooked(a.part, b.part) && !hooks_let_collide(dynamics, a.part, b.part))
        return -1;
    bool senses = a.part->sensor || b.part->sensor;
    if (senses && met->slice.is_part)
        return -1; /* what was found for the whole step stands */
    pair->passed_filter = !a.body->compound && !b.body->compound;
    bool flipped = !shape_is_convex(b.part->shape) ||
                   (shape_is_convex(a.part->shape) &&
                    b.part->shape->outer_radius > a.part->shape->outer_radius);
    const side *large = flipped ? &b : &a, *small = flipped ? &a : &b;

    float inner = thinner_radius(large->part->shape, small->part->shape);
    float margin = contact_margin(dynamics, inner), radius = maximum(inner, margin);
    turning of_a = turning_of(&a, &b, time), of_b = turning_of(&b, &a, time);
    collide_reach reach = {margin + of_a.reach + of_b.reach +
                               convoy_reach(a.velocity, b.velocity, radius, time),
                           vec3_scale(vec3_sub(small->velocity, large->velocity), time)};

    collision found;
    bool swept = !shape_is_half_space(large->part->shape) &&
                 vec3_length(reach.travel) > FAST_TRAVEL * radius;
    if (!swept) {
        collide(&large->placed, &small->placed, reach, cache, &found);
        if (!found.count)
            return maximum(found.gap, margin) - 0.5f * margin;
        swept = shape_is_convex(large->part->shape) &&
                is_doubtful(&found.manifolds[0], reach.travel, radius, margin);
    }
    vec3 ahead = swept ? collide_ahead(&large->placed, small->placed, reach, cache, &found)
                       : (vec3){0, 0, 0};

    placing placing = {flipped,
                       dvec3_between(b.body->position, small->placed.pose.position),
                       flipped ? vec3_negate(ahead) : ahead,
                       pair->offset,
                       margin,
                       small->part->shape->outer_radius == 0 ? PARTICLE_SKIN : 0};
    /* What crosses a sensor within one step has touched it. */
    if (senses && vec3_length(reach.travel) > FAST_TRAVEL * radius)
        placing.ahead = (vec3){0, 0, 0};
    if (flipped)
        placing.origin = vec3_add(placing.origin, ahead);
    if (found.count && !senses) {
        const contact *bearing = bearing_contact(pair);
        float tolerance =
            (bearing ? BEARING_TOLERANCE : PASSING_TOLERANCE) * contact_tolerance(inner);
        float slices = slices_for_turning(dynamics, of_a.curving + of_b.curving, tolerance);
        if (bearing && !flipped && !shape_is_convex(a.part->shape) &&
            vec3_length(reach.travel) > CORNERING_TRAVEL * inner)
            slices = maximum(slices,
                             slices_for_cornering(bearing, &found, reach.travel, met->travelled));
        pair->slices = (uint8_t)clamp(ceilf(slices), pair->slices, MOST_SUBSTEPS);
    }
    bool lasts = contacts_build(dynamics, worker, &a, &b, &found, &placing, met->slice) && !swept;
    return lasts ? contact_reuse(dynamics, inner) : -1;
}
