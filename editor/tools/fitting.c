#include "tools/fitting.h"

#include "document/carry.h"
#include "runner/list.h"
#include "viewport/picking.h"

double fitting_clearance(const simulation_context *sim, cairn_id host, vector centre,
                         double depth) {
    byte_buffer machine = {0};
    surface ground = {0};
    LIST_ADD(&machine, host);
    if (world_part_can_move(sim, host) && world_add_joined(sim, &machine))
        ground = world_pick(sim, (ray){along(centre, UP, depth), times(UP, -1)}, &machine);
    buffer_release(&machine);
    return ground.part ? fmax(ground.point.y - (centre.y - depth), 0) : 0;
}

void fitting_lift(draft *plan, cairn_id host, double rise) {
    if (rise <= 0)
        return;
    byte_buffer machine = {0}, changes = {0};
    LIST_ADD(&machine, host);
    plan->failed |= !world_add_joined(plan->sim, &machine);
    FOR_EACH (cairn_id, id, &machine) {
        part_change change = {*id, world_part_pose(plan->sim, *id), ONES};
        change.after.position.y += rise;
        draft_set(plan, (item){ITEM_PART, *id},
                  json_pack("{so}", "position", vector_to_json(change.after.position)));
        LIST_ADD(&changes, change);
    }
    carry_along(plan, &changes, false);
    buffer_release(&machine);
    buffer_release(&changes);
}

json_t *rounded_to_json(double value) {
    double step = value != 0 ? pow(10, floor(log10(fabs(value))) - 2) : 0;
    return number_to_json(snap(value, step));
}

void fitting_bind(json_t *bindings, item target, const char *property, const char *key,
                  const char *opposite, double value) {
    json_array_append_new(bindings, json_pack("{sssossso}", "key", key, item_key(target.kind),
                                              id_to_json(target.id), "property", property, "value",
                                              rounded_to_json(value)));
    if (opposite)
        fitting_bind(bindings, target, property, opposite, NULL, -value);
}

void fitting_add_bindings(draft *plan, cairn_id part, json_t *bindings) {
    item target = {ITEM_ENTITY, context_entity_of(plan->sim, part)};
    if (!target.id) {
        draft_add(plan, ITEM_ENTITY,
                  json_pack("{soso}", "part", id_to_json(part), "bindings", bindings));
        return;
    }
    json_t *entity = context_inspect(plan->sim, target), *all = json_array();
    json_array_extend(all, json_object_get(entity, "bindings"));
    json_array_extend(all, bindings);
    draft_set(plan, target, json_pack("{so}", "bindings", all));
    json_decref(bindings);
    json_decref(entity);
}

void fitting_spring(json_t *suspension, double load, double wheel_radius) {
    /* Sag and travel are shares of the wheel's radius; the damping ratio is a share of critical
     * damping. */
    static const double SAG = 0.15, TRAVEL = 0.5, DAMPING_RATIO = 0.6;
    double stiffness = load * EARTH_GRAVITY / (SAG * wheel_radius);
    json_object_update_new(
        suspension,
        json_pack("{sosos[oo]}", "stiffness", rounded_to_json(stiffness), "damping",
                  rounded_to_json(2 * DAMPING_RATIO * sqrt(stiffness * load)), "limits",
                  rounded_to_json(-TRAVEL * wheel_radius), rounded_to_json(TRAVEL * wheel_radius)));
}

vector fitting_axle(vector direction) {
    int axis = longest_axis(direction);
    return times(direction, (direction.at[axis] > 0) == (axis == 1) ? 1 : -1);
}
