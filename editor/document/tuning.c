#include "document/tuning.h"

#include "document/carry.h"
#include "document/family.h"

#include <formats/list.h>

/* A part that was added during the run. */
typedef struct newcomer {
    cairn_id id;
    bool is_joined;
    cairn_id host;   /* the nearest older part that it is joined to, or zero for the world */
    dtransform pose; /* as the host sees it */
} newcomer;

typedef struct added_constraint {
    cairn_id id;
    const cairn_value *text; /* NULL if it has gone again */
} added_constraint;

typedef struct bearer {
    cairn_id entity, part;
} bearer;

static newcomer *find_newcomer(const tuning *collected, cairn_id id) {
    const byte_buffer *list = &collected->newcomers;
    return (newcomer *)find_id(list->data, LIST_COUNT(list, newcomer), sizeof(newcomer), id);
}

/* Collecting */

static void note_additions(tuning *collected, const simulation_context *sim, arena *memory,
                           const cairn_command *command) {
    for (size_t i = 0; command->op == CAIRN_OP_GROUP && i < command->group.count; i++)
        note_additions(collected, sim, memory, &command->group.commands[i]);
    cairn_id id = command->op == CAIRN_OP_ADD ? id_of(&command->values, "id") : 0;
    if (id && command->subject == CAIRN_SUBJECT_PART) {
        newcomer part = {.id = id};
        LIST_ADD(&collected->newcomers, part);
    } else if (id && command->subject == CAIRN_SUBJECT_CONSTRAINT) {
        added_constraint joint = {id, context_inspect(sim, memory, (item){ITEM_CONSTRAINT, id})};
        LIST_ADD(&collected->constraints, joint);
    }
}

static void note_bearers(tuning *collected, const simulation_context *sim,
                         const byte_buffer *entities, const cairn_command *command) {
    for (size_t i = 0; command->op == CAIRN_OP_GROUP && i < command->group.count; i++)
        note_bearers(collected, sim, entities, &command->group.commands[i]);
    if (command->op != CAIRN_OP_SET || command->subject != CAIRN_SUBJECT_ENTITY)
        return;
    const cairn_entity_info *entity = entities_find(entities, world_target_of(sim, command).id);
    if (entity && entity->part)
        LIST_ADD(&collected->bearers, ((bearer){entity->id, entity->part}));
}

/* Newcomers that are joined to each other share a host, so that they keep their shape. */
static void find_host(tuning *collected, graph *links, arena *memory, cairn_id first) {
    byte_buffer group = {.memory = memory};
    cairn_id host = 0;
    LIST_ADD(&group, first);
    for (size_t i = 0; i < LIST_COUNT(&group, cairn_id); i++) {
        cairn_id at = LIST_ITEMS(&group, cairn_id)[i];
        for (const graph_link *link = graph_first(links, at); link->part == at; link++) {
            if (!find_newcomer(collected, link->other))
                host = host ? host : link->other;
            else if (graph_visit(links, link->other))
                LIST_ADD(&group, link->other);
        }
    }
    dtransform frame = world_part_pose(links->sim, host);
    FOR_EACH_IN (cairn_id, id, &group)
        *find_newcomer(collected, *id) = (newcomer){
            *id, true, host, dtransform_relative(frame, world_part_pose(links->sim, *id))};
}

tuning tuning_collect(const simulation_context *sim, arena *memory) {
    const byte_buffer empty = {.memory = memory};
    tuning collected = {empty, empty, empty, empty};
    byte_buffer entries = empty, entities = world_entities(sim, memory);
    LIST_READ(&entries, cairn_history_entry, sim->tables.history->read_run_edits, sim->recorder);
    FOR_EACH_IN (cairn_history_entry, entry, &entries) {
        tuned_edit made = {value_copy_text(memory, entry->label).text,
                           command_copy(memory, entry->command)};
        LIST_ADD(&collected.edits, made);
        note_additions(&collected, sim, memory, entry->command);
        note_bearers(&collected, sim, &entities, entry->command);
    }
    LIST_SORT_UNIQUE(&collected.bearers, bearer, compare_ids);
    LIST_SORT_UNIQUE(&collected.newcomers, newcomer, compare_ids);
    LIST_SORT_UNIQUE(&collected.constraints, added_constraint, compare_ids);

    graph links = graph_of(sim, memory);
    FOR_EACH_IN (newcomer, part, &collected.newcomers)
        if (graph_visit(&links, part->id))
            find_host(&collected, &links, memory, part->id);
    return collected;
}

/* Drafting */

typedef struct redraft {
    draft *plan;
    const tuning *collected;
    bool adds;            /* so a target that is not there yet may be its own */
    bool reshapes;        /* it moves or resizes parts, and its other settings followed from that */
    byte_buffer changes;  /* of part_change */
    byte_buffer restored; /* the ids of entities */
} redraft;

static void remove_keys(arena *memory, cairn_value *values, const char *const *keys) {
    for (; *keys; keys++)
        value_remove(memory, values, *keys);
}

#define REMOVE_KEYS(memory, values, ...) \
    remove_keys(memory, values, (const char *const[]){__VA_ARGS__, NULL})

static bool reshapes_part(const cairn_command *command) {
    const cairn_value *values = &command->values;
    return command->op == CAIRN_OP_SET && command->subject == CAIRN_SUBJECT_PART &&
           (value_get(values, "position") || value_get(values, "rotation") ||
            value_get(values, "shape"));
}

static void survey(redraft *work, const cairn_command *command) {
    for (size_t i = 0; command->op == CAIRN_OP_GROUP && i < command->group.count; i++)
        survey(work, &command->group.commands[i]);
    work->adds |= command->op == CAIRN_OP_ADD;
    work->reshapes |= reshapes_part(command);
}

/* A part that is joined to nothing starts where it was put. */
static void add_part(redraft *work, cairn_command command) {
    arena *memory = work->plan->memory;
    const newcomer *part = find_newcomer(work->collected, id_of(&command.values, "id"));
    REMOVE_KEYS(memory, &command.values, "velocity", "spin");
    if (part && part->is_joined) {
        dtransform host = world_part_pose(work->plan->sim, part->host);
        value_merge(memory, &command.values,
                    pose_value(memory, dtransform_compose(host, part->pose)));
    }
    draft_command(work->plan, &command);
}

/* The command may have placed it in the world, where its parts no longer are. As it stands, it is
 * placed within them. */
static void add_constraint(redraft *work, cairn_command command) {
    const byte_buffer *list = &work->collected->constraints;
    const added_constraint *added = find_id(list->data, LIST_COUNT(list, added_constraint),
                                            sizeof *added, id_of(&command.values, "id"));
    if (added && added->text) {
        command.values = *added->text;
        REMOVE_KEYS(work->plan->memory, &command.values, "born", "broken");
    }
    draft_command(work->plan, &command);
}

static void set_part(redraft *work, cairn_id id, cairn_value values) {
    draft *plan = work->plan;
    const cairn_value *own = draft_inspect(plan, (item){ITEM_PART, id});
    if (world_part_can_move(plan->sim, id))
        REMOVE_KEYS(plan->memory, &values, "position", "rotation", "velocity", "spin");
    if (!values.count)
        return;
    if (own && !work->adds)
        carry_note_change(plan->memory, &work->changes, id, &values, own);
    draft_set(plan, (item){ITEM_PART, id}, values);
}

/* A rule or a script that paints a bare part gives it an entity, which goes with the run. What the
 * user set on that entity was meant for the part, so the part gets it back, empty. */
static bool restore_entity(redraft *work, cairn_id id) {
    draft *plan = work->plan;
    const byte_buffer *list = &work->collected->bearers;
    const bearer *known = find_id(list->data, LIST_COUNT(list, bearer), sizeof *known, id);
    if (!known || !draft_inspect(plan, (item){ITEM_PART, known->part}) ||
        context_entity_of(plan->sim, known->part))
        return false;
    FOR_EACH_IN (cairn_id, restored, &work->restored)
        if (*restored == id)
            return true;
    LIST_ADD(&work->restored, id);
    draft_add(
        plan, ITEM_ENTITY,
        RECORD_OF(plan->memory, {"id", VALUE_INTEGER(id)}, {"part", VALUE_INTEGER(known->part)}));
    return true;
}

static void change(redraft *work, const cairn_command *command) {
    item target = world_target_of(work->plan->sim, command);
    bool is_item = target.kind < ITEM_KIND_COUNT, sets = command->op == CAIRN_OP_SET;
    /* What a script, a rule or a shot brought into the run has gone with it. */
    if (is_item && !work->adds && !draft_inspect(work->plan, target) &&
        !(sets && target.kind == ITEM_ENTITY && restore_entity(work, target.id)))
        return;
    if (sets && target.kind == ITEM_PART && target.id)
        set_part(work, target.id, command->values);
    else if (!(sets && work->reshapes && !work->adds && is_item &&
               carry_follows_parts(target.kind, &command->values)))
        draft_command(work->plan, command);
}

static void draft_again(redraft *work, const cairn_command *command) {
    if (command->op == CAIRN_OP_GROUP)
        for (size_t i = 0; i < command->group.count; i++)
            draft_again(work, &command->group.commands[i]);
    else if (command->op == CAIRN_OP_ADD && command->subject == CAIRN_SUBJECT_PART)
        add_part(work, *command);
    else if (command->op == CAIRN_OP_ADD && command->subject == CAIRN_SUBJECT_CONSTRAINT)
        add_constraint(work, *command);
    else if (command->op == CAIRN_OP_ADD)
        draft_command(work->plan, command);
    else if (command->op == CAIRN_OP_SET || command->op == CAIRN_OP_REMOVE)
        change(work, command);
}

void tuning_draft(draft *plan, const tuning *collected, const tuned_edit *made) {
    redraft work = {plan, collected, .changes = {.memory = plan->memory},
                    .restored = {.memory = plan->memory}};
    survey(&work, &made->command);
    draft_again(&work, &made->command);
    carry_along(plan, &work.changes, true);
}
