#include "prefabs/following.h"

#include "prefabs/adoption.h"
#include "prefabs/update.h"

#include <formats/error.h>
#include <formats/list.h>

typedef struct watched_source {
    cairn_id root;
    fragment before;
    byte_buffer copies; /* the ids of their roots */
} watched_source;

/* What is known from before the edit. */
typedef struct prefab_watch {
    simulation_context *sim;
    arena *memory;
    census before;
    byte_buffer sources; /* watched_source, by root */
    selection set;       /* what the edit sets */
} prefab_watch;

/* Whether a command touches a source. It runs for every edit, so it reads only what is named. */

static bool is_in_source(const simulation_context *sim, item subject) {
    const cairn_simulation_view *view = sim->view;
    cairn_entity_info entity = {.parent = subject.id};
    cairn_constraint_state joint;
    if (!subject.id || subject.kind == ITEM_RESOURCE)
        return false;
    if (subject.kind == ITEM_FORCE)
        return true; /* perhaps: only its text would tell */
    if (subject.kind == ITEM_CONSTRAINT)
        return view->physics->read_constraint(view->world, subject.id, &joint) &&
               is_in_source(
                   sim, (item){strcmp(joint.type, "gear") ? ITEM_PART : ITEM_CONSTRAINT, joint.b});
    if (subject.kind == ITEM_PART)
        entity.parent = context_entity_of(sim, subject.id);
    while (entity.parent && sim->tables.scenes->read_entity(view->scene, entity.parent, &entity))
        if (entity.components & CAIRN_COMPONENT_PREFAB)
            return true;
    return false;
}

static bool refers_to_source(const simulation_context *sim, const cairn_value *values) {
    static const struct {
        const char *key;
        item_kind kind;
    } references[] = {{"parent", ITEM_ENTITY},
                      {"part", ITEM_PART},
                      {"a", ITEM_PART},
                      {"b", ITEM_PART},
                      {"b", ITEM_CONSTRAINT}};
    FOR_EACH_OF (each, references, COUNT_OF(references)) {
        const cairn_value *target = value_find(values, each->key);
        if (target &&
            is_in_source(sim, (item){each->kind, context_resolve(sim, each->kind, target)}))
            return true;
    }
    return false;
}

static bool touches_source(const simulation_context *sim, const cairn_command *command) {
    if (command->op == CAIRN_OP_GROUP) {
        FOR_EACH_OF (member, command->group.commands, command->group.count)
            if (touches_source(sim, member))
                return true;
        return false;
    }
    if (item_kind_of(command->subject) == ITEM_KIND_COUNT)
        return command->subject == CAIRN_SUBJECT_SHAPE;
    bool has_target = command->op == CAIRN_OP_SET || command->op == CAIRN_OP_REMOVE;
    bool has_values = command->op == CAIRN_OP_SET || command->op == CAIRN_OP_ADD;
    return (has_target && is_in_source(sim, world_target_of(sim, command))) ||
           (has_values && refers_to_source(sim, &command->values));
}

/* Before the edit */

static void list_set_items(const simulation_context *sim, const cairn_command *command,
                           byte_buffer *items) {
    if (command->op == CAIRN_OP_GROUP) {
        FOR_EACH_OF (member, command->group.commands, command->group.count)
            list_set_items(sim, member, items);
    } else if (command->op == CAIRN_OP_SET && item_kind_of(command->subject) < ITEM_KIND_COUNT) {
        item target = world_target_of(sim, command);
        LIST_ADD(items, target);
    }
}

static selection set_by(const simulation_context *sim, arena *memory,
                        const cairn_command *command) {
    byte_buffer items = {.memory = memory};
    selection sorted = {0};
    list_set_items(sim, command, &items);
    selection_change(&sorted, SELECT_ONLY, LIST_ITEMS(&items, item), LIST_COUNT(&items, item));
    selection kept = selection_copy(memory, &sorted);
    selection_release(&sorted);
    return kept;
}

static void read_sources(prefab_watch *watch) {
    FOR_EACH_IN (census_entity, entity, &watch->before.entities) {
        if (!census_is_source(entity))
            continue;
        watched_source source = {
            entity->id, census_read_source(&watch->before, entity->id), {.memory = watch->memory}};
        LIST_ADD(&watch->sources, source);
    }
    FOR_EACH_IN (census_entity, entity, &watch->before.entities) {
        watched_source *source = (watched_source *)find_id(
            watch->sources.data, LIST_COUNT(&watch->sources, watched_source), sizeof *source,
            entity->follows);
        if (source && !census_is_source(entity))
            LIST_ADD(&source->copies, entity->id);
    }
}

/* After it */

/* Ids of entities are used again, so nothing may go on following one that has left its source. */
static void release_followers(draft *plan, const prefab_watch *watch, const census *now,
                              const watched_source *source, const fragment *after) {
    FOR_EACH_IN (census_entity, follower, &watch->before.entities)
        if (fragment_find(&source->before, ITEM_ENTITY, follower->follows) &&
            !fragment_find(after, ITEM_ENTITY, follower->follows) &&
            census_entity_of(now, follower->id))
            draft_set(plan, (item){ITEM_ENTITY, follower->id},
                      RECORD_OF(plan->memory, {"follows", VALUE_NULL}));
}

/* Deleting a source, or all of its parts, leaves its copies as they are. */
static void dissolve(draft *plan, const prefab_watch *watch, const census *now,
                     const watched_source *source) {
    release_followers(plan, watch, now, source, &(fragment){0});
    item root = {ITEM_ENTITY, source->root};
    byte_buffer left = census_members(now, root.id);
    if (LIST_COUNT(&left, census_entity) == 1)
        draft_remove(plan, root);
    else if (left.size)
        draft_set(plan, root, RECORD_OF(plan->memory, {"prefab", VALUE_NULL}));
}

static void follow_source(draft *plan, const prefab_watch *watch, const census *now,
                          const watched_source *source) {
    fragment after = census_read_source(now, source->root);
    if (!census_is_source(census_entity_of(now, source->root)) ||
        (!after.objects[ITEM_PART].count && source->before.objects[ITEM_PART].count)) {
        dissolve(plan, watch, now, source);
        return;
    }
    revision change = revision_between(&source->before, &after);
    if (fragment_is_empty(&change.was) && fragment_is_empty(&change.is))
        return;
    release_followers(plan, watch, now, source, &after);
    FOR_EACH_IN (cairn_id, copy, &source->copies)
        prefab_update_copy(plan, &watch->before, &change, *copy, &watch->set);
}

/* The edit, the parts that sources adopt from it, and the copies' share. */
enum { OWN_STEP, ADOPTION_STEP, COPIES_STEP, STEP_COUNT };

typedef struct rehearsal {
    cairn_command steps[STEP_COUNT];
    kept_command inverses[COPIES_STEP];
    size_t rehearsed;
} rehearsal;

static bool rehearse_next(simulation_context *sim, rehearsal *trial, cairn_error *error) {
    size_t step = trial->rehearsed;
    bool done = sim->authority->rehearse(sim, &trial->steps[step], &trial->inverses[step], error);
    trial->rehearsed += done;
    return done;
}

/* Uses the draft up, and gives its commands, which then lie in the draft's `memory`. */
static cairn_command finish_draft(draft *plan) {
    cairn_command group = command_group(plan->commands.commands, plan->commands.count);
    cairn_command kept = command_copy(plan->memory, &group);
    draft_release(plan);
    return kept;
}

static bool plan_steps(const prefab_watch *watch, rehearsal *trial, followed_edit *followed,
                       cairn_error *error) {
    simulation_context *sim = watch->sim;
    if (!rehearse_next(sim, trial, error))
        return false;
    census now = census_take(sim, watch->memory);
    draft adoption = draft_start(sim, watch->memory);
    prefab_adopt(&adoption, &watch->before, &now);
    trial->steps[ADOPTION_STEP] = finish_draft(&adoption);
    if (trial->steps[ADOPTION_STEP].group.count) {
        if (!rehearse_next(sim, trial, error))
            return false;
        now = census_take(sim, watch->memory);
    }
    draft copies = draft_start(sim, watch->memory);
    memcpy(followed->first_ids, copies.next_ids, sizeof followed->first_ids);
    FOR_EACH_IN (watched_source, source, &watch->sources)
        follow_source(&copies, watch, &now, source);
    trial->steps[COPIES_STEP] = finish_draft(&copies);
    return true;
}

static bool end_rehearsal(simulation_context *sim, rehearsal *trial, cairn_error *error) {
    bool done = true;
    while (done && trial->rehearsed)
        done = sim->authority->take_back(sim, &trial->inverses[--trial->rehearsed], error);
    for (size_t step = 0; step < COUNT_OF(trial->inverses); step++)
        arena_release(&trial->inverses[step].memory);
    return done;
}

bool prefabs_follow(simulation_context *sim, arena *memory, const cairn_command *command,
                    followed_edit *followed, cairn_error *error) {
    *followed = (followed_edit){.whole = *command};
    if (!touches_source(sim, command))
        return true;
    prefab_watch watch = {.sim = sim,
                          .memory = memory,
                          .before = census_take(sim, memory),
                          .sources.memory = memory,
                          .set = set_by(sim, memory, command)};
    read_sources(&watch);
    if (!watch.sources.size || memory->failed)
        return !memory->failed || error_out_of_memory(error);

    rehearsal trial = {.steps[OWN_STEP] = *command};
    bool planned = plan_steps(&watch, &trial, followed, error);
    if (!end_rehearsal(sim, &trial, error) || !planned)
        return false;
    if (trial.steps[ADOPTION_STEP].group.count || trial.steps[COPIES_STEP].group.count) {
        const void *steps = arena_copy(memory, (cairn_bytes){trial.steps, sizeof trial.steps});
        followed->whole = command_group(steps, STEP_COUNT);
        followed->is_extended = true;
    }
    return !memory->failed || error_out_of_memory(error);
}
