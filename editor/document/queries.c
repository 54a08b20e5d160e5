#include "document/queries.h"

#include <formats/list.h>

dtransform part_pose(const cairn_part_state *part) {
    return (dtransform){dvec3_load(part->position), dquat_load_floats(part->rotation)};
}

bool shape_is_ground(cairn_shape_type type) {
    return type == CAIRN_SHAPE_PLANE || type == CAIRN_SHAPE_MESH || type == CAIRN_SHAPE_HEIGHTFIELD;
}

dbox3 shape_bounds(const cairn_shape_view *shape) {
    return (dbox3){dvec3_load_floats(shape->low), dvec3_load_floats(shape->high)};
}

dtransform world_part_pose(const simulation_context *sim, cairn_id part) {
    cairn_part_state state;
    return part && sim->view->physics->read_part(sim->view->world, part, &state)
               ? part_pose(&state)
               : DTRANSFORM_IDENTITY;
}

bool world_part(const simulation_context *sim, cairn_id id, cairn_part_state *part,
                cairn_shape_view *shape) {
    const cairn_simulation_view *view = sim->view;
    return view->physics->read_part(view->world, id, part) &&
           view->physics->read_shape(view->world, part->shape, shape);
}

bool scene_entities(const cairn_scenes *scenes, const cairn_scene *scene, byte_buffer *entities) {
    size_t count = scenes->read_entities(scene, NULL, 0);
    cairn_entity_info *space = count ? buffer_extend(entities, count * sizeof *space) : NULL;
    if (space)
        scenes->read_entities(scene, space, count);
    return !entities->failed;
}

cairn_id scene_first_camera(const cairn_scenes *scenes, const cairn_scene *scene) {
    byte_buffer all = {0};
    cairn_id found = 0;
    scene_entities(scenes, scene, &all);
    FOR_EACH_IN (cairn_entity_info, entity, &all)
        if (!found && entity->components & CAIRN_COMPONENT_CAMERA)
            found = entity->id;
    buffer_release(&all);
    return found;
}

cairn_id scene_carrier(const cairn_scenes *scenes, const cairn_scene *scene, cairn_id entity) {
    for (cairn_entity_info next = {.parent = entity};
         scenes->read_entity(scene, next.parent, &next);)
        if (next.components & CAIRN_COMPONENT_PART)
            return next.part;
    return 0;
}

void ids_sort(byte_buffer *ids) {
    size_t count = LIST_COUNT(ids, cairn_id), kept = 0;
    cairn_id *entries = LIST_ITEMS(ids, cairn_id);
    if (count)
        qsort(entries, count, sizeof *entries, compare_ids);
    for (size_t index = 0; index < count; index++)
        if (!kept || entries[kept - 1] != entries[index])
            entries[kept++] = entries[index];
    ids->size = kept * sizeof *entries;
}

bool ids_have(const byte_buffer *ids, cairn_id id) {
    return find_id(ids->data, LIST_COUNT(ids, cairn_id), sizeof id, id);
}

bool world_part_can_move(const simulation_context *sim, cairn_id id) {
    cairn_part_state part;
    return sim->view->physics->read_part(sim->view->world, id, &part) &&
           !(part.flags & CAIRN_PART_STATIC);
}

static int compare_links(const void *first, const void *second) {
    const graph_link *a = first, *b = second;
    return a->part != b->part ? compare_ids(a, b) : compare_ids(a->constraint, b->constraint);
}

bool graph_build(graph *links, const simulation_context *sim) {
    *links = (graph){0};
    context_constraints(sim, &links->constraints);
    FOR_EACH_IN (cairn_constraint_state, constraint, &links->constraints) {
        graph_link from_a = {constraint->a, constraint, false};
        graph_link from_b = {constraint->b, constraint, false};
        if (!strcmp(constraint->type, "gear"))
            continue;
        if (constraint->a)
            LIST_ADD(&links->links, from_a);
        LIST_ADD(&links->links, from_b);
    }
    size_t count = LIST_COUNT(&links->links, graph_link);
    if (count)
        qsort(links->links.data, count, sizeof(graph_link), compare_links);
    graph_link end = {0};
    return LIST_ADD(&links->links, end) && !links->constraints.failed;
}

void graph_release(graph *links) {
    buffer_release(&links->constraints);
    buffer_release(&links->links);
}

graph_link *graph_first(const graph *links, cairn_id part) {
    graph_link *first = LIST_ITEMS(&links->links, graph_link);
    graph_link *link =
        (graph_link *)find_id(first, LIST_COUNT(&links->links, graph_link) - 1, sizeof *link, part);
    while (link && link > first && link[-1].part == part)
        link--;
    return link;
}

bool graph_visit(graph *links, cairn_id part) {
    graph_link *link = graph_first(links, part);
    if (!link || link->visited)
        return false;
    link->visited = true;
    return true;
}

bool world_add_joined(const simulation_context *sim, byte_buffer *parts) {
    graph links;
    bool complete = graph_build(&links, sim);
    for (size_t index = 0; complete && index < LIST_COUNT(parts, cairn_id); index++)
        graph_visit(&links, LIST_ITEMS(parts, cairn_id)[index]);
    for (size_t index = 0; complete && index < LIST_COUNT(parts, cairn_id); index++) {
        cairn_id part = LIST_ITEMS(parts, cairn_id)[index];
        for (const graph_link *link = graph_first(&links, part); link && link->part == part;
             link++) {
            cairn_id other = graph_other_end(link);
            if (strcmp(link->constraint->type, "no_collide") != 0 &&
                world_part_can_move(sim, other) && graph_visit(&links, other))
                LIST_ADD(parts, other);
        }
    }
    graph_release(&links);
    ids_sort(parts);
    return complete && !parts->failed;
}

double world_machine_mass(const simulation_context *sim, cairn_id part) {
    byte_buffer parts = {0};
    double mass = 0;
    LIST_ADD(&parts, part);
    world_add_joined(sim, &parts);
    FOR_EACH_IN (cairn_id, id, &parts) {
        cairn_part_state state;
        if (sim->view->physics->read_part(sim->view->world, *id, &state))
            mass += state.mass;
    }
    buffer_release(&parts);
    return mass;
}
