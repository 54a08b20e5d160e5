/* Changing a part, and with it the rigid group that it is in. */
#include "commands/edit.h"

#include "model/placing.h"
#include "model/ranges.h"
#include "model/rigid.h"

static bool is_in_the_world(dvec3 at) {
    return fmax(fabs(at.x), fmax(fabs(at.y), fabs(at.z))) <= FARTHEST_POSITION;
}

/* A rigid group, and the move of its first part that the others follow. */
typedef struct group_move {
    slot_list parts;
    slot_list anchors; /* its hard constraints to the world, whose frames are in the world */
    pose from, to;
} group_move;

static void find_anchors(cairn_world *world, group_move *move) {
    const constraint *constraints = world->model.constraints.items;
    FOR_EACH (part, move->parts)
        for (uint32_t slot = world->model.parts.items[*part].first_constraint; slot != NONE;
             slot = next_constraint(&constraints[slot], *part))
            if (constraints[slot].a == NONE && constraint_is_rigid(constraints[slot].type) &&
                constraints[slot].type != CONSTRAINT_ATTACH)
                *ARRAY_ADD(world_scratch(world), move->anchors) = slot;
}

static bool check_move(edit *edit, const group_move *move) {
    const cairn_world *world = edit->world;
    bool fits = true;
    for (uint32_t i = 1; i < move->parts.count; i++)
        fits &= is_in_the_world(
            pose_carry(move->from, move->to, world_part(world, move->parts.items[i]).motion.pose)
                .position);
    FOR_EACH (slot, move->anchors)
        fits &= is_in_the_world(
            pose_carry(move->from, move->to, world->model.constraints.items[*slot].frame_a)
                .position);
    return fits ||
           error_set(edit->error,
                     "position: it would take what is tied to the part farther than %g m out",
                     FARTHEST_POSITION);
}

static void carry_others(edit *edit, const group_move *move) {
    cairn_world *world = edit->world;
    for (uint32_t i = 1; i < move->parts.count; i++) {
        edit_release_part(edit, move->parts.items[i]);
        pose *pose = &world->model.parts.items[move->parts.items[i]].motion.pose;
        *pose = pose_carry(move->from, move->to, *pose);
    }
    FOR_EACH (slot, move->anchors) {
        draft before;
        draft_object(&before, world, CAIRN_CONSTRAINT, *slot);
        record_reversal(edit, &before, &before, ROLE_FRAME_A);
        world->model.constraints.items[*slot].frame_a =
            pose_carry(move->from, move->to, before.constraint.frame_a);
        NOTIFY(edit, dynamics_constraint_changed, *slot);
    }
}

/* The properties that an inverse must restore besides those that changed. Making a part static
 * zeroes its velocity, and one that was static has to go back to where it stood. Setting a mass
 * clears the density, and the other way round. */
static uint32_t roles_to_restore(const draft *before, const draft *after) {
    uint32_t roles = draft_touched(after) & (ROLE_POSE | ROLE_VELOCITY | ROLE_MASS | ROLE_DENSITY);
    if (roles & (ROLE_MASS | ROLE_DENSITY))
        roles |= ROLE_MASS | ROLE_DENSITY;
    if (after->part.motion_type != before->part.motion_type)
        roles |= ROLE_VELOCITY | (before->part.motion_type == MOTION_STATIC ? ROLE_POSE : 0);
    return roles;
}

bool change_part(edit *edit, uint32_t slot, const draft *before, draft *after, bool alone) {
    cairn_world *world = edit->world;
    const part_motion wanted = after->part.motion;
    uint32_t touched = draft_touched(after);
    bool is_static = after->part.motion_type == MOTION_STATIC;
    if (is_static && before->part.motion_type != MOTION_STATIC &&
        !rigid_check_anchoring(world, slot, edit->error))
        return false;

    group_move move = {.from = before->part.motion.pose, .to = wanted.pose};
    if (!alone && touched & (ROLE_POSE | ROLE_VELOCITY) && part_is_tied(&world->model, slot))
        move.parts = rigid_group(world, slot);
    bool carries = move.parts.count && touched & ROLE_POSE;
    if (carries)
        find_anchors(world, &move);
    if (carries && !check_move(edit, &move))
        return false;

    /* A spinning group that is turned needs its parts' velocities to fit their new places. */
    bool releases = touched & (ROLE_POSE | ROLE_BODY | (alone ? ROLE_VELOCITY : 0));
    bool sets_body_velocity = !is_static && (!releases || move.parts.count > 1) &&
                              (touched & ROLE_VELOCITY || (carries && !vec3_is_zero(wanted.spin)));
    uint32_t motion_roles = (touched & ROLE_POSE) | (sets_body_velocity ? ROLE_VELOCITY : 0);
    for (uint32_t i = 1; i < move.parts.count; i++)
        record_motion(edit, move.parts.items[i], motion_roles);
    record_reversal(edit, before, after, roles_to_restore(before, after) | motion_roles);

    if (releases)
        edit_release_part(edit, slot);
    else
        after->part.motion = world->model.parts.items[slot].motion;
    if (carries)
        carry_others(edit, &move);
    object_replace(world, CAIRN_PART, slot, after);
    edit_note_change(edit, is_static);
    if (touched & ROLE_SURFACE)
        NOTIFY(edit, dynamics_surface_changed, slot);
    if (touched & ROLE_TARGET)
        NOTIFY(edit, dynamics_target_changed, slot);
    if (sets_body_velocity)
        NOTIFY(edit, dynamics_set_velocity, slot, wanted.velocity, wanted.spin);
    return true;
}

/* These give the ranges of a load's numbers. */
#define LOAD(key, units) \
    .name = (key), .unit = (units), .scalar = CAIRN_SCALAR_FLOAT, EITHER_WAY(STRONGEST_FORCE)

static const property impulse_key = {LOAD("impulse", "N·s")}, force_key = {LOAD("force", "N")},
                      torque_key = {LOAD("torque", "N·m")};
static const property at_key = {
    .name = "at", .unit = "m", .scalar = CAIRN_SCALAR_DOUBLE, EITHER_WAY(FARTHEST_POSITION)};

static bool check_vector(const property *key, const double vector[3], cairn_error *error) {
    for (int axis = 0; axis < 3; axis++)
        if (!(fabs(scalar_round(key->scalar, vector[axis])) <= key->high))
            return property_refuse_scalar(key, vector[axis], error) ||
                   error_prefix(error, "%s", key->name);
    return true;
}

/* The slot of the part that a push or an impulse acts on; NONE if any of it is wrong. */
static uint32_t check_load(edit *edit, const cairn_command *command) {
    const cairn_load *load = &command->load;
    bool is_push = command->op == CAIRN_OP_PUSH;
    uint32_t slot = edit_find_target(edit, command);
    if (slot == NONE ||
        (check_vector(is_push ? &force_key : &impulse_key, load->linear, edit->error) &&
         check_vector(&torque_key, load->torque, edit->error) &&
         check_vector(&at_key, load->at, edit->error)))
        return slot;
    error_prefix(edit->error, "%s", object_label(&edit->world->model, CAIRN_PART, slot).text);
    return NONE;
}

bool apply_impulse(edit *edit, const cairn_command *command) {
    const cairn_load *load = &command->load;
    uint32_t slot = check_load(edit, command);
    if (slot == NONE)
        return false;
    if (edit->world->is_dry_run ||
        edit->world->model.parts.items[slot].motion_type == MOTION_STATIC)
        return true;
    /* The opposite impulse would not restore the same bits. */
    slot_list group = edit->recording ? rigid_group(edit->world, slot) : (slot_list){0};
    FOR_EACH (member, group)
        record_motion(edit, *member, ROLE_VELOCITY);
    dvec3 at = dvec3_load(load->at);
    dynamics_impulse(edit->world, slot, dvec3_narrow(dvec3_load(load->linear)),
                     command->flags & CAIRN_COMMAND_AT ? &at : NULL);
    return true;
}

static void record_opposite_push(edit *edit, uint32_t slot, cairn_command push) {
    push.id = object_id(&edit->world->model, CAIRN_PART, slot);
    push.name = NULL;
    for (int axis = 0; axis < 3; axis++) {
        push.load.linear[axis] = 0 - push.load.linear[axis];
        push.load.torque[axis] = 0 - push.load.torque[axis];
    }
    record(edit, &push);
}

bool apply_push(edit *edit, const cairn_command *command) {
    const cairn_load *load = &command->load;
    uint32_t slot = check_load(edit, command);
    if (slot == NONE)
        return false;
    dvec3 at = dvec3_load(load->at);
    NOTIFY(edit, dynamics_push, slot, dvec3_narrow(dvec3_load(load->linear)),
           dvec3_narrow(dvec3_load(load->torque)), command->flags & CAIRN_COMMAND_AT ? &at : NULL);
    if (edit->recording)
        record_opposite_push(edit, slot, *command);
    return true;
}
