#include "document/paint.h"

#include <formats/default_color.h>

cairn_value paint_default(arena *memory, const solid *part) {
    float color[4];
    default_color(&part->state, part->shape.type, color);
    return RECORD_OF(memory, {"color", value_of_floats(memory, color, 4)});
}

void paint_keep_look(const draft *plan, cairn_id entity, cairn_id part, cairn_value *values) {
    const simulation_context *sim = plan->sim;
    const cairn_value *given = value_get(values, "material"), *inherited = NULL;
    if (!value_is(given, CAIRN_VALUE_RECORD))
        return;
    cairn_entity_info own = {0};
    sim->tables.scenes->read_entity(sim->view->scene, entity, &own);
    if (own.components & CAIRN_COMPONENT_MATERIAL)
        return;
    for (cairn_entity_info above = own;
         !inherited && sim->tables.scenes->read_entity(sim->view->scene, above.parent, &above);)
        inherited = value_get(draft_inspect(plan, (item){ITEM_ENTITY, above.id}), "material");

    solid shown;
    cairn_value material = value_or(inherited, EMPTY_RECORD);
    /* A colour multiplies a map, and a model is plain grey. */
    if (!inherited && !value_get(given, "color_map") && !(own.components & CAIRN_COMPONENT_MODEL) &&
        world_solid(sim, part, &shown))
        material = paint_default(plan->memory, &shown);
    value_merge(plan->memory, &material, *given);
    value_set(plan->memory, values, "material", material);
}
