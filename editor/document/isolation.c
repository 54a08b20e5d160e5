#include "document/document.h"

#include <formats/error.h>
#include <formats/list.h>

isolation isolation_copy(arena *memory, const isolation *self) {
    isolation copy = *self;
    copy.kept = selection_copy(memory, &self->kept);
    return copy;
}

static cairn_id next_entity(const document *self) {
    cairn_scene_status status = {.size = sizeof status};
    self->tables.scenes->status(runner_snapshot(self->runner)->scene, &status);
    return status.next_entity;
}

static void add_part(byte_buffer *items, cairn_id id) {
    item part = {ITEM_PART, id};
    LIST_ADD(items, part);
}

/* The selection, with the parts that its constraints and forces act on. */
static selection subjects_of(document *self) {
    const snapshot *moment = runner_snapshot(self->runner);
    byte_buffer items = {.memory = &self->scratch};
    FOR_EACH (next, self->selection) {
        cairn_id parts[2];
        snapshot_parts_of(moment, *next, parts);
        LIST_ADD(&items, *next);
        add_part(&items, parts[0]);
        add_part(&items, parts[1]);
    }
    selection subjects = {0};
    selection_change(&subjects, SELECT_ONLY, LIST_ITEMS(&items, item), LIST_COUNT(&items, item));
    return subjects;
}

typedef struct isolating {
    selection subjects;
    family members;
} isolating;

static bool find_family(job *work, simulation_context *sim, cairn_error *error) {
    isolating *asked = work->data;
    asked->members = family_of(sim, &work->memory, &asked->subjects);
    return !work->memory.failed || error_out_of_memory(error);
}

static void add_planes(byte_buffer *items, const snapshot *moment) {
    FOR_EACH_OF (part, moment->static_parts, moment->static_count) {
        cairn_shape_view shape;
        if (snapshot_shape(moment, part->shape, &shape) && shape.type == CAIRN_SHAPE_PLANE)
            add_part(items, part->id);
    }
}

static void keep_family(job *work) {
    document *self = work->context;
    const snapshot *moment = runner_snapshot(self->runner);
    const family *members = &((const isolating *)work->data)->members;
    byte_buffer items = {.memory = &self->scratch};
    if (!work->succeeded)
        return;
    FOR_EACH_IN (cairn_id, id, &members->ids[ITEM_PART])
        add_part(&items, *id);
    FOR_EACH_IN (cairn_id, id, &members->ids[ITEM_ENTITY]) {
        item entity = {ITEM_ENTITY, *id};
        LIST_ADD(&items, entity);
    }
    add_planes(&items, moment);
    document_end_isolation(self);
    isolation *made = &self->isolation;
    selection_change(&made->kept, SELECT_ONLY, LIST_ITEMS(&items, item), LIST_COUNT(&items, item));
    made->active = true;
    made->opened = moment->opened;
    made->first_new_part = moment->world.next_id;
    made->first_new_entity = next_entity(self);
}

void document_isolate(document *self) {
    if (!self->selection.count) {
        host_log(self->tables.host, CAIRN_LOG_INFO, "Select something to isolate");
        return;
    }
    job work = {.run = find_family, .finish = keep_family, .context = self};
    selection subjects = subjects_of(self);
    isolating asked = {.subjects = selection_copy(&work.memory, &subjects)};
    selection_release(&subjects);
    runner_post_data(self->runner, work, &asked, sizeof asked);
}

void document_end_isolation(document *self) {
    selection_release(&self->isolation.kept);
    self->isolation = (isolation){.changes = self->isolation.changes + 1};
}

void document_follow_isolation(document *self) {
    isolation *current = &self->isolation;
    const snapshot *moment = runner_snapshot(self->runner);
    if (current->active && current->opened != moment->opened)
        document_end_isolation(self);
    /* The end of a run takes back the ids that the run gave out. */
    if (moment->world.next_id < current->first_new_part)
        current->first_new_part = moment->world.next_id;
    if (current->active && next_entity(self) < current->first_new_entity)
        current->first_new_entity = next_entity(self);
}
