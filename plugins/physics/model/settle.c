#include "model/settle.h"

#include "dynamics/dynamics.h"
#include "model/objects.h"
#include "model/placing.h"
#include "model/ranges.h"

#include <formats/error.h>
#include <inttypes.h>

#define POINT_MASS 1.0f /* kg, unless given */

/* m: the bounds on a radius of gyration that is given. They hold every shape's own, and keep the
 * squares of moments within a float. */
#define LEAST_GYRATION 1e-6
#define GREATEST_GYRATION 1e7

static bool settle_identity(const model *model, cairn_kind kind, draft *draft, uint32_t slot,
                            cairn_error *error) {
    cairn_id *id = property_member(&id_property, draft);
    if (slot != NONE) {
        if (*id != object_id(model, kind, slot))
            return error_set(error, "id: it cannot change");
    } else {
        if (!model_check_count(kind, object_count(model, kind) + 1, error))
            return false;
        if (!*id)
            *id = model->next_id;
        if (!property_check_scalar(&id_property, 0, (double)*id, error))
            return error_prefix(error, "id");
        cairn_kind owner_kind;
        uint32_t owner = *id < model->next_id ? object_find_id(model, *id, &owner_kind) : NONE;
        if (owner != NONE)
            return error_set(error, "id: %" PRIu64 " is taken, by %s", *id,
                             object_label(model, owner_kind, owner).text);
    }
    const char *name = draft_name(draft);
    uint32_t namesake = name ? object_find(model, kind, name) : NONE;
    if (namesake != NONE && namesake != slot)
        return error_set(error, "name: there is a %s already",
                         object_label(model, kind, namesake).text);
    return true;
}

static bool settle_mass(draft *draft, cairn_error *error) {
    part *part = &draft->part;
    uint32_t touched = draft_touched(draft);
    if (draft->given & ROLE_DENSITY && !(touched & ROLE_MASS))
        part->has_mass = false;
    if (draft->given & ROLE_MASS && !(touched & ROLE_DENSITY))
        part->density = STANDARD_DENSITY;
    if (part->has_mass)
        return part->density == STANDARD_DENSITY ||
               error_set(error, "give it a \"mass\" or a \"density\", not both");

    bool is_point = part->shape->outer_radius == 0;
    part->mass = is_point ? POINT_MASS : part->density * part->shape->volume;
    if (part->motion_type == MOTION_DYNAMIC &&
        !(part->mass >= LIGHTEST_MASS && part->mass <= HEAVIEST_MASS))
        return error_set(error, "density: it gives a mass of %g kg, which must be from %g to %g",
                         part->mass, LIGHTEST_MASS, HEAVIEST_MASS);
    return true;
}

static bool check_inertia(const part *part, cairn_error *error) {
    if (!part->has_inertia || part->motion_type != MOTION_DYNAMIC)
        return true;
    for (int i = 0; i < 3; i++) {
        double radius = sqrt((double)vec3_at(part->inertia, i) / part->mass);
        if (radius < LEAST_GYRATION || radius > GREATEST_GYRATION)
            return error_set(error,
                             "inertia[%d]: with a mass of %g kg its radius of gyration is %g m, "
                             "which must be from %g to %g",
                             i, part->mass, radius, LEAST_GYRATION, GREATEST_GYRATION);
    }
    return true;
}

/* A part that stops being kinematic loses its targets. */
static bool settle_targets(draft *draft, cairn_error *error) {
    part *part = &draft->part;
    if (part->motion_type == MOTION_KINEMATIC)
        return true;
    if (draft->given & ROLE_TARGET)
        return error_set(error,
                         "%s: only a part whose \"motion\" is \"kinematic\" can have a target",
                         part->has_target_position ? "target_position" : "target_rotation");
    part->has_target_position = part->has_target_rotation = false;
    return true;
}

static bool settle_part(draft *draft, cairn_error *error) {
    part *part = &draft->part;
    if (!part->has_motion_type)
        part->motion_type = part->layer == LAYER_TERRAIN ? MOTION_STATIC : MOTION_DYNAMIC;
    if (part->motion_type == MOTION_STATIC)
        part->motion.velocity = part->motion.spin = (vec3){0};
    if (part->motion_type == MOTION_DYNAMIC && !shape_is_convex(part->shape))
        return error_set(
            error,
            "shape: a %s has no volume to give it mass and inertia, so its part cannot "
            "be dynamic; put the part on the \"terrain\" layer, make its \"motion\" "
            "\"static\" or \"kinematic\", or build it from hulls and boxes that are "
            "attached to each other",
            shape_family.schemas[part->shape->definition.type]->name);
    if (!part->has_centre)
        part->centre = part->shape->centre;
    return settle_targets(draft, error) && settle_mass(draft, error) && check_inertia(part, error);
}

static bool check_ends(const model *model, const constraint *constraint, cairn_error *error) {
    cairn_kind kind = constraint->type == CONSTRAINT_GEAR ? CAIRN_CONSTRAINT : CAIRN_PART;
    if (constraint->a == constraint->b)
        return error_set(error, "it joins %s to itself",
                         object_label(model, kind, constraint->b).text);
    if (kind == CAIRN_PART)
        return true;
    const uint32_t ends[] = {constraint->a, constraint->b};
    for (size_t i = 0; i < 2; i++) {
        constraint_type type = model->constraints.items[ends[i]].type;
        if (type != CONSTRAINT_HINGE && type != CONSTRAINT_SLIDER)
            return error_set(error, "%s: a gear joins hinges and sliders, and %s is a %s",
                             i ? "b" : "a", object_label(model, kind, ends[i]).text,
                             constraint_family.schemas[type]->name);
    }
    return true;
}

static bool check_curve(const drive *drive, cairn_error *error) {
    const keyframe *keys = drive->curve.items;
    for (uint32_t i = 0; i < drive->curve.count; i++)
        if (i ? keys[i].time <= keys[i - 1].time : keys[i].time < 0)
            return error_set(error, "curve[%" PRIu32 "]: times must rise, from zero or later", i);
    return true;
}

#define NEGATIVE_TOP_SPEED \
    "motor: speed: with a \"position\" it is a top speed, and cannot be negative"

static bool check_axes(const constraint *general, cairn_error *error) {
    for (uint32_t i = 0; i < AXIS_COUNT; i++) {
        const joint_axis *axis = &general->axes[i];
        if (axis->is_servo && axis->motor.speed < 0)
            return error_set(error, "%s: " NEGATIVE_TOP_SPEED, joint_axis_name(i));
    }
    return true;
}

static bool check_motors(const constraint *constraint, cairn_error *error) {
    /* The sine of the least angle between the two axes that leaves a direction to roll in. */
    const float least_sine = 0.01f;
    vec3 wheel = constraint->wheel_axis;
    if (constraint->steers && wheel.y * wheel.y + wheel.z * wheel.z < least_sine * least_sine)
        return error_set(error, "wheel_axis: a wheel that steers cannot turn about \"axis\"");
    if (constraint->motor.is_servo && constraint->motor.speed < 0)
        return error_set(error, NEGATIVE_TOP_SPEED);
    return constraint->type != CONSTRAINT_GENERAL || check_axes(constraint, error);
}

static bool settle_constraint(cairn_world *world, draft *draft, uint32_t slot, cairn_error *error) {
    constraint *constraint = &draft->constraint;
    if (!check_ends(&world->model, constraint, error) || !check_curve(&constraint->drive, error))
        return false;
    constraint->steering.is_servo = constraint->steers;
    if (draft->is_whole)
        return check_motors(constraint, error);
    placing_settle(world, draft, slot);
    return check_motors(constraint, error) && draft_check(draft, error);
}

bool settle_object(cairn_world *world, cairn_kind kind, draft *draft, uint32_t slot,
                   cairn_error *error) {
    /* A new object from values has only defaults, and what was checked as it was read. */
    bool is_checked = slot == NONE && !draft->is_whole;
    if (!settle_identity(&world->model, kind, draft, slot, error) ||
        (!is_checked && !draft_check(draft, error)))
        return false;
    bool is_settled = kind == CAIRN_PART
                          ? settle_part(draft, error)
                          : kind == CAIRN_FORCE || settle_constraint(world, draft, slot, error);
    return is_settled && dynamics_admit_draft(draft, error);
}

bool settle_settings(const model *model, draft *draft, double time, cairn_error *error) {
    settings *record = &draft->settings;
    if (record->epoch_step > model->step || settings_time(record, model->step) != time) {
        record->epoch_step = model->step;
        record->epoch_time = time;
    }
    return draft_check(draft, error);
}

shape *settle_shape(cairn_world *world, const draft *draft, cairn_error *error) {
    const shape_record *record = &draft->shape;
    if ((draft->is_whole && !draft_check(draft, error)) || !dynamics_admit_draft(draft, error))
        return NULL;
    uint64_t samples = (uint64_t)record->definition.columns * record->definition.rows;
    if (samples != record->height_count) {
        error_set(error, "heights: there are %" PRIu32 ", but columns times rows is %" PRIu64,
                  record->height_count, samples);
        return NULL;
    }
    return shapes_obtain(&world->heap, &world->model.shapes, &record->definition, error);
}
