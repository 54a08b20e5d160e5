#include "panels/reparent.h"

#include "document/queries.h"
#include "document/space.h"
#include "shell/shell.h"

static pose entity_pose(const shell *self, cairn_id entity) {
    cairn_view_input input = snapshot_view_input(shell_snapshot(self));
    double position[3];
    float rotation[4];
    if (!entity || !self->tables.views->locate(&input, entity, position, rotation))
        return NO_POSE;
    return (pose){vector_of(position), turn_of_floats(rotation)};
}

/* An entity that is not on a part is placed within its parent. */
static void keep_in_place(const shell *self, cairn_id id, pose parent, json_t *values) {
    cairn_entity_info entity;
    if (!self->tables.scenes->read_entity(shell_snapshot(self)->scene, id, &entity) ||
        entity.components & CAIRN_COMPONENT_PART)
        return;
    json_t *before = pose_to_json(entity_pose(self, entity.parent)), *after = pose_to_json(parent);
    if (!json_equal(before, after))
        json_object_set_new(values, "transform",
                            pose_to_json(pose_relative(parent, entity_pose(self, id))));
    json_decref(before);
    json_decref(after);
}

void reparent_selection(shell *self, const outline_row *target) {
    json_t *commands = json_array();
    cairn_id parent = target->entity;
    pose parent_pose = entity_pose(self, parent);
    const cairn_part_state *part = snapshot_part(shell_snapshot(self), target->shown.id);
    if (!parent && part) {
        parent = panels_next_entity(self);
        parent_pose = (pose){vector_of(part->position), turn_of_floats(part->rotation)};
        json_array_append_new(
            commands,
            panels_set_entity_command(self, part->id, json_pack("{so}", "id", id_to_json(parent))));
    }

    const selection *chosen = &self->document->selection;
    size_t moved = 0;
    for (const item *next = chosen->items; next < chosen->items + chosen->count; next++) {
        bool is_part = next->kind == ITEM_PART;
        if (is_part ? !parent && !panels_entity_of(self, next->id) : next->kind != ITEM_ENTITY)
            continue;
        json_t *values = json_pack("{so}", "parent", parent ? id_to_json(parent) : json_null());
        if (!is_part)
            keep_in_place(self, next->id, parent_pose, values);
        json_array_append_new(commands, is_part ? panels_set_entity_command(self, next->id, values)
                                                : panels_set_command(*next, values));
        moved++;
    }
    if (moved)
        panels_edit(self, "Change parent", 0,
                    json_pack("{ss sO}", "op", "group", "commands", commands));
    json_decref(commands);
}
