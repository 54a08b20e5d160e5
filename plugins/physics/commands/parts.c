/* Changing a part, and with it the rigid group that it is in. */
#include "commands/edit.h"

#include "model/placing.h"
#include "model/ranges.h"
#include "model/rigid.h"

static bool is_tied(const model *model, uint32_t part) {
    for (uint32_t slot = model->parts.items[part].first_constraint; slot != NONE;
         slot = next_constraint(&model->constraints.items[slot], part))
        if (constraint_is_rigid(model->constraints.items[slot].type))
            return true;
    return false;
}

void edit_release_part(edit *edit, uint32_t slot) {
    const model *model = &edit->world->model;
    TELL(edit, dynamics_release_part, slot);
    edit_note_change(edit,
                     model->parts.items[slot].motion_type == MOTION_STATIC || is_tied(model, slot));
}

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
        TELL(edit, dynamics_constraint_changed, *slot);
    }
}

/* Becoming static stops the part, and a mass and a density displace each other. */
static uint32_t roles_to_restore(const draft *before, const draft *after) {
    uint32_t roles = draft_touched(after) & (ROLE_POSE | ROLE_VELOCITY | ROLE_MASS | ROLE_DENSITY);
    if (roles & (ROLE_MASS | ROLE_DENSITY))
        roles |= ROLE_MASS | ROLE_DENSITY;
    return roles | (after->part.motion_type != before->part.motion_type ? ROLE_VELOCITY : 0);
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
    if (!alone && touched & (ROLE_POSE | ROLE_VELOCITY) && is_tied(&world->model, slot))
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
        TELL(edit, dynamics_surface_changed, slot);
    if (touched & ROLE_TARGET)
        TELL(edit, dynamics_target_changed, slot);
    if (sets_body_velocity)
        TELL(edit, dynamics_set_velocity, slot, wanted.velocity, wanted.spin);
    return true;
}

/* What an impulse or a push says. */
typedef struct action {
    uint32_t part;
    vec3 impulse, force, torque;
    dvec3 at;
    bool has_at;
} action;

#define ACTION(key, units) \
    STORED(#key, VECTOR, action, key), .unit = (units), EITHER_WAY(STRONGEST_FORCE)

static const property impulse_key = {ACTION(impulse, "N·s"), .flags = PROPERTY_REQUIRED};
static const property force_key = {ACTION(force, "N")}, torque_key = {ACTION(torque, "N·m")};
static const property at_key = {STORED("at", POINT, action, at),
                                .presence = offsetof(action, has_at), .unit = "m",
                                EITHER_WAY(FARTHEST_POSITION)};

static bool read_action(edit *edit, const json_t *command, const property *const *keys,
                        action *action) {
    const model *model = &edit->world->model;
    action->part = read_reference(model, CAIRN_PART, json_object_get(command, "part"), edit->error);
    if (action->part == NONE)
        return false;
    FOR_EACH_PROPERTY (key, keys)
        if (!read_key(edit->world, key, command, action, edit->error))
            return error_prefix(edit->error, "%s",
                                object_label(model, CAIRN_PART, action->part).text);
    return true;
}

bool apply_impulse(edit *edit, cairn_kind kind, const json_t *command) {
    (void)kind;
    action action = {0};
    if (!read_action(edit, command, PROPERTIES(&impulse_key, &at_key), &action))
        return false;
    if (edit->world->rehearsing ||
        edit->world->model.parts.items[action.part].motion_type == MOTION_STATIC)
        return true;
    /* The opposite impulse would not restore the same bits. */
    slot_list group = edit->recording ? rigid_group(edit->world, action.part) : (slot_list){0};
    FOR_EACH (member, group)
        record_motion(edit, *member, ROLE_VELOCITY);
    dynamics_impulse(edit->world, action.part, action.impulse, action.has_at ? &action.at : NULL);
    return true;
}

bool apply_push(edit *edit, cairn_kind kind, const json_t *command) {
    const property *const *keys = PROPERTIES(&force_key, &torque_key, &at_key);
    action action = {0};
    if (!read_action(edit, command, keys, &action))
        return false;
    TELL(edit, dynamics_push, action.part, action.force, action.torque,
         action.has_at ? &action.at : NULL);

    json_writer *writer = record_begin(edit, "push", "part");
    if (writer) {
        action.force = vec3_sub(vec3_all(0), action.force);
        action.torque = vec3_sub(vec3_all(0), action.torque);
        json_write_unsigned(writer, object_id(&edit->world->model, kind, action.part));
        FOR_EACH_PROPERTY (key, keys) {
            if (!property_is_standard(key, &action)) {
                json_write_key(writer, key->name);
                write_value(writer, NULL, key, &action, true);
            }
        }
        record_end(edit);
    }
    return true;
}
