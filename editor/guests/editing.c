#include "guests/editing.h"

#include <formats/list.h>
#include <formats/text.h>

static document *document_of(cairn_editing *editing) {
    return ((guest_editing *)editing)->document;
}

const char *guest_text(const char *text) {
    return !text ? "" : text_is_utf8(text_bytes(text)) ? text : "(not UTF-8)";
}

static const cairn_part_state *find_part(cairn_editing *editing, cairn_id id) {
    return snapshot_part(document_snapshot(document_of(editing)), id);
}

/* An id is unique among parts, constraints and forces. */
static const char *find_name(cairn_editing *editing, cairn_id id) {
    const catalog_entry *entry = NULL;
    for (item_kind kind = ITEM_PART; !entry && kind <= ITEM_FORCE; kind++)
        entry = snapshot_entry(document_snapshot(document_of(editing)), (item){kind, id});
    return entry ? entry->name : NULL;
}

static const cairn_value *inspect(cairn_editing *editing, cairn_id id) {
    const inspected_item *found = NULL;
    for (item_kind kind = ITEM_PART; !found && kind <= ITEM_FORCE; kind++)
        found = snapshot_inspected(document_snapshot(document_of(editing)), (item){kind, id});
    return found ? found->value : NULL;
}

static const char *edit_label(const char *label) {
    return *guest_text(label) ? guest_text(label) : "Edit";
}

static void edit_once(cairn_editing *editing, const char *label, const cairn_command *command) {
    document_edit(document_of(editing), edit_label(label), 0, *command);
}

static void drag(cairn_editing *editing, const char *label, const cairn_command *command) {
    const guest_editing *self = (guest_editing *)editing;
    document_edit(self->document, edit_label(label), self->gesture, *command);
}

/* Outside a run, the command would change the world as built behind the history's back. */
static void send_to_run(cairn_editing *editing, const cairn_command *command) {
    runner_play(document_of(editing)->runner);
    runner_send(document_of(editing)->runner, *command);
}

static void select_parts(cairn_editing *editing, const cairn_id *parts, size_t count) {
    byte_buffer items = {.memory = &document_of(editing)->scratch};
    for (size_t i = 0; i < count; i++)
        if (find_part(editing, parts[i]))
            LIST_ADD(&items, ((item){ITEM_PART, parts[i]}));
    document_select_list(document_of(editing), SELECT_ONLY, &items);
}

guest_editing guest_editing_of(document *edited, void *state, uint64_t gesture) {
    const snapshot *moment = document_snapshot(edited);
    byte_buffer selected = {.memory = &edited->scratch};
    FOR_EACH (next, edited->selection)
        if (next->kind == ITEM_PART)
            LIST_ADD(&selected, next->id);
    cairn_editing lent = {.size = sizeof lent,
                          .host = edited->tables.host,
                          .state = state,
                          .world = &moment->world,
                          .is_running = moment->run.state != CAIRN_RUN_STOPPED,
                          .parts = moment->parts,
                          .static_parts = moment->static_parts,
                          .part_count = moment->part_count,
                          .static_count = moment->static_count,
                          .selected = LIST_ITEMS(&selected, cairn_id),
                          .selected_count = LIST_COUNT(&selected, cairn_id),
                          .part = find_part,
                          .name = find_name,
                          .inspect = inspect,
                          .edit = edit_once,
                          .drag = drag,
                          .send = send_to_run,
                          .select = select_parts};
    return (guest_editing){lent, edited, gesture};
}
