#include "tools/fitting.h"

#include "document/carry.h"
#include "viewport/picking.h"

#include <formats/list.h>

double fitting_clearance(const draft *plan, cairn_id host, dvec3 centre, double depth) {
    if (!world_part_can_move(plan->sim, host))
        return 0;
    byte_buffer machine = world_machines(plan->sim, plan->memory, &host, 1);
    ray down = {dvec3_add_scaled(centre, DVEC3_UP, depth), dvec3_scale(DVEC3_UP, -1)};
    surface ground = world_pick(plan->sim, down, &machine);
    return ground.part ? fmax(ground.point.y - (centre.y - depth), 0) : 0;
}

void fitting_lift(draft *plan, cairn_id host, double rise) {
    if (rise <= 0)
        return;
    byte_buffer machine = world_machines(plan->sim, plan->memory, &host, 1);
    byte_buffer changes = {.memory = plan->memory};
    FOR_EACH_IN (cairn_id, id, &machine) {
        part_change change = {*id, world_part_pose(plan->sim, *id), DVEC3_ONE};
        change.after.position.y += rise;
        draft_set(plan, (item){ITEM_PART, *id},
                  RECORD_OF(plan->memory,
                            {"position", vector_value(plan->memory, change.after.position)}));
        LIST_ADD(&changes, change);
    }
    carry_along(plan, &changes, false);
}

cairn_value rounded_value(double value) {
    double step = value != 0 ? pow(10, floor(log10(fabs(value))) - 2) : 0;
    return number_value(snap(value, step));
}

void fitting_bind(arena *memory, cairn_value *bindings, item target, const char *property,
                  const char *key, const char *opposite, double value) {
    value_add(memory, bindings, NULL,
              RECORD_OF(memory, {"key", VALUE_TEXT(key)},
                        {item_key(target.kind), VALUE_INTEGER(target.id)},
                        {"property", VALUE_TEXT(property)}, {"value", rounded_value(value)}));
    if (opposite)
        fitting_bind(memory, bindings, target, property, opposite, NULL, -value);
}

void fitting_add_bindings(draft *plan, cairn_id part, cairn_value bindings) {
    item target = {ITEM_ENTITY, context_entity_of(plan->sim, part)};
    if (!target.id) {
        draft_add(plan, ITEM_ENTITY,
                  RECORD_OF(plan->memory, {"part", VALUE_INTEGER(part)}, {"bindings", bindings}));
        return;
    }
    cairn_value all = value_or(value_get(draft_inspect(plan, target), "bindings"), EMPTY_LIST);
    FOR_EACH_VALUE (binding, &bindings)
        value_append(plan->memory, &all, *binding);
    draft_set(plan, target, RECORD_OF(plan->memory, {"bindings", all}));
}

void fitting_spring(arena *memory, cairn_value *suspension, double load, double wheel_radius) {
    /* Sag and travel are shares of the wheel's radius; the damping ratio is a share of critical
     * damping. */
    static const double SAG = 0.15, TRAVEL = 0.5, DAMPING_RATIO = 0.6;
    double stiffness = load * EARTH_GRAVITY / (SAG * wheel_radius);
    double travel = TRAVEL * wheel_radius;
    value_set(memory, suspension, "stiffness", rounded_value(stiffness));
    value_set(memory, suspension, "damping",
              rounded_value(2 * DAMPING_RATIO * sqrt(stiffness * load)));
    value_set(memory, suspension, "limits",
              LIST_OF(memory, rounded_value(-travel), rounded_value(travel)));
}

static cairn_value friction_axis(arena *memory, double most) {
    return RECORD_OF(memory, {"motor", RECORD_OF(memory, {"max_force", rounded_value(most)})});
}

/* A joint breaks only after the step that overloads it, so a rigid one would first stop any blow
 * dead. This one's axes are held by friction, which gives way a little above the breaking load. */
cairn_value fitting_mortar(arena *memory, double mass, double width, double weights) {
    static const double YIELD = 1.25; /* over the breaking load */
    double force = weights * mass * EARTH_GRAVITY, torque = force * width / 2;
    cairn_value linear = friction_axis(memory, YIELD * force);
    cairn_value angular = friction_axis(memory, YIELD * torque);
    return RECORD_OF(memory, {"name", VALUE_TEXT("mortar")}, {"type", VALUE_TEXT("general")},
                     {"break_force", rounded_value(force)}, {"break_torque", rounded_value(torque)},
                     {"linear_x", linear}, {"linear_y", linear}, {"linear_z", linear},
                     {"angular_x", angular}, {"angular_y", angular}, {"angular_z", angular});
}

bool fitting_is_bearing(const cairn_constraint_state *joint) {
    return !strcmp(joint->type, "hinge") || !strcmp(joint->type, "suspension") ||
           !strcmp(joint->type, "motor");
}

cairn_value fitting_material(arena *memory, finish wanted) {
    cairn_value material = RECORD_OF(memory, {"color", vector_value(memory, wanted.color)},
                                     {"roughness", VALUE_NUMBER(wanted.roughness)},
                                     {"sound", VALUE_TEXT(wanted.sound)});
    if (wanted.metalness > 0)
        value_set(memory, &material, "metalness", VALUE_NUMBER(wanted.metalness));
    if (wanted.pattern)
        value_set(memory, &material, "pattern", VALUE_TEXT(wanted.pattern));
    return material;
}

cairn_value fitting_model(arena *memory, const char *mesh, dvec3 scale) {
    return RECORD_OF(memory, {"model", RECORD_OF(memory, {"mesh", VALUE_TEXT(mesh)})},
                     {"transform", RECORD_OF(memory, {"scale", vector_value(memory, scale)})});
}

dvec3 fitting_axle(dvec3 direction) {
    int axis = dvec3_longest_axis(direction);
    return dvec3_scale(direction, (dvec3_at(direction, axis) > 0) == (axis == 1) ? 1 : -1);
}
