/* Moving the selection to another place in the tree of entities. */
#include "panels/outline.h"

#include "shell/shell.h"
#include "viewport/picking.h"

#include <formats/list.h>

static dtransform entity_pose(const shell *self, cairn_id entity) {
    dtransform frame = DTRANSFORM_IDENTITY;
    entity_frame(self->document, entity, &frame);
    return frame;
}

/* An entity that is not on a part is placed within its parent. */
static void keep_in_place(const shell *self, cairn_id id, dtransform parent, cairn_value *values) {
    cairn_entity_info entity;
    if (!self->tables.scenes->read_entity(shell_snapshot(self)->scene, id, &entity) ||
        entity.components & CAIRN_COMPONENT_PART)
        return;
    arena *memory = shell_scratch(self);
    cairn_value before = pose_value(memory, entity_pose(self, entity.parent));
    cairn_value after = pose_value(memory, parent);
    if (!value_equal(&before, &after))
        value_set(memory, values, "transform",
                  pose_value(memory, dtransform_relative(parent, entity_pose(self, id))));
}

void reparent_selection(shell *self, const outline_row *target) {
    arena *memory = shell_scratch(self);
    command_list changes = {0};
    cairn_id parent = target->entity;
    dtransform parent_pose = entity_pose(self, parent);
    const cairn_part_state *part = snapshot_part(shell_snapshot(self), target->shown.id);
    if (!parent && part) {
        parent = panels_next_entity(self);
        parent_pose = part_pose(part);
        cairn_command add = panels_set_entity_command(
            self, part->id, RECORD_OF(memory, {"id", VALUE_INTEGER(parent)}));
        command_list_add(&changes, &add);
    }

    size_t moved = 0;
    FOR_EACH (next, self->document->selection) {
        bool is_part = next->kind == ITEM_PART;
        if (is_part ? !parent && !panels_entity_of(self, next->id) : next->kind != ITEM_ENTITY)
            continue;
        cairn_value values =
            RECORD_OF(memory, {"parent", parent ? VALUE_INTEGER(parent) : VALUE_NULL});
        if (!is_part)
            keep_in_place(self, next->id, parent_pose, &values);
        cairn_command set = is_part ? panels_set_entity_command(self, next->id, values)
                                    : set_command(*next, values);
        command_list_add(&changes, &set);
        moved++;
    }
    if (moved)
        panels_edit(self, "Change parent", 0, command_group(changes.commands, changes.count));
    arena_release(&changes.memory);
}
