/* A body's mass, inertia and extent, from its parts. */
#include "bodies/bodies.h"
#include "core/inertia.h"

/* `inertia` is that of one kilogram. */
static void set_mass(body *body, float mass, symmetric3 inertia) {
    float scale = inertia.xx + inertia.yy + inertia.zz;
    principal_inertia principal = inertia_diagonalize(inertia, body->compound);
    vec3 moments = vec3_scale(principal.moments, mass);
    body->principal = principal.axes;
    body->inverse_mass = 1 / mass;
    body->inverse_inertia = scale * mass > 1e-30f
                                ? (vec3){1 / moments.x, 1 / moments.y, 1 / moments.z}
                                : (vec3){0, 0, 0};
}

static float thickness(const shape *shape) {
    return shape_is_convex(shape) ? shape->inner_radius : INFINITY;
}

box3 shape_box(const shape *shape, transform placed) {
    if (shape_is_half_space(shape))
        return box3_grow((box3){placed.position, placed.position}, 4 * FARTHEST_POSITION);
    return box3_transform(shape->bounds, placed);
}

void body_weigh(const dynamics *dynamics, body *body) {
    const part *part = part_at(dynamics, body->part);
    const shape *shape = part->shape;
    if (body_is_dynamic(body))
        set_mass(body, part->mass, part_inertia(part));
    body->linear_damping = part->linear_damping;
    body->angular_damping = part->angular_damping;
    body->inner_radius = thickness(shape);
    /* A shape's radii are from the centre of its volume, which circles the centre of mass. */
    float offset = vec3_length(vec3_sub(part->centre, shape->centre));
    body->outer_radius = shape->outer_radius + offset;
    body->sweep_radius =
        body->motion_type == MOTION_STATIC ? 0 : minimum(shape->sweep_radius + offset, UNLIMITED);
    body->local_bounds = shape_box(shape, (transform){vec3_negate(part->centre), NO_ROTATION});
}

/* Leaves each segment's motion measured at the origin of the frame of rest. */
static void place_segments(compound *compound) {
    segment *segments = compound->segments.items;
    segments[0].place = (transform){.rotation = NO_ROTATION};
    segments[0].motion = (twist){{0, 0, 0}, {0, 0, 0}};
    for (segment *each = segments + 1; each < segments + compound->segments.count; each++) {
        const segment *parent = &segments[each->parent];
        vec3 rate = vec3_scale(quat_rotate(parent->place.rotation, each->axis), each->rate);
        twist own = {vec3_cross(transform_point(parent->place, each->pivot), rate), rate};
        each->motion = twist_add(parent->motion, each->slides ? (twist){.velocity = rate} : own);
        each->place = transform_compose(parent->place, segment_own_move(each, 0));
        each->place.rotation = quat_normalize(each->place.rotation); /* a chain may be long */
    }
}

/* Returns the whole mass. */
static float find_centre(const dynamics *dynamics, compound *compound) {
    double mass = 0;
    FOR_EACH (member, compound->members) {
        mass += part_at(dynamics, member->part)->mass;
    }
    compound->centre = compound->centre_velocity = (vec3){0, 0, 0};
    FOR_EACH (member, compound->members) {
        const part *part = part_at(dynamics, member->part);
        float share = (float)(part->mass / mass);
        vec3 at = transform_point(member->local, part->centre);
        vec3 velocity = twist_at(compound->segments.items[member->segment].motion, at);
        compound->centre = vec3_add_scaled(compound->centre, at, share);
        compound->centre_velocity = vec3_add_scaled(compound->centre_velocity, velocity, share);
    }
    return (float)mass;
}

static void sum_inertia(const dynamics *dynamics, body *body, float mass) {
    compound *compound = body->compound;
    symmetric3 inertia = {0};
    compound->inner_momentum = (vec3){0, 0, 0};
    body->linear_damping = body->angular_damping = 0;
    FOR_EACH (member, compound->members) {
        const part *part = part_at(dynamics, member->part);
        float share = part->mass / mass;
        vec3 r = transform_point(member->local, part->centre);
        symmetric3 own = inertia_rotate(member->local.rotation, part_inertia(part));
        symmetric3 shift = symmetric3_of_point(r);
        inertia = symmetric3_add(inertia, symmetric3_scale(symmetric3_add(own, shift), share));

        twist motion = compound->segments.items[member->segment].motion;
        vec3 momentum =
            vec3_add(symmetric3_apply(own, motion.spin), vec3_cross(r, twist_at(motion, r)));
        compound->inner_momentum = vec3_add_scaled(compound->inner_momentum, momentum, part->mass);
        body->linear_damping += share * part->linear_damping;
        body->angular_damping += share * part->angular_damping;
    }
    set_mass(body, mass, inertia);
}

static void measure_members(dynamics *dynamics, body *body) {
    compound *compound = body->compound;
    leaf_list *leaves = &dynamics->broadphase.leaves;
    leaves->count = 0;
    body->inner_radius = INFINITY;
    body->outer_radius = compound->inner_speed = 0;
    FOR_EACH (member, compound->members) {
        const shape *shape = part_at(dynamics, member->part)->shape;
        vec3 centre = transform_point(member->local, shape->centre);
        float radius = minimum(shape->outer_radius, UNLIMITED);
        box3 box = shape_box(shape, member->local);
        body->local_bounds = leaves->count ? box3_union(body->local_bounds, box) : box;
        tree_leaf leaf = {box, leaves->count};
        *ARRAY_ADD(dynamics->heap, *leaves) = leaf;

        twist motion = compound->segments.items[member->segment].motion;
        float speed = vec3_length(twist_at(motion, centre)) +
                      vec3_length(motion.spin) * minimum(shape->sweep_radius, radius);
        compound->inner_speed = maximum(compound->inner_speed, speed);
        body->inner_radius = minimum(body->inner_radius, thickness(shape));
        body->outer_radius = maximum(body->outer_radius, vec3_length(centre) + radius);
    }
    body->sweep_radius = body->motion_type == MOTION_STATIC ? 0 : body->outer_radius;
    tree_build(dynamics->heap, &compound->tree, leaves->items, leaves->count);
}

void compound_arrange(dynamics *dynamics, body *body) {
    compound *compound = body->compound;
    place_segments(compound);
    FOR_EACH (member, compound->members) {
        member->local =
            transform_compose(compound->segments.items[member->segment].place, member->rest);
    }
    float mass = body_is_dynamic(body) ? find_centre(dynamics, compound) : 0;
    FOR_EACH (member, compound->members) {
        member->local.position = vec3_sub(member->local.position, compound->centre);
    }
    FOR_EACH (each, compound->segments) {
        each->motion.velocity =
            vec3_sub(twist_at(each->motion, compound->centre), compound->centre_velocity);
    }
    if (body_is_dynamic(body))
        sum_inertia(dynamics, body, mass);
    measure_members(dynamics, body);
}

float body_gravity_scale(const dynamics *dynamics, const body *body) {
    if (!body->scales_gravity)
        return 1;
    float scale = 0;
    for (uint32_t i = 0; i < body_member_count(body); i++) {
        const part *part = member_part(dynamics, body, i);
        scale += part->gravity_scale * (part->mass * body->inverse_mass);
    }
    return scale;
}

static vec3 inner_momentum(const body *body) {
    return body->compound ? quat_rotate(body->rotation, body->compound->inner_momentum)
                          : (vec3){0, 0, 0};
}

vec3 body_angular_momentum(const body *body) {
    vec3 inverse = body->inverse_inertia;
    if (inverse.x == 0)
        return (vec3){0, 0, 0};
    quat axes = quat_multiply(body->rotation, body->principal);
    vec3 spin = quat_unrotate(axes, body->spin);
    vec3 own = {spin.x / inverse.x, spin.y / inverse.y, spin.z / inverse.z};
    return vec3_add(quat_rotate(axes, own), inner_momentum(body));
}

void body_set_angular_momentum(body *body, vec3 momentum) {
    if (body->locks & ANGULAR_AXES) {
        body->spin = limit_speed(symmetric3_apply(body_inverse_inertia(body, body->rotation),
                                                  vec3_sub(momentum, inner_momentum(body))));
        return;
    }
    quat axes = quat_multiply(body->rotation, body->principal);
    vec3 own = quat_unrotate(axes, vec3_sub(momentum, inner_momentum(body)));
    body->spin = limit_speed(quat_rotate(axes, vec3_multiply(own, body->inverse_inertia)));
}

void body_strike(body *body, vec3 impulse, vec3 lever) {
    vec3 turn =
        symmetric3_apply(body_inverse_inertia(body, body->rotation), vec3_cross(lever, impulse));
    body->velocity = limit_speed(vec3_add_scaled(body->velocity, impulse, body->inverse_mass));
    body->spin = limit_speed(vec3_add(body->spin, turn));
}
