/* The selection, and the way from an edit that is asked for to a step in the history. */
#include "document/draft.h"
#include "document/lock_guard.h"
#include "document/refusals.h"
#include "prefabs/following.h"

#include <formats/error.h>
#include <formats/list.h>
#include <formats/text.h>

document *document_create(const cairn_host *host, const runner_start *start, cairn_error *error) {
    document *self = calloc(1, sizeof *self);
    if (!self)
        error_out_of_memory(error);
    else if (services_find(&self->tables, host, error))
        self->runner = runner_open(&self->tables, start, error);
    if (self && self->runner)
        return self;
    free(self);
    return NULL;
}

void document_destroy(document *self) {
    if (!self)
        return;
    self->import.attempts++; /* so that one under way stops */
    runner_close(self->runner);
    import_state_release(&self->import);
    selection_release(&self->selection);
    past_selections_release(&self->past_selections);
    document_end_isolation(self);
    arena_release(&self->marks.memory);
    arena_release(&self->scratch);
    free(self);
}

const snapshot *document_snapshot(const document *self) {
    return runner_snapshot(self->runner);
}

byte_buffer document_entities(document *self) {
    return scene_entities(self->tables.scenes, document_snapshot(self)->scene, &self->scratch);
}

byte_buffer document_resources(document *self) {
    return scene_resources(self->tables.scenes, document_snapshot(self)->scene, &self->scratch);
}

byte_buffer document_scripts(document *self) {
    return scene_scripts(self->tables.scenes, document_snapshot(self)->scene, &self->scratch);
}

const cairn_value *document_inspect_entity(document *self, cairn_id id) {
    return scene_inspect(&self->tables, document_snapshot(self)->scene, &self->scratch,
                         (item){ITEM_ENTITY, id});
}

/* Selection */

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

static void follow_snapshot(document *self) {
    const cairn_halt *halt = &document_snapshot(self)->run.halt;
    if (halt->count != self->halts && halt->part)
        document_select(self, SELECT_ONLY, &(item){ITEM_PART, halt->part}, 1);
    self->halts = halt->count;
    follow_additions(self);
    drop_what_is_gone(self);
    document_follow_isolation(self);
}

bool document_poll(document *self) {
    arena_release(&self->scratch);
    runner_poll(self->runner);
    uint64_t serial = document_snapshot(self)->serial;
    if (serial == self->serial)
        return false;
    self->serial = serial;
    follow_snapshot(self);
    return true;
}

bool document_settle(document *self, double seconds) {
    runner_settle(self->runner, seconds);
    follow_snapshot(self);
    return runner_settle(self->runner, seconds < 0 ? seconds : 0);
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

static void select_result(job *work) {
    byte_buffer items = result_items(work);
    select_foremost(work->context, LIST_ITEMS(&items, item), LIST_COUNT(&items, item));
}

static void add_to_result(job *work, item added) {
    work->result.type = CAIRN_VALUE_LIST;
    value_add(&work->memory, &work->result, NULL,
              LIST_OF(&work->memory, VALUE_INTEGER(added.kind), VALUE_INTEGER(added.id)));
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
    job work = {.run = find_machine, .finish = select_result, .context = self};
    selection chosen = selection_copy(&work.memory, &self->selection);
    runner_post_data(self->runner, work, &chosen, sizeof chosen);
}

/* Edits */

/* After an edit or a redo, `undo` is true: what would undo it tells what it added. */
static void find_added(job *work, const simulation_context *sim, bool undo,
                       const followed_edit *followed) {
    const cairn_command *inverse = sim->authority->peek(sim, undo).command;
    byte_buffer added = {.memory = &work->memory};
    if (inverse)
        context_list_added(sim, inverse, &added);
    FOR_EACH_IN (item, next, &added)
        if (!followed_edit_adds_to_copy(followed, *next))
            add_to_result(work, *next);
}

/* The data of an edit's job. All that it points to lies in the job's memory. */
typedef struct posted_edit {
    edit wanted;
    selection chosen;
    bool is_made;
} posted_edit;

static bool apply_edit(job *work, simulation_context *sim, const cairn_command *command,
                       cairn_error *error) {
    posted_edit *posted = work->data;
    const edit *wanted = &posted->wanted;
    followed_edit followed;
    if (!locks_allow(sim, command, error) ||
        !prefabs_follow(sim, &work->memory, command, &followed, error))
        return refusal_reword(sim, error);
    posted->is_made =
        sim->authority->edit(sim, wanted->label, wanted->gesture, &followed.whole, error);
    if (posted->is_made && wanted->selects)
        find_added(work, sim, true, &followed);
    if (posted->is_made)
        return true;
    refusal_reword(sim, error);
    if (followed.is_extended)
        error_prefix(error, "the prefab's copies cannot follow");
    return false;
}

static bool plan_and_apply(job *work, simulation_context *sim, cairn_error *error) {
    const posted_edit *posted = work->data;
    arena memory = {0};
    draft plan = draft_start(sim, &memory);
    plan.request = posted->wanted.request;
    plan.arguments = &work->arguments;
    plan.chosen = posted->chosen;
    bool done = posted->wanted.plan(&plan, error) && (!memory.failed || error_out_of_memory(error));
    cairn_command whole = draft_whole(&plan);
    if (done && plan.commands.count)
        done = apply_edit(work, sim, &whole, error);
    draft_release(&plan);
    arena_release(&memory);
    return done;
}

static bool run_edit(job *work, simulation_context *sim, cairn_error *error) {
    const posted_edit *posted = work->data;
    const edit *wanted = &posted->wanted;
    bool done = sim->authority->reopen_gesture(sim, wanted->gesture, error) &&
                (wanted->plan ? plan_and_apply(work, sim, error)
                              : apply_edit(work, sim, &work->command, error));
    /* With no edit to take its place, the gesture's last one goes for the other players too. */
    cairn_error second;
    if (!posted->is_made)
        sim->authority->cancel_gesture(sim, wanted->gesture, &second);
    return done || error_prefix(error, "%s", wanted->label);
}

static item first_of_result(job *work) {
    byte_buffer items = result_items(work);
    item first = {ITEM_KIND_COUNT, 0};
    FOR_EACH_IN (item, next, &items)
        first = next->kind < first.kind ? *next : first;
    return first;
}

static void finish_edit(job *work) {
    document *self = work->context;
    item added = first_of_result(work);
    if (added.id)
        past_selections_note(&self->past_selections, added,
                             &((const posted_edit *)work->data)->chosen);
    select_result(work);
}

void document_plan(document *self, const edit *wanted) {
    /* The request may have been made in `scratch`, and then lacks what did not fit there. */
    if (self->scratch.failed) {
        host_log(self->tables.host, CAIRN_LOG_ERROR, "%s: out of memory", wanted->label);
        return;
    }
    job work = {.run = run_edit,
                .finish = finish_edit,
                .context = self,
                .series = wanted->gesture,
                .activity = wanted->activity,
                .quiet = wanted->quiet,
                .arguments = wanted->arguments,
                .command = wanted->command};
    posted_edit posted = {*wanted, .chosen = selection_copy(&work.memory, &self->selection)};
    self->awaits_additions = wanted->selects;
    posted.wanted.label = arena_copy(&work.memory, text_bytes(wanted->label));
    posted.wanted.request =
        arena_copy(&work.memory, (cairn_bytes){wanted->request, wanted->request_size});
    runner_post_data(self->runner, work, &posted, sizeof posted);
}

void document_edit(document *self, const char *label, uint64_t gesture, cairn_command command) {
    document_plan(self, &(edit){NULL, label, gesture, .selects = true, .command = command});
}

uint64_t document_begin_gesture(document *self) {
    return ++self->gestures;
}

static bool retract(job *work, simulation_context *sim, cairn_error *error) {
    return sim->authority->cancel_gesture(sim, *(const uint64_t *)work->data, error);
}

void document_cancel_gesture(document *self, uint64_t gesture) {
    runner_post_data(self->runner, (job){.run = retract}, &gesture, sizeof gesture);
}

typedef struct history_move {
    bool undo;
    item removed; /* the first of what an undo takes away */
} history_move;

static bool undo_or_redo(job *work, simulation_context *sim, cairn_error *error) {
    history_move *move = work->data;
    bool undo = move->undo;
    if (!sim->authority->peek(sim, undo).label)
        return true;
    if (undo) {
        find_added(work, sim, true, &(followed_edit){0});
        move->removed = first_of_result(work);
        work->result = VALUE_NULL;
    }
    if (!sim->authority->undo_or_redo(sim, undo, error))
        return false;
    find_added(work, sim, !undo, &(followed_edit){0});
    return true;
}

static void finish_history_move(job *work) {
    document *self = work->context;
    item removed = ((const history_move *)work->data)->removed;
    const selection *before = past_selections_find(&self->past_selections, removed);
    if (work->succeeded && before &&
        (!self->selection.count || selection_has(&self->selection, removed))) {
        document_select(self, SELECT_ONLY, before->items, before->count);
        document_select(self, SELECT_ADD, &before->active, 1);
    }
    select_result(work);
}

static void post_undo_or_redo(document *self, bool undo) {
    self->awaits_additions = true;
    runner_post_data(self->runner,
                     (job){.run = undo_or_redo, .finish = finish_history_move, .context = self},
                     &(history_move){.undo = undo}, sizeof(history_move));
}

void document_undo(document *self) {
    post_undo_or_redo(self, true);
}

void document_redo(document *self) {
    post_undo_or_redo(self, false);
}
