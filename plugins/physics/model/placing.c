#include "model/placing.h"

#include "core/precise.h"
#include "dynamics/dynamics.h"

/* The relative error between a drive and its constraint's coordinate that is left uncorrected. It
 * is far above a double's rounding, so that undoing a change corrects nothing, and is too small to
 * see.
 */
#define DRIVE_TOLERANCE 1e-12

#define NO_POSE ((pose){.rotation = NO_ROTATION})

/* Adding zero turns -0 into 0, which text leaves out. */
static quat tidy(quat q) {
    q = quat_normalize(q);
    return (quat){q.x + 0.0f, q.y + 0.0f, q.z + 0.0f, q.w + 0.0f};
}

/* In doubles, because an anchor may be far from its part. */
static pose to_world(pose frame, pose local) {
    return (pose){dvec3_add(frame.position, quat_rotate_precisely(frame.rotation, local.position)),
                  tidy(quat_multiply(frame.rotation, local.rotation))};
}

static pose to_local(pose frame, pose world) {
    return (pose){dvec3_add(pose_locate(&frame, world.position), DVEC3_ZERO),
                  tidy(quat_multiply(quat_conjugate(frame.rotation), world.rotation))};
}

pose pose_carry(pose from, pose to, pose carried) {
    pose moved = to_world(to, to_local(from, carried));
    quat a = from.rotation, b = to.rotation;
    if (a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w)
        moved.rotation = carried.rotation;
    return moved;
}

/* The shortest turn from x to the unit vector `axis`. */
static quat turn_to(vec3 axis) {
    float across = axis.y * axis.y + axis.z * axis.z;
    if (axis.x < 0 && across < 1e-30f)
        return (quat){0, 1, 0, 0};
    /* Near -x, 1 + x loses its digits; (y² + z²) / (1 - x) is the same number. */
    return tidy((quat){0, -axis.z, axis.y, axis.x < 0 ? across / (1 - axis.x) : 1 + axis.x});
}

static pose part_pose(const cairn_world *world, uint32_t slot) {
    return slot == NONE ? NO_POSE : world_part(world, slot).motion.pose;
}

static uint32_t schema_roles(const schema *schema) {
    uint32_t roles = 0;
    FOR_EACH_PROPERTY (each, schema->properties)
        roles |= each->roles;
    return roles;
}

/* A constraint's parts, and its frames in the world before a command's keys have moved them. */
typedef struct situation {
    pose a, b, frame_a, frame_b;
    bool has_frames;
    uint32_t rejoined; /* the roles of the frames whose parts have changed under them */
} situation;

static situation survey(const cairn_world *world, const draft *draft, uint32_t slot) {
    const constraint *after = &draft->constraint;
    const constraint *before = slot == NONE ? after : &world->model.constraints.items[slot];
    uint32_t touched = draft_touched(draft);
    situation found = {.a = part_pose(world, after->a),
                       .b = part_pose(world, after->b),
                       .has_frames = slot != NONE || touched & (ROLE_FRAME_A | ROLE_FRAME_B)};
    if (before->a != after->a && !(touched & ROLE_FRAME_A))
        found.rejoined |= ROLE_FRAME_A;
    if (before->b != after->b && !(touched & ROLE_FRAME_B))
        found.rejoined |= ROLE_FRAME_B;
    found.frame_a = to_world(found.rejoined & ROLE_FRAME_A ? part_pose(world, before->a) : found.a,
                             after->frame_a);
    found.frame_b = to_world(found.rejoined & ROLE_FRAME_B ? part_pose(world, before->b) : found.b,
                             after->frame_b);
    return found;
}

static void place_on_axis(draft *draft, const situation *now, uint32_t roles) {
    constraint *constraint = &draft->constraint;
    uint32_t keys = ROLE_AT | ROLE_AXIS | ROLE_WHEEL_AXIS;
    uint32_t fresh = now->has_frames ? draft_touched(draft) & keys : keys;
    if (!fresh && !(now->rejoined & roles))
        return;

    pose frame = now->frame_a;
    if (fresh & ROLE_AT)
        frame.position = draft->given & ROLE_AT ? draft->placed.at : now->b.position;
    if (fresh & ROLE_AXIS)
        frame.rotation = roles & ROLE_ORIENTATION ? tidy(draft->placed.orientation)
                                                  : turn_to(draft->placed.axis);
    if (roles & ROLE_WHEEL_AXIS) {
        vec3 wheel = fresh & ROLE_WHEEL_AXIS
                         ? draft->placed.wheel_axis
                         : quat_rotate(now->frame_a.rotation, constraint->wheel_axis);
        wheel = vec3_direction(quat_unrotate(frame.rotation, wheel), wheel);
        constraint->wheel_axis = vec3_add(wheel, vec3_all(0));
    }
    constraint->frame_a = to_local(now->a, frame);
    draft->derived |= ROLE_FRAME_A;
    if (roles & ROLE_FRAME_B) {
        constraint->frame_b = to_local(now->b, frame);
        constraint->coordinate = 0;
        draft->derived |= ROLE_FRAME_B | ROLE_COORDINATE;
    }
}

static double taut_length(const constraint *link, dvec3 at_a, dvec3 at_b) {
    if (link->type != CONSTRAINT_PULLEY)
        return dvec3_distance(at_a, at_b);
    return dvec3_distance(at_a, link->over_a) + link->ratio * dvec3_distance(at_b, link->over_b);
}

static void place_ends(draft *draft, situation *now, bool is_new, uint32_t roles) {
    constraint *constraint = &draft->constraint;
    uint32_t touched = draft_touched(draft);
    if (touched & ROLE_AT_A || now->rejoined & ROLE_FRAME_A) {
        if (touched & ROLE_AT_A)
            now->frame_a.position = draft->given & ROLE_AT_A ? draft->placed.at_a : now->a.position;
        constraint->frame_a.position = to_local(now->a, now->frame_a).position;
        draft->derived |= ROLE_FRAME_A;
    }
    if (touched & ROLE_AT_B || now->rejoined & ROLE_FRAME_B) {
        if (touched & ROLE_AT_B)
            now->frame_b.position = draft->given & ROLE_AT_B ? draft->placed.at_b : now->b.position;
        constraint->frame_b.position = to_local(now->b, now->frame_b).position;
        draft->derived |= ROLE_FRAME_B;
    }
    if (roles & ROLE_LENGTH && !(draft->given & ROLE_LENGTH) && (is_new || touched & ROLE_LENGTH))
        constraint->length =
            (float)taut_length(constraint, now->frame_a.position, now->frame_b.position);
}

/* Shifts the drive so that it passes through the constraint's present coordinate. */
static void join_drive(const cairn_world *world, draft *draft, bool is_new) {
    constraint *constraint = &draft->constraint;
    drive *drive = &constraint->drive;
    if (!(draft->given & ROLE_BORN) && (is_new || draft->cleared & ROLE_BORN))
        drive->born = model_time_at(&world->model, world->model.step);
    /* Cancelling a large offset leaves its rounding behind, which the second pass takes out. */
    for (int pass = 0; pass < 2; pass++) {
        double gap = constraint->coordinate - dynamics_drive_coordinate(world, constraint);
        if (fabs(gap) > DRIVE_TOLERANCE * (fabs(constraint->coordinate) + fabs(drive->offset) + 1))
            drive->offset += gap;
    }
}

double placing_gear_phase(const model *model, const constraint *gear) {
    const constraint *joints = model->constraints.items;
    return joints[gear->b].coordinate - gear->ratio * joints[gear->a].coordinate + 0.0;
}

static void mesh_gear(const cairn_world *world, draft *draft, bool is_new) {
    if (!(draft->given & ROLE_PHASE) &&
        (is_new || draft_touched(draft) & (ROLE_ENDS | ROLE_RATIO | ROLE_PHASE))) {
        draft->constraint.phase = placing_gear_phase(&world->model, &draft->constraint);
        draft->derived |= ROLE_PHASE;
    }
}

void placing_settle(const cairn_world *world, draft *draft, uint32_t slot) {
    uint32_t roles = schema_roles(draft->schema);
    if (roles & ROLE_FRAME_A) {
        situation now = survey(world, draft, slot);
        if (roles & ROLE_AT)
            place_on_axis(draft, &now, roles);
        else
            place_ends(draft, &now, slot == NONE, roles);
    }
    if (roles & ROLE_BORN)
        join_drive(world, draft, slot == NONE);
    if (roles & ROLE_PHASE)
        mesh_gear(world, draft, slot == NONE);
}

uint32_t placing_needed_roles(const model *model, const schema *schema) {
    bool on_axis = schema_roles(schema) & ROLE_AXIS,
         at_start = model_time_at(model, model->step) == 0;
    return ROLE_LENGTH | ROLE_PHASE | (on_axis ? ROLE_FRAME_A : 0) | (at_start ? 0 : ROLE_BORN);
}
