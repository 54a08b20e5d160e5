#include "document/selecting.h"

#include <formats/error.h>
#include <formats/list.h>

static bool watch(job *work, simulation_context *sim, cairn_error *error) {
    buffer_clear(&sim->watched);
    sim->watch_changes++;
    for (const item *next = work->data; next->id; next++)
        LIST_ADD(&sim->watched, *next);
    return !sim->watched.failed || error_out_of_memory(error);
}

/* The active item comes first, so that it is inspected however many are selected. The list ends
 * with no item. */
static void watch_selection(document *self) {
    const selection *chosen = &self->selection;
    item watched[SNAPSHOT_INSPECTED + 1] = {chosen->active};
    size_t count = 1;
    for (size_t index = 0; index < chosen->count && count < SNAPSHOT_INSPECTED; index++)
        if (!item_equals(chosen->items[index], chosen->active))
            watched[count++] = chosen->items[index];
    runner_post_data(self->runner, (job){.run = watch, .series = 1}, watched,
                     (count + 1) * sizeof(item));
}

void document_select(document *self, select_mode mode, const item *items, size_t count) {
    item *wholes = arena_allocate(&self->scratch, (count + 1) * sizeof *wholes);
    for (size_t i = 0; wholes && i < count; i++) {
        wholes[i] = items[i];
        if (items[i].kind == ITEM_PART && mode != SELECT_REMOVE)
            wholes[i].id =
                snapshot_whole_of(self->tables.scenes, document_snapshot(self), items[i].id);
    }
    self->awaits_additions &= mode == SELECT_REMOVE;
    selection_change(&self->selection, mode, wholes ? wholes : items, count);
    watch_selection(self);
}

void document_select_list(document *self, select_mode mode, const byte_buffer *items) {
    document_select(self, mode, LIST_ITEMS(items, item), LIST_COUNT(items, item));
}

static bool is_there(const document *self, item wanted) {
    const snapshot *moment = document_snapshot(self);
    const cairn_scenes *scenes = self->tables.scenes;
    cairn_entity_info entity;
    cairn_resource_view resource;
    if (wanted.kind == ITEM_ENTITY)
        return scenes->read_entity(moment->scene, wanted.id, &entity);
    if (wanted.kind == ITEM_RESOURCE)
        return scenes->read_resource(moment->scene, wanted.id, &resource);
    return snapshot_entry(moment, wanted);
}

static void drop_what_is_gone(document *self) {
    uint64_t revision = document_snapshot(self)->catalog->revision;
    byte_buffer gone = {.memory = &self->scratch};
    FOR_EACH (next, self->selection)
        if ((revision != self->catalog_revision || next->kind > ITEM_FORCE) &&
            !is_there(self, *next))
            LIST_ADD(&gone, *next);
    self->catalog_revision = revision;
    if (gone.size)
        document_select_list(self, SELECT_REMOVE, &gone);
}

/* The first kind that has any is what the user thinks of: the parts, and not the joints and
 * entities that came with them. */
static void select_foremost(document *self, const item *items, size_t count) {
    byte_buffer foremost = {.memory = &self->scratch};
    for (item_kind kind = 0; kind < ITEM_KIND_COUNT && !foremost.size; kind++)
        FOR_EACH_OF (next, items, count)
            if (next->kind == kind)
                LIST_ADD(&foremost, *next);
    bool awaits = self->awaits_additions;
    if (foremost.size)
        document_select_list(self, SELECT_ONLY, &foremost);
    self->awaits_additions = awaits;
}

/* In a room, what an edit adds has its id only once the host has answered. */
static void follow_additions(document *self) {
    const room_snapshot *room = document_snapshot(self)->room;
    if (room && room->additions != self->additions && self->awaits_additions)
        select_foremost(self, room->added, room->added_count);
    self->additions = room ? room->additions : 0;
}

void document_follow_selection(document *self) {
    const cairn_halt *halt = &document_snapshot(self)->run.halt;
    if (halt->count != self->halts && halt->part)
        document_select(self, SELECT_ONLY, &(item){ITEM_PART, halt->part}, 1);
    self->halts = halt->count;
    follow_additions(self);
    drop_what_is_gone(self);
}

void document_select_all(document *self) {
    const snapshot *moment = document_snapshot(self);
    byte_buffer items = {.memory = &self->scratch};
    for (size_t index = 0; index < moment->part_count + moment->static_count; index++) {
        const cairn_part_state *part = snapshot_part_at(moment, index);
        item next = {ITEM_PART, part->id};
        cairn_shape_view shape;
        if (snapshot_shape(moment, part->shape, &shape) && shape.type != CAIRN_SHAPE_PLANE &&
            document_can_pick(self, next))
            LIST_ADD(&items, next);
    }
    document_select_list(self, SELECT_ONLY, &items);
}

/* A job's result lists the kind and the id of each item. */
static byte_buffer result_items(job *work) {
    byte_buffer items = {.memory = &work->memory};
    FOR_EACH_VALUE (pair, &work->result) {
        item next = {(item_kind)value_id(value_at(pair, 0)), value_id(value_at(pair, 1))};
        LIST_ADD(&items, next);
    }
    return items;
}

void findings_select(job *work) {
    byte_buffer items = result_items(work);
    select_foremost(work->context, LIST_ITEMS(&items, item), LIST_COUNT(&items, item));
}

static void add_to_result(job *work, item added) {
    work->result.type = CAIRN_VALUE_LIST;
    value_add(&work->memory, &work->result, NULL,
              LIST_OF(&work->memory, VALUE_INTEGER(added.kind), VALUE_INTEGER(added.id)));
}

item findings_first(job *work) {
    byte_buffer items = result_items(work);
    item first = {ITEM_KIND_COUNT, 0};
    FOR_EACH_IN (item, next, &items)
        first = next->kind < first.kind ? *next : first;
    return first;
}

void findings_add_additions(job *work, const simulation_context *sim, bool undo,
                            const followed_edit *followed) {
    const cairn_command *inverse = sim->authority->peek(sim, undo).command;
    byte_buffer added = {.memory = &work->memory};
    if (inverse)
        context_list_added(sim, inverse, &added);
    FOR_EACH_IN (item, next, &added)
        if (!followed_edit_adds_to_copy(followed, *next))
            add_to_result(work, *next);
}

static bool find_machine(job *work, simulation_context *sim, cairn_error *error) {
    const selection *chosen = work->data;
    byte_buffer parts = {.memory = &work->memory};
    FOR_EACH (next, *chosen)
        if (next->kind == ITEM_PART)
            LIST_ADD(&parts, next->id);
    parts =
        world_machines(sim, &work->memory, (cairn_id *)parts.data, LIST_COUNT(&parts, cairn_id));
    FOR_EACH_IN (cairn_id, id, &parts)
        add_to_result(work, (item){ITEM_PART, *id});
    return !work->memory.failed || error_out_of_memory(error);
}

void document_select_machine(document *self) {
    job work = {.run = find_machine, .finish = findings_select, .context = self};
    selection chosen = selection_copy(&work.memory, &self->selection);
    runner_post_data(self->runner, work, &chosen, sizeof chosen);
}
