/* Makes bodies from parts, and takes them apart again. */
#include "bodies/bodies.h"
#include "broadphase/broadphase.h"
#include "contacts/contacts.h"
#include "contacts/workload.h"
#include "core/union_find.h"
#include "joints/joints.h"

static bool is_static(const dynamics *dynamics, uint32_t part) {
    return part == NONE || part_at(dynamics, part)->motion_type == MOTION_STATIC;
}

static bool has_coordinate(const constraint *constraint) {
    return constraint->type == CONSTRAINT_MOTOR || constraint->type == CONSTRAINT_PISTON;
}

static void add_body(dynamics *dynamics, uint32_t slot) {
    const part *part = part_at(dynamics, slot);
    *body_at(dynamics, slot) = (body){.id = part->id,
                                      .part = slot,
                                      .motion_type = part->motion_type,
                                      .principal = NO_ROTATION,
                                      .home = HOME_NONE,
                                      .first_pair = NONE,
                                      .move = NONE,
                                      .first_force = NONE};
    dynamics->memberships.items[slot] = (membership){slot, 0};
    dynamics->body_count++;
}

/* Finds every part that is rigidly tied to the body's first, and leaves in `ties` how. */
static void gather_members(dynamics *dynamics, uint32_t slot, ranking *ties) {
    heap *heap = dynamics->heap;
    body *body = body_at(dynamics, slot);
    compound *compound = body->compound;
    ranking found = {0};
    ranking_add(heap, &found, body->id, body->part);
    for (uint32_t i = 0; i < found.count; i++) {
        uint32_t part = found.items[i].slot;
        FOR_EACH_CONSTRAINT(tie, dynamics, part) {
            const constraint *constraint = constraint_at(dynamics, tie);
            uint32_t other = constraint->a == part ? constraint->b : constraint->a;
            if (!constraint_is_rigid(constraint->type))
                continue;
            ranking_add(heap, ties, constraint->id, tie);
            if (is_static(dynamics, other)) {
                compound->anchored = true;
                if (other != NONE)
                    *ARRAY_ADD(heap, compound->anchors) = other;
            } else if (membership_of(dynamics, other).body == NONE) {
                dynamics->memberships.items[other].body = slot;
                ranking_add(heap, &found, part_at(dynamics, other)->id, other);
            }
        }
    }
    ranking_sort(&found);
    ranking_sort(ties);

    pose frame = part_at(dynamics, body->part)->motion.pose;
    FOR_EACH (entry, found) {
        dynamics->memberships.items[entry->slot].member = compound->members.count;
        transform rest = pose_relative(frame, part_at(dynamics, entry->slot)->motion.pose);
        rest.rotation = quat_normalize(rest.rotation);
        *ARRAY_ADD(heap, compound->members) = (member){.part = entry->slot, .rest = rest};
        workload_add(&compound->workload, shape_workload(part_at(dynamics, entry->slot)->shape));
    }
    compound->members.items[0].rest = (transform){.rotation = NO_ROTATION};
    ARRAY_RELEASE(heap, found);
}

/* Members count from 1 here, and 0 is all that is static. */
static uint32_t node_of(const dynamics *dynamics, uint32_t part) {
    return is_static(dynamics, part) ? 0 : membership_of(dynamics, part).member + 1;
}

/* The member that the rest follow: the first kinematic one, or else the first. */
static uint32_t leading_member(const dynamics *dynamics, const body *body) {
    for (uint32_t i = 0; i < body_member_count(body); i++)
        if (member_part(dynamics, body, i)->motion_type == MOTION_KINEMATIC)
            return i;
    return 0;
}

static segment make_segment(const dynamics *dynamics, const body *body, uint32_t tie,
                            uint32_t parent, bool reversed) {
    const constraint *constraint = constraint_at(dynamics, tie);
    pose frame = constraint->frame_a;
    if (constraint->a != NONE)
        frame = pose_compose(part_at(dynamics, constraint->a)->motion.pose,
                             (transform){dvec3_narrow(frame.position), frame.rotation});
    transform rest = pose_relative(part_at(dynamics, body->part)->motion.pose, frame);
    vec3 axis = quat_rotate(quat_normalize(rest.rotation), (vec3){reversed ? -1.0f : 1.0f, 0, 0});
    return (segment){.parent = parent,
                     .constraint = tie,
                     .slides = constraint->type == CONSTRAINT_PISTON,
                     .pivot = rest.position,
                     .axis = axis,
                     .rest_coordinate = constraint->coordinate,
                     .coordinate = constraint->coordinate};
}

/* Breadth first from the root's set, through the motors and pistons between the sets that
 * find_segments() has left in the scratch lists. */
static void grow_segments(dynamics *dynamics, body *body, const ranking *ties, uint32_t root) {
    heap *heap = dynamics->heap;
    slot_list *sets = &dynamics->scratch, queue = {0};
    uint32_t *segment_of = dynamics->more_scratch.items;
    ranking ends = {0}; /* by set, and then by tie; `other` is the set at the far end */
    FOR_EACH (tie, *ties) {
        const constraint *constraint = constraint_at(dynamics, tie->slot);
        uint32_t a = sets_find(sets, node_of(dynamics, constraint->a));
        uint32_t b = sets_find(sets, node_of(dynamics, constraint->b));
        if (a != b) {
            *ARRAY_ADD(heap, ends) = (rank){a, constraint->id, tie->slot, b};
            *ARRAY_ADD(heap, ends) = (rank){b, constraint->id, tie->slot, a};
        }
    }
    if (!ends.count)
        return;
    ranking_sort(&ends);
    uint32_t *first_end = heap_allocate_zeroed(heap, sets->count * sizeof *first_end);
    for (uint32_t i = ends.count; i-- > 0;)
        first_end[ends.items[i].first] = i;

    *ARRAY_ADD(heap, queue) = root; /* segment i is the set queue[i] */
    for (uint32_t parent = 0; parent < queue.count; parent++) {
        uint32_t set = queue.items[parent];
        for (uint32_t i = first_end[set]; i < ends.count && ends.items[i].first == set; i++) {
            const rank *end = &ends.items[i];
            if (segment_of[end->other] != NONE)
                continue;
            uint32_t holder_of_a = node_of(dynamics, constraint_at(dynamics, end->slot)->a);
            segment grown = make_segment(dynamics, body, end->slot, parent,
                                         sets_find(sets, holder_of_a) != set);
            segment_of[end->other] = queue.count;
            *ARRAY_ADD(heap, queue) = end->other;
            *ARRAY_ADD(heap, body->compound->segments) = grown;
        }
    }
    heap_release(heap, first_end);
    ARRAY_RELEASE(heap, queue);
    ARRAY_RELEASE(heap, ends);
}

/* Divides the members into rigid segments, and grows their tree from its root. */
static void find_segments(dynamics *dynamics, body *body, const ranking *ties) {
    heap *heap = dynamics->heap;
    compound *compound = body->compound;
    slot_list *sets = &dynamics->scratch, *segments = &dynamics->more_scratch;
    uint32_t node_count = compound->members.count + 1;
    sets_reset(heap, sets, node_count);
    FOR_EACH (tie, *ties) {
        const constraint *constraint = constraint_at(dynamics, tie->slot);
        if (!has_coordinate(constraint))
            sets_join(sets, node_of(dynamics, constraint->a), node_of(dynamics, constraint->b));
    }

    ARRAY_RESIZE(heap, *segments, node_count);
    FOR_EACH (each, *segments) {
        *each = NONE;
    }
    uint32_t root = compound->anchored ? 0 : leading_member(dynamics, body) + 1;
    segments->items[sets_find(sets, root)] = 0;
    *ARRAY_ADD(heap, compound->segments) = (segment){.parent = NONE, .constraint = NONE};
    grow_segments(dynamics, body, ties, sets_find(sets, root));
    for (uint32_t i = 0; i < compound->members.count; i++)
        compound->members.items[i].segment = segments->items[sets_find(sets, i + 1)];
}

/* The body takes its parts' momentum: joining them is a wholly inelastic collision. */
static void take_momentum(const dynamics *dynamics, body *body) {
    vec3 linear = {0}, angular = {0};
    FOR_EACH (member, body->compound->members) {
        const part *part = part_at(dynamics, member->part);
        quat turned = part->motion.pose.rotation;
        vec3 lever = quat_rotate(body->rotation, transform_point(member->local, part->centre));
        vec3 own = symmetric3_apply(part_inertia(part), quat_unrotate(turned, part->motion.spin));
        own = vec3_add(quat_rotate(turned, own), vec3_cross(lever, part->motion.velocity));
        linear = vec3_add_scaled(linear, part->motion.velocity, part->mass);
        angular = vec3_add_scaled(angular, own, part->mass);
    }
    body->velocity = limit_speed(vec3_scale(linear, body->inverse_mass));
    body_set_angular_momentum(body, angular);
}

static void assemble_compound(dynamics *dynamics, uint32_t slot) {
    body *body = body_at(dynamics, slot);
    compound *compound = body->compound = heap_allocate_zeroed(dynamics->heap, sizeof *compound);
    ranking ties = {0};
    gather_members(dynamics, slot, &ties);
    find_segments(dynamics, body, &ties);
    ARRAY_RELEASE(dynamics->heap, ties);

    uint32_t leader = leading_member(dynamics, body);
    const part *lead = member_part(dynamics, body, leader);
    body->motion_type = !compound->anchored     ? lead->motion_type
                        : body_has_drives(body) ? MOTION_KINEMATIC
                                                : MOTION_STATIC;
    compound->centre = transform_point(compound->members.items[leader].rest, lead->centre);
    drives_start(dynamics, body);
    compound_arrange(dynamics, body);

    pose frame = part_at(dynamics, body->part)->motion.pose;
    body->position = pose_point(frame, compound->centre);
    body->rotation = frame.rotation;
    if (body_is_dynamic(body)) {
        body_gather_locks(dynamics, body);
        take_momentum(dynamics, body);
    } else if (!compound->anchored) {
        body->velocity = lead->motion.velocity;
        body->spin = lead->motion.spin;
    }
}

static void assemble_single(const dynamics *dynamics, body *body) {
    const part *part = part_at(dynamics, body->part);
    body_weigh(dynamics, body);
    body->position = pose_point(part->motion.pose, part->centre);
    body->rotation = part->motion.pose.rotation;
    if (part->motion_type == MOTION_STATIC)
        return;
    body->velocity = part->motion.velocity;
    if (part_turns(part))
        body->spin = part->motion.spin;
    if (body_is_dynamic(body))
        body_gather_locks(dynamics, body);
}

void body_survey(const dynamics *dynamics, body *body) {
    body->layers = body->layers_met = 0;
    body->has_sensor = body->has_conveyor = body->scales_gravity = false;
    for (uint32_t i = 0; i < body_member_count(body); i++) {
        const part *part = member_part(dynamics, body, i);
        body->layers |= (uint64_t)1 << part->layer;
        body->layers_met |= dynamics->model->layer_meets[part->layer];
        body->has_sensor |= part->sensor;
        body->scales_gravity |= part->gravity_scale != 1;
        body->has_conveyor |= !vec3_is_zero(part->surface_velocity);
    }
}

/* `slot` is that of the first part, and so of the body. */
static void assemble(dynamics *dynamics, uint32_t slot) {
    add_body(dynamics, slot);
    body *body = body_at(dynamics, slot);
    if (!is_static(dynamics, slot) && part_is_tied(dynamics->model, slot))
        assemble_compound(dynamics, slot);
    else
        assemble_single(dynamics, body);
    body_obey_locks(body);
    body_survey(dynamics, body);

    if (body->motion_type != MOTION_STATIC)
        body_make_awake(dynamics, slot);
    broadphase_add(dynamics, slot);
    for (uint32_t i = 0; i < body_member_count(body); i++) {
        FOR_EACH_CONSTRAINT(each, dynamics, body_part(body, i)) {
            joint_touch(dynamics, each);
        }
    }
}

/* Gives each of the arrays that go by slot as many entries as the model has parts. */
static void make_slots(dynamics *dynamics) {
    heap *heap = dynamics->heap;
    uint32_t slot = dynamics->bodies.count, count = dynamics->model->parts.count;
    ARRAY_RESIZE(heap, dynamics->bodies, count);
    ARRAY_RESIZE(heap, dynamics->memberships, count);
    ARRAY_RESIZE(heap, dynamics->awake_places, count);
    ARRAY_RESIZE(heap, dynamics->floor_parts, count);
    for (; slot < count; slot++) {
        *body_at(dynamics, slot) = (body){0};
        dynamics->memberships.items[slot] = (membership){NONE, 0};
        dynamics->awake_places.items[slot] = dynamics->floor_parts.items[slot] = 0;
    }
}

void bodies_assemble(dynamics *dynamics) {
    if (!dynamics->loose_parts.count)
        return;
    heap *heap = dynamics->heap;
    make_slots(dynamics);

    ranking *loose = &dynamics->ranking;
    loose->count = 0;
    FOR_EACH (slot, dynamics->loose_parts) {
        if (*slot < dynamics->model->parts.count && part_at(dynamics, *slot)->id)
            ranking_add(heap, loose, part_at(dynamics, *slot)->id, *slot);
    }
    dynamics->loose_parts.count = 0;
    ranking_sort(loose);
    FOR_EACH (entry, *loose) {
        if (membership_of(dynamics, entry->slot).body == NONE)
            assemble(dynamics, entry->slot);
    }
    dynamics->forces_stale = true;
}

static void release_compound(heap *heap, compound *compound) {
    if (!compound)
        return;
    ARRAY_RELEASE(heap, compound->members);
    ARRAY_RELEASE(heap, compound->segments);
    ARRAY_RELEASE(heap, compound->anchors);
    tree_release(heap, &compound->tree);
    heap_release(heap, compound);
}

void body_dissolve(dynamics *dynamics, uint32_t slot) {
    body *body = body_at(dynamics, slot);
    while (body->first_pair != NONE) {
        const pair *pair = pair_at(dynamics, body->first_pair);
        if (pair->count)
            body_request_wake(dynamics, pair_other(pair, slot));
        pair_destroy(dynamics, body->first_pair, &dynamics->early_events);
    }
    for (uint32_t i = 0; i < body_member_count(body); i++) {
        uint32_t part = body_part(body, i);
        if (body->has_moved)
            part_at(dynamics, part)->motion = confine_motion(body_member_motion(dynamics, body, i));
        dynamics->memberships.items[part].body = NONE;
        *ARRAY_ADD(dynamics->heap, dynamics->loose_parts) = part;
    }
    broadphase_remove(dynamics, slot);
    body_make_still(dynamics, slot);
    release_compound(dynamics->heap, body->compound);
    body->compound = NULL;
    body->id = 0;
    dynamics->body_count--;
    dynamics->forces_stale = true;
}
