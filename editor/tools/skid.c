#include "tools/skid.h"

#include "document/carry.h"
#include "tools/fitting.h"

/* The pull at the rim over the wheel's load. A wheel's friction on plain ground is 0.95. */
static const double PULL = 1.3;
/* The share of the top speed that A or D adds to one side and takes from the other. Bindings add
 * up, so with W held the inner side slows by this much, and alone they turn on the spot. */
static const double TURNING_SHARE = 0.6;

double skid_torque(double load, double radius) {
    return PULL * load * EARTH_GRAVITY * radius;
}

/* A wheel that rolls forward spins about an axis that points to the left. */
void skid_bind(arena *memory, cairn_value *bindings, cairn_id joint, double speed, dvec3 spin,
               dvec3 offset) {
    bool is_on_the_left = dvec3_dot(offset, spin) > 0;
    fitting_bind(memory, bindings, (item){ITEM_CONSTRAINT, joint}, "motor.speed", "a", "d",
                 (is_on_the_left ? -TURNING_SHARE : TURNING_SHARE) * speed);
}

static dvec3 spin_axis(const draft *plan, const cairn_constraint_state *bearing,
                       const cairn_value *text) {
    if (strcmp(bearing->type, "suspension") != 0)
        return dvec3_load_floats(bearing->axis);
    const cairn_value *axis = value_get(text, "frame_wheel_axis");
    dtransform frames[2];
    constraint_frames(plan->sim, bearing, text, frames);
    return dquat_rotate(frames[0].rotation, axis ? vector_from_value(axis) : dvec3_axis(2));
}

void skid_convert(draft *plan, const cairn_constraint_state *bearing, double torque,
                  double top_speed) {
    arena *memory = plan->memory;
    item joint = {ITEM_CONSTRAINT, bearing->id};
    item entity = {ITEM_ENTITY, context_entity_of(plan->sim, bearing->b)};
    const cairn_value *bindings =
        entity.id ? value_get(draft_inspect(plan, entity), "bindings") : NULL;
    cairn_value kept = EMPTY_LIST;
    double speed = 0;
    FOR_EACH_VALUE (binding, bindings) {
        const char *key = text_of(binding, "key");
        bool is_own =
            context_resolve(plan->sim, joint.kind, value_get(binding, "constraint")) == joint.id;
        if (is_own && !strcmp(key, "w") && !strcmp(text_of(binding, "property"), "motor.speed"))
            speed = dclamp(value_number(value_get(binding, "value")), -top_speed, top_speed);
        if (!is_own || strlen(key) != 1 || !strchr("wasd", *key))
            value_add(memory, &kept, NULL, *binding);
    }
    if (speed == 0)
        return;

    const cairn_value *text = draft_inspect(plan, joint);
    dvec3 offset =
        dvec3_sub(dvec3_load(bearing->at_a), world_part_pose(plan->sim, bearing->a).position);
    fitting_bind(memory, &kept, joint, "motor.speed", "w", "s", speed);
    skid_bind(memory, &kept, joint.id, speed,
              dvec3_scale(spin_axis(plan, bearing, text), copysign(1, speed)), offset);
    draft_set(plan, entity, RECORD_OF(memory, {"bindings", kept}));
    cairn_value values =
        RECORD_OF(memory, {"motor", RECORD_OF(memory, {"max_force", rounded_value(torque)})});
    if (value_get(text, "steering"))
        value_set(memory, &values, "steering", VALUE_NULL);
    draft_set(plan, joint, values);
}
