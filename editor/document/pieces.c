#include "document/pieces.h"

#include <formats/list.h>
#include <formats/plugin.h>

static cairn_id snapshot_entity_of(const cairn_scenes *scenes, const snapshot *moment,
                                   cairn_id part) {
    const catalog_entry *entry = snapshot_entry(moment, (item){ITEM_PART, part});
    return entry ? scenes->find_by_part(moment->scene, part, entry->name) : 0;
}

static bool read_owner(const cairn_scenes *scenes, const cairn_scene *scene, cairn_id entity,
                       cairn_entity_info *owner) {
    cairn_entity_info piece;
    return scenes->read_entity(scene, entity, &piece) && piece.components & CAIRN_COMPONENT_PIECE &&
           scenes->read_entity(scene, piece.parent, owner);
}

/* Only a snapshot's scene knows the id of a part that is given by name, so it needs no `sim`. */
static cairn_id part_of(const simulation_context *sim, const cairn_entity_info *entity) {
    return sim && entity->part_name ? context_find(sim, ITEM_PART, entity->part_name)
                                    : entity->part;
}

cairn_id world_whole_of(const simulation_context *sim, cairn_id part) {
    cairn_entity_info owner;
    bool is_piece = part && read_owner(sim->tables.scenes, sim->view->scene,
                                       context_entity_of(sim, part), &owner);
    return is_piece && part_of(sim, &owner) ? part_of(sim, &owner) : part;
}

cairn_id snapshot_whole_of(const cairn_scenes *scenes, const snapshot *moment, cairn_id part) {
    cairn_entity_info owner;
    bool is_piece =
        read_owner(scenes, moment->scene, snapshot_entity_of(scenes, moment, part), &owner);
    return is_piece && owner.part ? owner.part : part;
}

static byte_buffer list_pieces(const simulation_context *sim, const cairn_scenes *scenes,
                               const cairn_scene *scene, arena *memory, cairn_id entity) {
    byte_buffer children = {.memory = memory}, parts = {.memory = memory};
    if (entity && OFFERS(cairn_scenes, scenes, read_children))
        LIST_READ(&children, cairn_entity_info, scenes->read_children, scene, entity);
    FOR_EACH_IN (cairn_entity_info, child, &children) {
        cairn_id part = child->components & CAIRN_COMPONENT_PIECE ? part_of(sim, child) : 0;
        if (part)
            LIST_ADD(&parts, part);
    }
    return parts;
}

byte_buffer world_pieces(const simulation_context *sim, arena *memory, cairn_id part) {
    return list_pieces(sim, sim->tables.scenes, sim->view->scene, memory,
                       context_entity_of(sim, part));
}

byte_buffer snapshot_pieces(const cairn_scenes *scenes, const snapshot *moment, arena *memory,
                            cairn_id part) {
    return list_pieces(NULL, scenes, moment->scene, memory,
                       snapshot_entity_of(scenes, moment, part));
}

bool snapshot_holds_piece(const cairn_scenes *scenes, const snapshot *moment,
                          const cairn_constraint_state *constraint) {
    return constraint && !strcmp(constraint->type, "attach") &&
           snapshot_whole_of(scenes, moment, constraint->b) == constraint->a;
}
